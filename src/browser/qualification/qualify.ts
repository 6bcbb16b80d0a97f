import { holdsKey, isDeclined, unmet } from '../../core/cases/expectations.ts';
import type { Conversation } from '../../core/cases/schema.ts';
import { CPU_MODELS, GPU_MODELS, SEARCH_MODELS } from '../../core/models/catalogue.ts';
import { addUsage } from '../../core/runtime/usage.ts';
import type { FailureCause } from '../downloads/failure.ts';
import { Downloads } from '../downloads/shared-downloads.ts';
import type { ScoutAssistant } from '../element/index.ts';
import { fetchManifest } from '../worker/site-files.ts';
import { describeDevice, modelDigest } from './device.ts';
import { makeReport, type AnswerRecord, type LocalRuntime, type Report, type Run } from './results.ts';

export interface QualifyOptions {
  /** Adds a new element to the page. An existing element might have loaded a stored model before timing began. */
  addElement: () => ScoutAssistant;
  /** The URL of the built folder. */
  site: string;
  conversations: Conversation[];
  demanded?: LocalRuntime;
  /** The demanded runtime's model, in place of the package's. */
  model?: string;
  onProgress: (message: string) => void;
  signal: AbortSignal;
}

const NO_GPU = 'This browser has no hardware WebGPU adapter, so no GPU model can be qualified here.';
const NO_OFFER = 'No model is offered: this device has too little memory for one, or the package turns them off.';
const STOPPED = 'The test was stopped.';

const CAUSES: Record<FailureCause, string> = {
  offline: 'its files could not be reached. Check the connection, and any content security policy',
  server: 'the server of its files answered with an error. Try again later',
  stalled: 'its download stopped moving. Try again',
  missing:
    'its files are not where the site expects them. If you self-host it, run "scout models add" and upload again',
  damaged: 'a file did not match its digest. If you self-host it, upload it again',
  full: 'this device has no room for it',
  code: 'the runtime’s own files did not arrive. Check that all of scout-assets was uploaded',
  start: 'it could not start, or it computes nonsense on this device',
  memory: 'the GPU has too little memory for it',
  precision: 'it computes nonsense at 16 bits on this device. Start again to test its 32-bit build',
  slow: 'it is too slow on this device',
  crashed: 'the tab was killed while it started, probably for lack of memory',
  error: 'it failed while it answered',
  gateway: 'the gateway does not answer',
};

/** The element does not start a model that has lately failed on this device, and the test must. */
function forgetFailures(models: string[]): void {
  const downloads = new Downloads(() => undefined);
  for (const model of models) downloads.send(model, { type: 'retry' });
  downloads.close();
}

/** Resolves when the element has a local model. Time spent waiting for consent is left out of `loadMs`. */
function modelReady(element: ScoutAssistant, run: Run, signal: AbortSignal): Promise<NonNullable<Run['model']>> {
  let downloadedBytes = 0;
  let loadMs = 0;
  let since = NaN;
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(new Error(STOPPED)));
    element.addEventListener('scout-decline', () => reject(new Error('The download was declined.')));
    element.addEventListener('scout-model', ({ detail }) => {
      const { active, proposal, loading, progress, failed, failures = [] } = detail;
      loadMs += Math.round(performance.now() - since) || 0;
      since = loading ? performance.now() : NaN;
      downloadedBytes = Math.max(downloadedBytes, progress?.total ?? 0);
      if (failures.length > 0) run.failed = failures;
      else if (proposal && proposal.part !== 'encoder') run.offered = proposal.model;
      // Another model may be on offer or loading by now, but it is this one that was to be tested.
      if (failed || failures.some(({ model }) => !SEARCH_MODELS.has(model)))
        reject(new Error(failures.map(({ model, cause }) => `${model} was not loaded: ${CAUSES[cause]}.`).join('\n')));
      else if (loading) return;
      else if (active && active.name !== 'hosted')
        resolve({ runtime: active.name, name: active.model, readingTest: active.readingTest, downloadedBytes, loadMs });
      else if (!proposal || proposal.part === 'encoder') reject(new Error(NO_OFFER));
    });
    // This opens the package, and rejects if that fails.
    element.reset().catch(reject);
  });
}

async function ask(
  element: ScoutAssistant,
  { question, expect, key }: Conversation['turns'][number],
): Promise<AnswerRecord> {
  const before = await element.usage();
  const startedAt = performance.now();
  const { text, stance, kind, sources: cited, attempts, trace, quoted = [] } = await element.ask(question);
  const ms = Math.round(performance.now() - startedAt);
  const after = await element.usage();
  const answer = { text, stance, kind, sources: cited.map(({ id }) => id) };
  // Skip two checks: the element does not expose entities, and a case's expected kind assumes that no model runs.
  const labels = { expect: { ...expect, entities: undefined, kind: undefined }, key };
  const outcome = { labels, result: { ...answer, links: cited.flatMap(({ url }) => url ?? []) } };
  return {
    question,
    about: element.about,
    ...answer,
    prose: stance !== 'unknown' && trace.stages.some(({ name }) => name === 'compose'),
    // A model's words need not be the page's, so what a case expects to be shown is looked for under them too.
    unmet: unmet({
      labels,
      result: { ...outcome.result, text: [text, ...quoted.map((part) => part.text)].join('\n') },
    }),
    ...(key && { told: holdsKey(outcome) ?? null }),
    ...(expect?.stance === 'unknown' && { declined: isDeclined(outcome) }),
    ended: trace.ended,
    ms,
    calls: attempts,
    usage: before && after && addUsage(after, before, -1),
  };
}

/** Loads a model through the element and runs every conversation. Failures are recorded in the report. */
export async function qualify(options: QualifyOptions): Promise<Report> {
  const { addElement, site, conversations, demanded, model, onProgress, signal } = options;
  const [manifest, device] = await Promise.all([fetchManifest(site), describeDevice()]);
  const [{ name, bundle }] = manifest.packages;
  const run: Run = { at: new Date().toISOString(), site: { name, bundle }, device, demanded, answers: [] };
  const total = conversations.flatMap(({ turns }) => turns).length;
  const ownModels = manifest.models.filter((each) => !GPU_MODELS.has(each) && !SEARCH_MODELS.has(each));
  const known = { webgpu: [...GPU_MODELS.keys()], cpu: [...new Set([...CPU_MODELS.keys(), ...ownModels])] };
  try {
    if (demanded && model && !known[demanded].includes(model))
      throw new Error(`There is no ${demanded} model "${model}". Choose one of ${known[demanded].join(', ')}.`);
    if (demanded === 'webgpu' && !device.adapter?.hardware) throw new Error(NO_GPU);
    onProgress('Waiting for the model. If the assistant offers a download, accept it.');
    forgetFailures([...known.webgpu, ...known.cpu, ...SEARCH_MODELS.keys()]);
    const element = addElement();
    run.model = await modelReady(element, run, signal);
    run.model.digest = await modelDigest(run.model.name, !!device.adapter?.f16, site, manifest).catch(() => undefined);
    for (const { about, turns } of conversations) {
      await element.reset();
      element.about = about;
      for (const turn of turns) {
        if (signal.aborted) throw new Error(STOPPED);
        onProgress(`Question ${run.answers.length + 1} of ${total}…`);
        run.answers.push(await ask(element, turn));
      }
    }
  } catch (error) {
    run.error = error instanceof Error ? error.message : String(error);
  }
  return makeReport(run);
}
