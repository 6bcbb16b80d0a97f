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
  /** The gateway whose status was last fetched, and the latest turn at the time. */
  private askedFor?: string;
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
    const { place, settings, turns } = view.session;
    const { endpoint } = place;
    if (!endpoint || settings?.models.hosted === 'none' || turn.question.length > MAX_RESEARCH_QUESTION) return nothing;
    if (this.controller && this.locale !== view.locale) this.loadStrings().catch(() => undefined);
    const inProgress = this.strings && this.controller?.render(view, turn, this.strings);
    if (inProgress || turn.web) return inProgress;
    // A gateway that did not answer is asked again for each new question.
    if (!this.offers.has(endpoint) && `${endpoint} ${turns.at(-1)?.id}` !== this.askedFor) {
      this.askedFor = `${endpoint} ${turns.at(-1)?.id}`;
      void this.fetchStatus(endpoint);
    }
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
    await fetch(`${endpoint.replace(/\/+$/, '')}/status`, { credentials: 'omit' })
      .then(async (response) => {
        if (response.ok) this.offers.set(endpoint, ((await response.json()) as { research?: ResearchStatus }).research);
      })
      .catch(() => undefined);
    this.host.requestUpdate();
    return this.offers.get(endpoint);
  }
}
