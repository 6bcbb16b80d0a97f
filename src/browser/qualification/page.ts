import { CASES_FORMAT, type CaseFile } from '../../core/cases/public-cases.ts';
import { GPU_MODELS, NO_MODEL } from '../../core/models/catalogue.ts';
import { CASES_FILE } from '../../core/site/qualification-files.ts';
import type { ScoutAssistant } from '../element/index.ts';
import { withStorage } from '../platform/web-storage.ts';
import { DECLINED } from '../storage/flags.ts';
import { fetchFile } from '../worker/site-files.ts';
import { qualify } from './qualify.ts';
import { summarise, type LocalRuntime, type Report } from './results.ts';

const site = new URL(/* @vite-ignore */ './', import.meta.url).href;
const query = new URLSearchParams(location.search);
const model = query.get('model') ?? undefined;
const runtime = query.get('runtime') ?? (model && (GPU_MODELS.has(model) ? 'webgpu' : 'cpu'));
const demanded = (['webgpu', 'cpu'] satisfies LocalRuntime[]).find((name) => name === runtime);
const [start, status, verdict, save] = ['start', 'details', 'verdict', 'save'].map((id) =>
  document.getElementById(id),
) as [HTMLButtonElement, HTMLElement, HTMLElement, HTMLAnchorElement];
/** A `sessionStorage` key, set by "Start again" so that the test starts as soon as the page has reloaded. */
const AGAIN = 'scout:qualify-again';

function addElement(): ScoutAssistant {
  // An earlier "Not now" would hide the offer that the test waits for.
  withStorage('sessionStorage', (storage) => storage.removeItem(DECLINED));
  const element = Object.assign(document.createElement('scout-assistant'), { inline: true });
  // Turn the other runtime off, so that falling back to it cannot hide a failure.
  if (demanded)
    element.models = { [demanded === 'cpu' ? 'webgpu' : 'cpu']: NO_MODEL, ...(model && { [demanded]: model }) };
  return document.querySelector('main')?.appendChild(element) ?? element;
}

function conclude([outcome = '', ...details]: string[], passed: boolean): void {
  verdict.textContent = outcome;
  status.textContent = details.join('\n');
  document.body.dataset.outcome = passed ? 'passed' : 'failed';
  start.textContent = 'Start again';
  start.onclick = () => {
    // Reload, since the load time of a model that is already loaded cannot be measured.
    withStorage('sessionStorage', (storage) => storage.setItem(AGAIN, ''));
    location.reload();
  };
  verdict.scrollIntoView({ block: 'nearest' });
}

function show(report: Report): void {
  save.href = URL.createObjectURL(
    new Blob([`${JSON.stringify(report, undefined, 2)}\n`], { type: 'application/json' }),
  );
  const tested = report.model?.name ?? model ?? report.offered ?? report.failed?.at(-1)?.model;
  save.download = `${report.at.replace(/[:.]/g, '-')}-${tested?.replaceAll('/', '-') ?? 'no-model'}.json`;
  save.hidden = false;
  conclude(summarise(report), report.passed);
}

async function run(signal: AbortSignal): Promise<void> {
  const cases = await fetchFile(site, CASES_FILE, { cache: 'no-cache' });
  const { format, conversations } = (await cases.json()) as CaseFile;
  if (format !== CASES_FORMAT) throw new Error('The site has been updated. Load this page again.');
  await customElements.whenDefined('scout-assistant');
  const onProgress = (message: string): void => void (status.textContent = message);
  show(await qualify({ addElement, site, conversations, demanded, model, onProgress, signal }));
}

function begin(): void {
  const stop = new AbortController();
  document.body.dataset.outcome = 'running';
  start.textContent = 'Stop';
  start.onclick = ({ detail }) => detail <= 1 && stop.abort();
  run(stop.signal).catch((error: Error) => conclude(['Failed.', error.message], false));
}

start.disabled = false;
start.onclick = begin;
if (withStorage('sessionStorage', (storage) => AGAIN in storage)) {
  sessionStorage.removeItem(AGAIN);
  begin();
}
