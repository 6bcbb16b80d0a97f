import { html, nothing } from 'lit';
import { MAX_RESEARCH_QUESTION, type ResearchStatus } from '../../core/gateway/research-protocol.ts';
import type { Locale } from '../../core/language/locale.ts';
import type { StoredTurn } from '../storage/conversations.ts';
import { loadResearchStrings, type ResearchStrings } from '../ui/strings.ts';
import type { Host } from './host.ts';
import type { ResearchController } from './research-controller.ts';
import type { View } from './view.ts';

/** Shows "Search the web" if the gateway has research enabled. The search code is fetched on the first press. */
export class WebSearch {
  private readonly offers = new Map<string, ResearchStatus | undefined>();
  private controller?: ResearchController;
  private strings?: ResearchStrings;
  /** The locale whose strings were last requested. */
  private locale?: Locale;

  constructor(private readonly host: Host) {}

  /** Whether this panel has sent a question to the web search. */
  get isUsed(): boolean {
    return this.controller?.isUsed ?? false;
  }

  /** The button, or the search in progress, below an `unknown` answer. */
  render(view: View, turn: StoredTurn): unknown {
    const { place, settings } = view.session;
    const { endpoint } = place;
    if (!endpoint || settings?.models.hosted === 'none' || turn.question.length > MAX_RESEARCH_QUESTION) return nothing;
    if (this.controller && this.locale !== view.locale) this.loadStrings().catch(() => undefined);
    const inProgress = this.strings && this.controller?.render(view, turn, this.strings);
    if (inProgress || turn.web) return inProgress;
    if (!this.offers.has(endpoint)) void this.fetchStatus(endpoint);
    const open = async (): Promise<void> => {
      // The gateway's status is fetched again, so that the privacy disclosure is up to date.
      const [{ ResearchController }, offer] = await Promise.all([
        import('./research-controller.ts'),
        this.fetchStatus(endpoint),
        this.loadStrings(),
      ]);
      if (offer) (this.controller ??= new ResearchController(this.host)).open(view, turn, endpoint, offer);
    };
    const press = (): void => void open().catch(() => view.announce(view.words.unavailable));
    return this.offers.get(endpoint)
      ? html`<div class="chips">
          <button class="chip" part="choice" @click=${press}>${view.words.searchWeb}</button>
        </div>`
      : nothing;
  }

  private async loadStrings(): Promise<void> {
    const locale = (this.locale = this.host.locale);
    const strings = await loadResearchStrings(locale);
    // `lang` may have changed again during the fetch.
    if (locale === this.locale || !this.strings) this.strings = strings;
    this.host.requestUpdate();
  }

  private async fetchStatus(endpoint: string): Promise<ResearchStatus | undefined> {
    const known = this.offers.get(endpoint);
    this.offers.set(endpoint, known);
    const offer = await fetch(`${endpoint.replace(/\/+$/, '')}/status`, { credentials: 'omit' })
      .then(async (response) => ((await response.json()) as { research?: ResearchStatus }).research)
      .catch(() => known);
    this.offers.set(endpoint, offer);
    this.host.requestUpdate();
    return offer;
  }
}
