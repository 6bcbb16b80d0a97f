import { findOffers } from '../src/browser/worker/offers.ts';
import { fetchBundle, fetchManifest } from '../src/browser/worker/site-files.ts';
import { openKnowledge } from '../src/core/knowledge/knowledge.ts';
import { NO_MODEL } from '../src/core/models/catalogue.ts';
import type { CountingRuntime, Usage } from '../src/core/runtime/usage.ts';
import type { Question, TimedAnswer } from './answers.ts';
import { askBaseline } from './baseline.ts';

declare global {
  var loadBaseline: (model: string) => Promise<void>;
  var baseline: (question: Question) => Promise<TimedAnswer>;
  var baselineUsage: () => Promise<Usage>;
}

/** Uses Scout's model loader, so that the baseline gets the same threads, batch size and prompt cache. */
globalThis.loadBaseline = async (cpu) => {
  const site = new URL('/', location.href).href;
  const manifest = await fetchManifest(site);
  const [files] = manifest.packages;
  const knowledge = await openKnowledge(await fetchBundle(site, files.bundle));
  const { runtimes } = await findOffers(
    { knowledge: site, languages: [] },
    manifest,
    files,
    { cpu, webgpu: NO_MODEL },
    knowledge,
  );
  const runtime = await runtimes[0]?.load({ signal: new AbortController().signal, onProgress: () => undefined });
  if (!runtime) throw new Error(`${cpu} is not offered on this machine.`);
  const local = runtime as CountingRuntime;
  globalThis.baseline = (question) => askBaseline(question, knowledge, local);
  globalThis.baselineUsage = () => local.usage();
};
