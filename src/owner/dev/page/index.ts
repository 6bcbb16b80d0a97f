import { PAGE_FILE } from '../../../core/site/qualification-files.ts';
import { element, send } from './controls.ts';
import styles from './owner.css?inline';
import { DEV_PATHS, type DevEvent } from './protocol.ts';
import { traceView, type StoredTrace } from './trace.ts';
import { unansweredList } from './unanswered.ts';

const STORAGE_KEY = 'scout-traces-1';
const MAX_TRACES = 30;

/** Every edit reloads the page, so the traces and the panel's open state are kept in sessionStorage. */
const stored = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '{"traces":[]}') as {
  open?: boolean;
  traces: StoredTrace[];
};
const store = (): void => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
/** Saving a correction triggers a reload, which waits for this so that the owner still sees the result. */
let saving: Promise<unknown> = Promise.resolve();

function showTraces(): void {
  const summary = element('summary', '');
  const list = element('div', 'traces');
  const qualify = Object.assign(element('a', '', 'Test this device'), { href: PAGE_FILE });
  const panel = Object.assign(element('details', '', summary, list), { open: stored.open === true });
  // Drafts are unverified, so they enter the page only while the owner has this open.
  const draw = (): void => {
    const { traces } = stored;
    const empty = element('p', 'facts', 'Ask a question to see how it was answered. Visitors never see this.');
    const views = (): HTMLElement[] => traces.map((trace) => traceView(trace, (source) => correct(trace, source)));
    summary.textContent = traces.length > 0 ? `Owner’s trace (${traces.length})` : 'Owner’s trace';
    list.replaceChildren(...(panel.open ? [...(traces.length ? views() : [empty]), element('p', '', qualify)] : []));
    stored.open = panel.open;
    store();
  };
  const correct = (trace: StoredTrace, source?: string): void => {
    const {
      questions,
      about,
      trace: { explanation },
    } = trace;
    saving = send({ questions, about, asked: explanation?.asked ?? '', source }).then((outcome) => {
      trace.outcome = outcome;
      draw();
    });
  };
  panel.addEventListener('toggle', draw);
  document.addEventListener('scout-trace', ({ detail, target }) => {
    const earlier = detail.trace.explanation?.isFollowUp ? (stored.traces[0]?.questions ?? []) : [];
    const about = (target as Element).getAttribute('about') ?? undefined;
    stored.traces = [{ ...detail, questions: [...earlier, detail.question], about }, ...stored.traces].slice(
      0,
      MAX_TRACES,
    );
    draw();
  });
  draw();
  const ask = async (question: string): Promise<void> => {
    const assistant = document.querySelector('scout-assistant');
    await assistant?.reset();
    await assistant?.ask(question);
    panel.open = true;
  };
  const unanswered = unansweredList((question) => void ask(question));
  // Only one of a name is open at a time.
  for (const each of [unanswered, panel]) each.setAttribute('name', 'owner');
  document.body.append(element('aside', 'owner', unanswered, panel));
}

function followChanges(revision: string | undefined): void {
  const banner = element('pre', 'fault');
  banner.role = 'alert';
  const show = (fault?: string): void => {
    banner.textContent = fault ?? '';
    if (fault) document.body.prepend(banner);
    else banner.remove();
  };
  const events = new EventSource(DEV_PATHS.events);
  events.addEventListener('message', ({ data }: MessageEvent<string>) => {
    const event = JSON.parse(data) as DevEvent;
    if (event.revision !== revision) void saving.then(() => location.reload());
    show(event.fault);
  });
  events.addEventListener('error', () =>
    show('The server has gone, so your changes are not shown. Start "scout dev" again.'),
  );
}

document.head.append(element('style', '', styles));
showTraces();
followChanges(document.querySelector<HTMLElement>('script[data-revision]')?.dataset.revision);
