import type { ScoutAssistant } from '../element/index.ts';
import { fetchFile } from '../element/worker/site-files.ts';
import { NO_MODEL } from '../runtime/catalogue.ts';
import { CASES_FORMAT, type CaseFile } from './cases.ts';
import { CASES_FILE } from './files.ts';
import { summarise, type LocalRuntime, type Report } from './report.ts';
import { qualify } from './run.ts';

const site = new URL(/* @vite-ignore */ './', import.meta.url).href;
const query = new URLSearchParams(location.search);
const demanded = (['webgpu', 'cpu'] satisfies LocalRuntime[]).find((name) => name === query.get('runtime'));
const [start, status, save] = ['start', 'status', 'save'].map((id) => document.getElementById(id)) as [
  HTMLButtonElement,
  HTMLElement,
  HTMLAnchorElement,
];

function addElement(): ScoutAssistant {
  const element = Object.assign(document.createElement('scout-assistant'), { inline: true });
  const model = query.get('model');
  // With the other runtime off, a failure cannot be hidden by a step down.
  if (demanded)
    element.models = { [demanded === 'cpu' ? 'webgpu' : 'cpu']: NO_MODEL, ...(model && { [demanded]: model }) };
  return document.querySelector('main')?.appendChild(element) ?? element;
}

function show(report: Report): void {
  status.textContent = summarise(report).join('\n');
  save.href = URL.createObjectURL(
    new Blob([`${JSON.stringify(report, undefined, 2)}\n`], { type: 'application/json' }),
  );
  save.download = `${report.at.replace(/[:.]/g, '-')}-${report.model?.name ?? query.get('model') ?? 'no-model'}.json`;
  save.hidden = false;
}

async function run(): Promise<void> {
  const cases = await fetchFile(site, CASES_FILE, { cache: 'no-cache' });
  const { format, conversations } = (await cases.json()) as CaseFile;
  if (format !== CASES_FORMAT) throw new Error('The site has been updated. Load this page again.');
  await customElements.whenDefined('scout-assistant');
  const onProgress = (message: string): void => void (status.textContent = message);
  show(await qualify({ addElement, site, conversations, demanded, onProgress }));
}

start.disabled = false;
start.addEventListener('click', () => {
  start.disabled = true;
  run().catch((error: Error) => (status.textContent = `Failed.\n${error.message}`));
});
