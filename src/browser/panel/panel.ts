import { html, nothing, type ReactiveController, type TemplateResult } from 'lit';
import type { Answer } from '../../core/engine/types/answer.ts';
import type { Locale } from '../../core/language/locale.ts';
import { withStorage } from '../platform/web-storage.ts';
import type { Session } from '../session/session.ts';
import { storedConversations, type StoredTurn } from '../storage/conversations.ts';
import { DECLINED } from '../storage/flags.ts';
import { emit, type Vote } from '../ui/events.ts';
import { icon, type IconName } from '../ui/icons.ts';
import { safeUrl } from '../ui/links.ts';
import { loadStrings, shellStrings } from '../ui/shell-strings.ts';
import type { PanelStrings, Strings } from '../ui/strings.ts';
import { answerAsText } from './answer.ts';
import { AutoScroll } from './auto-scroll.ts';
import { composer } from './composer.ts';
import conversationStyles from './conversation.css?inline';
import { conversation } from './conversation.ts';
import excerptStyles from './excerpt.css?inline';
import type { Handover } from './handover.ts';
import { SessionController, type Host } from './host.ts';
import { modelCard, offersSearch, privacyLine, reads, readyText } from './model-card.ts';
import panelStyles from './panel.css?inline';
import { report } from './send-report.ts';
import type { Sheet, storageSheet } from './storage-sheet.ts';
import type { View } from './view.ts';
import { WebSearch } from './web-search.ts';

const COPIED_FOR_MS = 2000;
/** In pixels. In a shorter frame the model card scrolls with the log, or it would leave the answer too little room. */
const MIN_HEIGHT_FOR_CARD = 600;
const PHONE_WIDTH = 520;

/** Everything inside the frame. It is fetched when the element is first opened or asked. */
export class Panel implements ReactiveController {
  private readonly sessions: SessionController;
  private readonly web: WebSearch;
  private readonly autoScroll = new AutoScroll(() => this.measure());
  private isShort = false;
  private hadFocus = false;
  private readonly styles = new CSSStyleSheet();
  private declined = withStorage('sessionStorage', (storage) => DECLINED in storage) ?? false;
  private announcement = '';
  /** `awaited` once the visitor has asked for a model or seen it download, and `ready` until their next question. */
  private arrival?: 'awaited' | 'ready';
  /** The search models were still on offer when the last question was asked. */
  private lackedSearch = false;
  private readonly expanded = new Set<string>();
  private copied?: string;
  private handover?: Handover;
  private sheet?: Sheet & { render: typeof storageSheet };

  constructor(
    private readonly host: Host,
    private readonly close: () => unknown,
    private locale: Locale,
    private translated: PanelStrings,
  ) {
    this.styles.replaceSync(panelStyles + conversationStyles + excerptStyles);
    this.sessions = new SessionController(host);
    this.web = new WebSearch(host);
    host.addController(this);
  }

  get session(): Session {
    return this.sessions.current;
  }

  hostConnected(): void {
    const root = this.host.renderRoot as ShadowRoot;
    root.adoptedStyleSheets = [...new Set([...root.adoptedStyleSheets, this.styles])];
  }

  hostUpdate(): void {
    const { progress, halted, active } = this.session.models ?? {};
    if (progress?.total && !active) this.arrival = 'awaited';
    if (active && this.arrival === 'awaited') this.onModelReady();
    // The visitor declined earlier but has since started a download, so the card must show its progress and outcome.
    if (this.declined && progress?.total && !halted) {
      this.declined = false;
      withStorage('sessionStorage', (storage) => storage.removeItem(DECLINED));
    }
    this.hadFocus = !!this.host.shadowRoot?.activeElement;
  }

  hostUpdated(): void {
    this.autoScroll.update(this.find('.log'));
    // The question box has just been disabled, or the control that had the focus has gone.
    const focused = this.host.shadowRoot?.activeElement;
    if (this.hadFocus && this.session.broken && (!focused || focused.matches(':disabled'))) this.focus();
    if (this.sheet && this.sheet.listedDuring !== this.session.models?.loading) this.listModels(this.sheet);
    const { locale } = this.host;
    if (locale === this.locale) return;
    this.locale = locale;
    loadStrings(locale).then(
      (strings) => this.update(() => locale === this.locale && (this.translated = strings)),
      () => undefined,
    );
  }

