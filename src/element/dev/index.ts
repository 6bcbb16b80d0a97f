import type { TraceDetail } from '../events.ts';
import { element } from './dom.ts';
import styles from './owner.css?inline';
import { DEV_EVENTS_PATH, type DevEvent } from './protocol.ts';
import { traceView } from './trace.ts';

function showTraces(): void {
  const traces: TraceDetail[] = [];
  const summary = element('summary', '', 'Owner’s trace');
  const list = element('div', 'traces');
  const panel = element('details', '', summary, list);
  // Drafts are unverified, so they enter the page only while the owner has this open.
  const draw = (): void => {
    const empty = element('p', 'facts', 'Ask a question to see how it was answered. Visitors never see this.');
    list.replaceChildren(...(!panel.open ? [] : traces.length ? traces.map(traceView) : [empty]));
  };
  panel.addEventListener('toggle', draw);
  document.addEventListener('scout-trace', (event) => {
    traces.unshift(event.detail);
    summary.textContent = `Owner’s trace (${traces.length})`;
    draw();
  });
  document.body.append(element('aside', 'owner', panel));
}

function followChanges(revision: string | undefined): void {
  const banner = element('pre', 'fault');
  banner.role = 'alert';
  new EventSource(DEV_EVENTS_PATH).addEventListener('message', ({ data }: MessageEvent<string>) => {
    const event = JSON.parse(data) as DevEvent;
    if (event.revision !== revision) location.reload();
    banner.textContent = event.fault ?? '';
    if (event.fault) document.body.prepend(banner);
    else banner.remove();
  });
}

document.head.append(element('style', '', styles));
showTraces();
followChanges(document.querySelector<HTMLElement>('script[data-revision]')?.dataset.revision);
