import { html, nothing } from 'lit';
import { MAX_RESEARCH_QUESTION, type ResearchStatus } from '../../core/gateway/research-protocol.ts';
import type { Locale } from '../../core/language/locale.ts';
import type { StoredTurn } from '../storage/conversations.ts';
import { loadResearchStrings, type ResearchStrings } from '../ui/strings.ts';
import type { Host } from './host.ts';
import type { Researcher } from './research-controller.ts';
import type { View } from './view.ts';

/** Offers a search of the web where the gateway has research on. The rest is fetched when a visitor takes it up. */
export class WebSearch {
  private readonly offers = new Map<string, ResearchStatus | undefined>();
  private researcher?: Researcher;
  private strings?: ResearchStrings;
  /** The locale whose strings were last requested. */
  private locale?: Locale;

  constructor(private readonly host: Host) {}

  /** A question has been sent from this panel. */
  get isUsed(): boolean {
    return this.researcher?.isUsed ?? false;
  }

  /** What stands under an answer of `unknown`. */
  render(view: View, turn: StoredTurn): unknown {
    const { place, settings } = view.session;
    const { endpoint } = place;
    if (!endpoint || settings?.models.hosted === 'none' || turn.question.length > MAX_RESEARCH_QUESTION) return nothing;
    if (this.researcher && this.locale !== view.locale) this.loadStrings().catch(() => undefined);
    const underWay = this.strings && this.researcher?.render(view, turn, this.strings);
    if (underWay || turn.web) return underWay;
    if (!this.offers.has(endpoint)) void this.findOffer(endpoint);
    const open = async (): Promise<void> => {
      // The visitor is told what the gateway does now, and not what it did when the page was loaded.
      const [{ Researcher }, offer] = await Promise.all([
        import('./research-controller.ts'),
        this.findOffer(endpoint),
        this.loadStrings(),
      ]);
      if (offer) (this.researcher ??= new Researcher(this.host)).open(view, turn, endpoint, offer);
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

  private async findOffer(endpoint: string): Promise<ResearchStatus | undefined> {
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