  async ask(question: string): Promise<Answer> {
    this.announcement = '';
    if (this.arrival === 'ready') this.arrival = undefined;
    const { host } = this;
    const about = host.about || undefined;
    emit(host, 'scout-question', { question });
    const { answer, ownerTrace } = await this.session.ask(question, about);
    emit(host, 'scout-answer', { question, answer });
    if (answer.stance === 'unknown') report(host, this.reportUrl, 'unanswered', { question, answer, about });
    if (ownerTrace) emit(host, 'scout-trace', { question, answer, trace: ownerTrace });
    this.lackedSearch = this.session.models?.searchBytes !== undefined;
    // Only the finished answer is announced: announcing the quote and then each sentence would repeat the content.
    this.update(() => (this.announcement = answerAsText(this.words, answer)));
    // A copy, so that the caller cannot change the stored answer.
    return structuredClone(answer);
  }

  focus(): void {
    (this.find('.waiting button') ?? this.find('.handover') ?? this.find('textarea'))?.focus();
  }

  render(): TemplateResult {
    const view = this.view();
    const { session, words } = view;
    const { sheet, handover } = this;
    const isCovered = !!(sheet ?? handover);
    const showCard = !isCovered && ((!this.declined && !offersSearch(view)) || session.models?.loading);
    const isReady = !isCovered && this.arrival === 'ready' && session.models?.active;
    const ready = html`<section class="card" part="card">
      <p class="ready">${icon('check')}${readyText(view)}</p>
    </section>`;
    const card = isReady ? ready : showCard ? modelCard(view, this.decline) : nothing;
    const isCardInLog = this.isShort && session.turns.length > 0;
    return html`
      <div class="bar" part="header">
        <slot name="logo"><span class="mark">${icon('chat')}</span></slot>
        <div class="names">
          <h2 dir="auto"><slot name="heading">${session.settings?.name ?? words.title}</slot></h2>
          <p>${words.subtitle}</p>
        </div>
        ${session.turns.length && !isCovered ? this.tool('restart', words.reset, this.reset) : nothing}
        ${handover ? nothing : this.tool(sheet ? 'chat' : 'storage', sheet ? words.back : words.storage, this.toggleSheet)}
        ${this.host.inline ? nothing : this.tool('close', words.close, this.close)}
      </div>
      <div class="log" part="log" role="group" tabindex="0" aria-label=${words.conversation} ?hidden=${isCovered}>
        ${session.broken ? this.failure(view) : conversation(view)} ${isCardInLog ? card : nothing}
      </div>
      ${sheet?.render(view, sheet)} ${handover?.render(view)}
      <div ?hidden=${!!handover}>${isCardInLog ? nothing : card} ${composer(view)} ${privacyLine(view)}</div>
      <slot name="footer"></slot>
      <p class="unseen" role="status">${this.announcement}</p>
    `;
  }

  private get words(): Strings {
    return { ...shellStrings(this.host.locale), ...this.translated, ...this.host.strings };
  }

  private get reportUrl(): string | undefined {
    return safeUrl(this.host.report, document.baseURI);
  }

  private vote(turn: StoredTurn, vote: Vote): void {
    const isWithdrawn = turn.vote === vote;
    this.session.vote(turn, isWithdrawn ? undefined : vote);
    report(this.host, this.reportUrl, isWithdrawn ? 'withdrawal' : 'feedback', { ...turn, vote });
  }

  private view(): View {
    return {
      session: this.session,
      words: this.words,
      locale: this.host.locale,
      hasOwnGreeting: !!this.host.strings?.greeting,
      reportUrl: this.reportUrl,
      copied: this.copied,
      web: this.web,
      announce: (text) => this.update(() => (this.announcement = text)),
      expectModel: () => (this.arrival = 'awaited'),
      send: (question) => this.send(question),
      handOver: () => void this.handOver(),
      isCrowded: (this.isShort || innerWidth <= PHONE_WIDTH) && this.session.turns.length > 0,
      copy: (id, text) => this.copy(id, text),
      expanded: this.expanded,
      expand: (key) => this.update(() => this.expanded.delete(key) || this.expanded.add(key)),
      vote: (turn, vote) => this.vote(turn, vote),
      focus: () => this.focus(),
      focusAfter: (event) => this.focusAfter(event),
    };
  }

