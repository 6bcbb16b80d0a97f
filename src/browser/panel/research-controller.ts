import type { TemplateResult } from 'lit';
import { GatewayError } from '../../core/gateway/client.ts';
import type { ResearchStatus } from '../../core/gateway/research-protocol.ts';
import { answerOf, ResearchClient } from '../research/client.ts';
import type { StoredTurn } from '../storage/conversations.ts';
import { emit } from '../ui/events.ts';
import type { ResearchStrings } from '../ui/strings.ts';
import type { Host } from './host.ts';
import { inquiryView, type Inquiry } from './research-view.ts';
import css from './research.css?inline';
import { hostOf, type View } from './view.ts';

type ErrorKeys = Record<string, Inquiry['errorKey']>;

const SEARCH_ERRORS: ErrorKeys = { busy: 'webBusy', quota: 'webQuota', refused: 'webRefused' };
const ACCESS_CODE_ERRORS: ErrorKeys = { busy: 'codeBusy', code: 'codeWrong' };

const errorKeyOf = (error: unknown, keys: ErrorKeys): Inquiry['errorKey'] =>
  (error instanceof GatewayError && keys[error.code ?? '']) || 'webFailed';

/** Runs the web searches of one panel. This module is fetched when a visitor first presses "Search the web". */
export class ResearchController {
  isUsed = false;
  private readonly inquiries = new Map<string, Inquiry>();
  private readonly clients = new Map<string, ResearchClient>();

  constructor(private readonly host: Host) {
    const root = host.renderRoot as ShadowRoot;
    const styles = new CSSStyleSheet();
    styles.replaceSync(css);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, styles];
  }

  render(view: View, { id }: StoredTurn, strings: ResearchStrings): TemplateResult | undefined {
    const inquiry = this.inquiries.get(id);
    return inquiry && inquiryView(id, inquiry, { ...strings, ...view.words }, view.locale);
  }

  /** Shows what a search would send, and to whom. The question is not sent yet. */
  open(view: View, turn: StoredTurn, endpoint: string, offer: ResearchStatus): void {
    if (this.inquiries.has(turn.id)) return;
    const client = this.clients.get(endpoint) ?? new ResearchClient(endpoint);
    this.clients.set(endpoint, client);
    client.prepare();
    const stop = new AbortController();
    const show = (change: Partial<Inquiry>): void => {
      Object.assign(inquiry, { errorKey: undefined }, change);
      void this.focusOn(turn.id);
    };
    const inquiry: Inquiry = {
      offer,
      host: hostOf(endpoint),
      state: 'offered',
      steps: [],
      isSignedIn: () => client.isSignedIn,
      start: () => {
        show({ state: 'running', steps: [] });
        void this.search(view, turn, inquiry, client, stop);
      },
      close: (event) => {
        stop.abort();
        this.inquiries.delete(turn.id);
        view.focusAfter(event);
        this.host.requestUpdate();
      },
      show: (state) => show({ state }),
      enterCode: (code) =>
        void client.enterCode(code).then(
          () => inquiry.state === 'entering-code' && show({ state: 'offered' }),
          (error: unknown) => show({ errorKey: errorKeyOf(error, ACCESS_CODE_ERRORS) }),
        ),
    };
    this.inquiries.set(turn.id, inquiry);
    show({});
  }

  private async search(
    view: View,
    { id, question }: StoredTurn,
    inquiry: Inquiry,
    client: ResearchClient,
    stop: AbortController,
  ): Promise<void> {
    const { host } = this;
    const { session } = view;
    const stopIfErased = (): void => void (session.turns.some((turn) => turn.id === id) || stop.abort());
    session.addEventListener('change', stopIfErased);
    this.isUsed = true;
    try {
      const request = { question, language: session.settings?.language };
      const done = await client.research(
        request,
        (step) => (inquiry.steps.push(step), host.requestUpdate()),
        stop.signal,
      );
      const answer = answerOf(done);
      inquiry.totals = done.totals;
      session.addWebAnswer(id, answer);
      view.announce(answer.text);
      emit(host, 'scout-answer', { question, answer });
    } catch (error) {
      inquiry.errorKey = errorKeyOf(error, SEARCH_ERRORS);
    } finally {
      session.removeEventListener('change', stopIfErased);
      inquiry.state = 'ended';
      // The stop button is about to be removed, so the focus is moved, unless it is already elsewhere.
      if (this.find(id)?.matches(':focus-within')) void this.focusOn(id);
      host.requestUpdate();
    }
  }

  private async focusOn(id: string): Promise<void> {
    this.host.requestUpdate();
    await this.host.updateComplete;
    const box = this.find(id);
    (box?.querySelector('input') ?? box)?.focus({ preventScroll: true });
    box?.scrollIntoView({ block: 'nearest' });
  }

  private find(id: string): HTMLElement | null {
    return this.host.renderRoot.querySelector(`[data-inquiry="${CSS.escape(id)}"]`);
  }
}
