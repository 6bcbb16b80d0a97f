import { html, nothing, type TemplateResult } from 'lit';
import type { FailureCause } from '../downloads/failure.ts';
import { PERSISTENT_FAILURES } from '../session/model-manager.ts';
import { icon } from '../ui/icons.ts';
import { fill, type PanelStrings } from '../ui/strings.ts';
import type { ActiveRuntime, Consent, Proposal } from '../worker/messages.ts';
import { formatSize, hostOf, singleClick, type View } from './view.ts';

type Content = TemplateResult | typeof nothing;
type Decline = (event: Event) => void;

const EXPLANATIONS: Record<FailureCause, keyof PanelStrings> = {
  offline: 'noConnection',
  server: 'serverDown',
  stalled: 'stalled',
  missing: 'modelMissing',
  damaged: 'damaged',
  full: 'diskFull',
  code: 'codeMissing',
  start: 'failed',
  memory: 'failed',
  precision: 'failed',
  slow: 'tooSlow',
  crashed: 'crashed',
  error: 'failed',
  gateway: 'gatewayDown',
};

function requestPersistence(): void {
  // Asks the browser not to evict the download. Some browsers show a prompt, so call this only after a click.
  navigator.storage?.persist().catch(() => undefined);
}

function accept(view: View, consent: Consent): void {
  if (view.session.models?.proposal?.bytes) requestPersistence();
  view.expectModel();
  // The card shows any failure.
  view.session.accept(consent).catch(() => undefined);
}

function acceptButton(view: View, consent: Consent, className: string, label: string): TemplateResult {
  const press = singleClick((event) => {
    view.focusAfter(event);
    accept(view, consent);
  });
  return html`<button class=${className} @click=${press}>${label}</button>`;
}

function declineButton({ words }: View, className: string, decline?: Decline): Content {
  return decline ? html`<button class=${className} @click=${singleClick(decline)}>${words.decline}</button>` : nothing;
}

function offer(view: View, { part, bytes }: Proposal, decline?: Decline): TemplateResult {
  const { words } = view;
  const [title, detail, action] =
    part === 'hosted'
      ? [words.offerModel, words.offerHostedDetail, bytes ? words.allowAndDownload : words.allow]
      : part === 'encoder'
        ? [words.offerEncoder, words.offerEncoderDetail, words.download]
        : [words.offerModel, part === 'cpu' ? words.offerCpuDetail : words.offerModelDetail, words.download];
  const terms = html`<p>${fill(detail, { host: hostOf(view.session.place.endpoint) })}</p>
    <div class="buttons">
      ${acceptButton(view, 'proposal', 'primary', fill(action, { size: formatSize(view, bytes) }))}
      ${declineButton(view, 'plain', decline)}
    </div>`;
  return view.isCrowded && decline
    ? html`<details>
        <summary>${title}${icon('chevron')}</summary>
        ${terms}
      </details>`
    : html`<h3>${title}</h3>
        ${terms}`;
}

function progress(view: View, loaded: number, total: number, decline?: Decline): TemplateResult {
  const { words, session } = view;
  const { halted, cause } = session.models ?? {};
  const starting = !halted && loaded >= total;
  const sizes = { loaded: formatSize(view, loaded), total: formatSize(view, total) };
  const label = starting ? words.loading : fill(words[halted ?? 'downloading'], sizes);
  const action = halted === 'interrupted' ? words.retry : halted ? words.resume : words.pause;
  const toggle = singleClick(() => (halted ? accept(view, 'proposal') : session.supervisor?.models.pause()));
  return html`<div class="spread">
      <div>
        <h3>${label}</h3>
        ${cause ? html`<p role="alert">${words[EXPLANATIONS[cause]]}</p>` : nothing}
        <p>${halted && decline ? declineButton(view, 'link', decline) : words.meanwhile}</p>
      </div>
      ${starting ? nothing : html`<button class="plain" @click=${toggle}>${action}</button>`}
    </div>
    <progress aria-label=${label} max=${total || 1} value=${starting ? total || 1 : loaded}></progress>`;
}

/** The offer of a model, its download, or its failure. Without `decline` the card cannot be dismissed. */
export function modelCard(view: View, decline?: Decline): Content {
  const { words, session } = view;
  const { proposal, failures = [], active, progress: bar } = session.models ?? {};
  const card = (content: unknown): TemplateResult => html`<section class="card" part="card">${content}</section>`;
  if (bar) return card(progress(view, bar.loaded, bar.total, decline));
  // While another model works, a lasting failure is shown only under "Models and storage".
  const failure = failures.findLast(({ cause }) => !(decline && active && PERSISTENT_FAILURES.includes(cause)));
  if (!failure) return proposal ? card(offer(view, proposal, decline)) : nothing;
  const explanation = words[EXPLANATIONS[failure.cause]];
  const retry = (className: string): TemplateResult => acceptButton(view, 'retry', className, words.retry);
  return card(
    proposal
      ? html`<p class="failure"><span role="alert">${explanation}</span> ${retry('link')}</p>
          ${offer(view, proposal, decline)}`
      : html`<p role="alert">${explanation}</p>
          <div class="buttons">${retry('primary')} ${declineButton(view, 'plain', decline)}</div>`,
  );
}

export function reads(runtime?: ActiveRuntime): boolean {
  return runtime?.name === 'hosted' || runtime?.readingTest?.passed === true;
}

/** What a model that has just started will do. */
export function readyText({ words, session }: Pick<View, 'words' | 'session'>): string {
  return reads(session.models?.active) ? words.readyToRead : words.readyToWord;
}

/** Whether the last answer is `unknown` and the search models (encoder and reranker) can still be offered. */
export function offersSearch({ session: { turns, models } }: View): boolean {
  return turns.at(-1)?.answer?.stance === 'unknown' && models?.searchBytes !== undefined && !models.progress;
}

/** Offers the search models alone, and asks the question again once they have loaded. */
export function searchOffer(view: View): Content {
  const { session, words } = view;
  const last = session.turns.at(-1);
  if (!last || !offersSearch(view)) return nothing;
  const load = async (event: Event): Promise<void> => {
    view.focusAfter(event);
    requestPersistence();
    const { halted, isSearchReady } = await session.accept('search');
    if (isSearchReady && !halted && session.turns.at(-1)?.id === last.id) view.send(last.question);
  };
  return html`<div class="chips">
    <button class="chip" part="search" @click=${singleClick((event) => void load(event).catch(() => undefined))}>
      ${fill(words.offerSearch, { size: formatSize(view, session.models?.searchBytes ?? 0) })}
    </button>
  </div>`;
}

/** Says where questions go, for as long as the panel is open. */
export function privacyLine({ words, session, reportUrl, web }: View): TemplateResult {
  const hasSearched = web.isUsed || session.turns.some((turn) => turn.web);
  const toGateway = session.models?.agreed.includes('hosted') ? words.leaves : hasSearched && words.searched;
  const disclosures = [
    toGateway && fill(toGateway, { host: hostOf(session.place.endpoint) }),
    reportUrl && fill(words.reports, { host: hostOf(reportUrl) }),
  ].filter(Boolean);
  return html`<p class="privacy" part="privacy">
    ${icon(disclosures.length ? 'out' : 'lock')} ${disclosures.join(' ') || words.staysHere}
  </p>`;
}