  /** Says so, and asks the last question again if it went unanswered and what has arrived could answer it. */
  private onModelReady(): void {
    const { session } = this;
    const last = session.turns.at(-1);
    const { active, searchBytes } = session.models ?? {};
    const isUnanswered = last?.answer?.stance === 'unknown' && last.answer.trace.runtime === 'none';
    if (isUnanswered && (reads(active) || this.lackedSearch !== (searchBytes !== undefined)) && !session.busy)
      this.send(last.question);
    this.arrival = 'ready';
    this.announcement = readyText({ words: this.words, session });
  }

  private measure(): void {
    const height = this.find('.frame')?.offsetHeight;
    if (height && height < MIN_HEIGHT_FOR_CARD !== this.isShort) this.update(() => (this.isShort = !this.isShort));
  }

  private tool(name: IconName, label: string, action: (event: Event) => unknown): TemplateResult {
    return html`<button class="tool" aria-label=${label} title=${label} @click=${action}>${icon(name)}</button>`;
  }

  private failure({ words, session }: View): TemplateResult {
    const retry = (): void => {
      this.find('.log')?.focus();
      session.retry();
    };
    return html`<div class="waiting">
      <p role="alert">${words.unavailable}</p>
      <button class="chip" @click=${retry}>${words.retry}</button>
    </div>`;
  }

  private send(question: string): void {
    this.sheet = undefined;
    this.autoScroll.resume();
    // A new question cancels the generation of the previous answer.
    this.session.stop();
    // A failure is shown in the conversation.
    this.ask(question).catch(() => undefined);
  }

  private copy(id: string, text: string): void {
    const confirm = (): void => {
      this.update(() => (this.copied = id));
      setTimeout(() => this.update(() => this.copied === id && (this.copied = undefined)), COPIED_FOR_MS);
    };
    navigator.clipboard.writeText(text).then(confirm, () => undefined);
  }

  private readonly reset = (event?: Event): void => {
    this.announcement = '';
    if (event) this.focusAfter(event);
    this.session.reset().catch(() => undefined);
  };

  private readonly decline = (event: Event): void => {
    this.focusAfter(event);
    this.update(() => (this.declined = true));
    withStorage('sessionStorage', (storage) => storage.setItem(DECLINED, ''));
    emit(this.host, 'scout-decline', null);
  };

  private readonly toggleSheet = async (): Promise<void> => {
    if (this.sheet) return this.update(() => (this.sheet = undefined));
    const code = await import('./storage-sheet.ts').catch(() => undefined);
    if (!code) return this.update(() => (this.announcement = this.words.codeMissing));
    const sheet = {
      render: code.storageSheet,
      reset: this.reset,
      refresh: (): void => {
        void this.host.updateComplete.then(() => this.find('.sheet')?.focus());
        this.listModels(sheet);
      },
    };
    this.update(() => (this.sheet = sheet));
    sheet.refresh();
  };

  private async handOver(): Promise<void> {
    const show = async (handover?: Handover, event?: Event): Promise<void> => {
      this.update(() => (this.handover = handover));
      await this.host.updateComplete;
      if (event) this.focusAfter(event);
      else this.focus();
    };
    await import('./handover.ts')
      .then(({ Handover }) => Handover.open(this.host, this.view(), (event) => void show(undefined, event)))
      .then(show, () => this.update(() => (this.announcement = this.words.codeMissing)));
  }

  private listModels(sheet: Sheet): void {
    const { models, supervisor } = this.session;
    sheet.listedDuring = models?.loading;
    void supervisor?.storedModels().then((listed) => this.update(() => (sheet.models = listed)));
    void storedConversations().then((listed) => this.update(() => (sheet.conversations = listed)));
  }

  private focusAfter(event: Event): void {
    if ((event as PointerEvent).pointerType === 'touch') this.find('.log')?.focus();
    else this.focus();
  }

  private update(change: () => unknown): void {
    change();
    this.host.requestUpdate();
  }

  private find(selector: string): HTMLElement | null {
    // A host that has never been connected has no root yet.
    return this.host.shadowRoot?.querySelector(selector) ?? null;
  }
}
