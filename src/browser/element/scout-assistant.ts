import { LitElement, html, nothing, unsafeCSS, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Answer } from '../../core/engine/types/answer.ts';
import type { ModelChoices } from '../../core/knowledge/settings.ts';
import { localeFor, type Locale } from '../../core/language/locale.ts';
import type { Usage } from '../../core/runtime/usage.ts';
import type { Panel } from '../panel/panel.ts';
import { emit } from '../ui/events.ts';
import { icon } from '../ui/icons.ts';
import { languagesAround, loadStrings, shellStrings } from '../ui/shell-strings.ts';
import type { Strings } from '../ui/strings.ts';
import { fillScreen, isOnOwnEntry } from './full-screen.ts';
import { avoidObstacles } from './obstacles.ts';
import styles from './shell.css?inline';

/** The screens on which the panel is full-screen. The style sheet has the same query. */
const PHONE = '(max-width: 520px), (max-height: 480px)';

/** A cookie bar comes and goes with no event, so the launcher looks for one this often. */
const OBSTACLE_CHECK_MS = 700;

/** The newest features needed: `Intl.Segmenter` (Firefox 125) and `light-dark()` (Chrome 123, Safari 17.5). */
const isSupported = (): boolean => 'Segmenter' in Intl && CSS.supports('color', 'light-dark(red, red)');

/**
 * An assistant that answers from the owner's facts. Until it is opened or asked, it is a button and fetches nothing.
 *
 * @tag scout-assistant
 * @attr {string} lang - The language of the interface, and of the package if the site has several. By default, the page's.
 *
 * @fires {CustomEvent<{ open: boolean }>} scout-toggle - The panel has opened or closed.
 * @fires {CustomEvent<{ question: string }>} scout-question - A question has been asked.
 * @fires {CustomEvent<{ question: string, answer: Answer }>} scout-answer - A question has its final answer.
 * @fires {CustomEvent<Report>} scout-unanswered - An answer's stance is `unknown`.
 * @fires {CustomEvent<Report>} scout-feedback - The visitor has pressed a thumb, or changed their vote.
 * @fires {CustomEvent<Report>} scout-withdrawal - The visitor has taken a vote back.
 * @fires {CustomEvent<ModelStatus>} scout-model - A model is on offer, downloading, ready or lost.
 * @fires {CustomEvent<null>} scout-decline - The visitor has answered the offer of a model with "Not now".
 * @fires {CustomEvent<TraceDetail>} scout-trace - Under `scout dev` only: a question's trace, unverified drafts included.
 *
 * @slot launcher - The contents of the launcher.
 * @slot logo - The mark in the header.
 * @slot heading - The name in the header. By default, the package's.
 * @slot welcome - What an empty conversation shows above the suggested questions.
 * @slot footer - Beneath the privacy line.
 *
 * @csspart launcher - The button that opens the panel.
 * @csspart panel - The conversation's frame.
 * @csspart header - The bar with the name and the buttons.
 * @csspart log - The scrolling conversation.
 * @csspart question - A question's bubble.
 * @csspart answer - An answer's bubble.
 * @csspart verdict - The "Yes" or "No" above a quoted answer.
 * @csspart short - The short answer above an excerpt.
 * @csspart excerpt - What an answer quotes of a section, under its heading.
 * @csspart heading - A source's path of headings, with its link.
 * @csspart mark - The sentence that answers.
 * @csspart code - A block of code, with its copy button.
 * @csspart more - The button that unfolds a section.
 * @csspart related - The sections that may help, on an `unknown`.
 * @csspart citation - A source's number in an answer.
 * @csspart kind - The label that says who wrote an answer, and where.
 * @csspart actions - The copy and thumb buttons.
 * @csspart sources - An answer's list of sources.
 * @csspart contact - The owner's contact, on an `unknown`.
 * @csspart handover - The button that opens a message to the owner.
 * @csspart choice - A suggested question, or a choice on `clarify`.
 * @csspart search - The offer of the search models, on an `unknown`.
 * @csspart card - The offer of a model, or its progress.
 * @csspart composer - The question box with its button.
 * @csspart input - The question box.
 * @csspart send - The send and stop button.
 * @csspart privacy - The line that says where questions go.
 *
 * @cssproperty --scout-accent - The brand colour.
 * @cssproperty --scout-on-accent - Text on the brand colour. By default, black or white.
 * @cssproperty --scout-surface - The panel's background.
 * @cssproperty --scout-raised - The background of answers.
 * @cssproperty --scout-text - The text colour.
 * @cssproperty --scout-muted - The colour of labels.
 * @cssproperty --scout-line - The colour of borders.
 * @cssproperty [--scout-font=system-ui] - The font family.
 * @cssproperty [--scout-radius=18px] - The corner radius of the panel and the bubbles.
 * @cssproperty [--scout-offset=20px] - The distance from the window's corner.
 * @cssproperty --scout-z-index - The stacking order of the launcher and the panel. By default they are above everything.
 * @cssproperty [--scout-color-scheme=light dark] - `light` or `dark`, to override the visitor's preference.
 */
export class ScoutAssistant extends LitElement {
  /** @internal */
  static override styles = unsafeCSS(styles);

  /** The URL of the built folder. By default, the script's own. */
  @property() knowledge?: string;
  /** The id of the entity that this page is about. */
  @property() about?: string;
  /** The URL of a gateway, which words answers where there is no WebGPU. */
  @property() endpoint?: string;
  /** A URL to post unanswered questions, votes and visitors' messages to. The panel tells the visitor. */
  @property() report?: string;
  /** Whether the panel is open. */
  @property({ type: Boolean, reflect: true }) open = false;
  /** Sits in the page's flow, always open, with no launcher. */
  @property({ type: Boolean, reflect: true }) inline = false;
  /** Replacements for any of the interface's words. The attribute holds JSON. */
  @property({ type: Object }) strings?: Partial<Strings>;
  /** @internal Overrides the package's models, so that the qualification page can test several on one site. */
  models?: ModelChoices;

  @state() private panel?: Panel;
  @state() private unreachable = false;
  private loading?: Promise<Panel>;
  /** Once shown, the contents stay rendered while closed, so that a half-typed question is not lost. */
  private shown = false;
  private isPlaced = false;
  private leaveFullScreen?: (goesBack: boolean) => void;
  private isDismissed = false;
  private connection?: AbortController;
  private readonly phone = matchMedia(PHONE);
  private readonly refresh = (): void => this.requestUpdate();
  private readonly languageChanges = new MutationObserver(this.refresh);

  /** Adds the question to the conversation, and resolves to its answer. Questions are answered in order. */
  async ask(question: string): Promise<Answer> {
    if (typeof question !== 'string') throw new TypeError('The question must be a string.');
    return (await this.load()).ask(question);
  }

  /** Stands for the visitor's consent. Resolves when a runtime is ready; rejects if every one fails, or on a pause. */
  async prepare(): Promise<void> {
    const { failed, halted } = await (await this.load()).session.accept('any');
    if (failed || halted) throw new Error(failed ? 'No model could be loaded.' : 'The download was paused.');
  }

  /** Stops any answer under way and erases the conversation, stored copy included. */
  async reset(): Promise<void> {
    await (await this.load()).session.reset();
  }

  /** @internal The on-device model's usage counters. */
  async usage(): Promise<Usage | undefined> {
    return (await this.load()).session.usage();
  }

  /** @internal */
  get locale(): Locale {
    return localeFor(languagesAround(this));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.connection = new AbortController());
    this.phone.addEventListener('change', this.refresh, { signal });
    // Back from a source leads to the panel's own entry, which would otherwise take a press and change nothing.
    const reopen = (): void => void (this.open ||= this.phone.matches && !this.inline && isOnOwnEntry());
    for (const type of ['pageshow', 'popstate']) addEventListener(type, reopen, { signal });
    if (!this.hasUpdated) reopen();
    const timer = setInterval(() => document.hidden || this.open || this.place(), OBSTACLE_CHECK_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
    for (const node of [this, document.documentElement])
      this.languageChanges.observe(node, { attributeFilter: ['lang'] });
    // A dialog that is moved in the DOM stops being modal, and the next update reopens it.
    this.refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.connection?.abort();
    this.languageChanges.disconnect();
    this.leaveFullScreen?.(false);
    this.leaveFullScreen = undefined;
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    // The shadow root hides that a text box has the focus, so typing would trigger the page's keyboard shortcuts.
    const containKey = (event: Event): void => {
      const isOwn = (event.target as Node).getRootNode() === root;
      if (isOwn && !['Escape', 'Tab'].includes((event as KeyboardEvent).key)) event.stopPropagation();
    };
    for (const type of ['keydown', 'keypress', 'keyup']) root.addEventListener(type, containKey);
    return root;
  }

  private load(): Promise<Panel> {
    if (!isSupported()) return Promise.reject(new Error(shellStrings('en').outdated));
    const { locale } = this;
    this.loading ??= Promise.all([import('../panel/panel.ts'), loadStrings(locale)])
      .then(([{ Panel }, strings]) => (this.panel = new Panel(this, this.close, locale, strings)))
      .catch((error: unknown) => {
        this.loading = undefined;
        this.unreachable = true;
        throw error;
      });
    return this.loading;
  }

  private readonly show = async (): Promise<void> => {
    this.open = true;
    const panel = await this.load().catch(() => undefined);
    await this.updateComplete;
    // On a touch screen, the keyboard would rise over the suggested questions.
    if (panel && !matchMedia('(pointer: coarse)').matches) panel.focus();
    else this.renderRoot.querySelector('dialog')?.focus();
  };

  private readonly close = async (): Promise<void> => {
    this.open = false;
    this.isDismissed = true;
    await this.updateComplete;
    this.isDismissed = false;
    this.renderRoot.querySelector<HTMLElement>('.launcher')?.focus({ preventScroll: true });
  };

  private readonly closeOnEscape = (event: KeyboardEvent): void => {
    if (event.key === 'Escape' && !event.isComposing) void this.close();
  };

  protected override updated(changed: PropertyValues): void {
    if ((this.open || this.inline) && (changed.has('open') || changed.has('inline')))
      this.load().catch(() => undefined);
    if (changed.has('open') && !changed.get('open') === !!this.open) emit(this, 'scout-toggle', { open: this.open });

    this.place();
    const dialog = this.renderRoot.querySelector('dialog');
    const modal = !!dialog && this.open && this.phone.matches && this.isConnected;
    if (dialog && (dialog.open !== !!this.open || dialog.matches(':modal') !== modal)) {
      dialog.close();
      if (modal) dialog.showModal();
      // `show()` would take the focus from a page that merely starts with the panel open.
      else dialog.open = this.open;
    }
    if (modal) this.leaveFullScreen ??= fillScreen(dialog, this.close);
    else this.leaveFullScreen = void this.leaveFullScreen?.(this.isDismissed);
  }

  private place(): void {
    const layer = this.renderRoot.querySelector<HTMLElement>('.layer');
    const launcher = layer?.querySelector<HTMLElement>('.launcher');
    if (!layer || !launcher || !this.isConnected || !isSupported()) return;
    // A popover is in the top layer, where no ancestor's transform can displace the launcher and the panel. The top
    // layer ignores z-index and page flow, so it is not used if the owner has set either.
    const style = getComputedStyle(launcher);
    if (!layer.popover && style.position === 'fixed' && !style.getPropertyValue('--scout-z-index'))
      layer.popover = 'manual';
    if (layer.popover && !layer.matches(':popover-open')) layer.showPopover();
    if (!this.open && style.position === 'fixed') avoidObstacles(launcher, this);
    // The owner may have moved the launcher, and the panel opens on its side.
    const box = this.open && !this.isPlaced ? launcher.getBoundingClientRect() : undefined;
    if (box?.width) layer.dataset.side = box.left + box.right < innerWidth ? 'left' : 'right';
    this.isPlaced = this.open;
  }

  protected override render(): TemplateResult {
    const { locale } = this;
    const words = { ...shellStrings(locale), ...this.strings };
    this.shown ||= this.open || this.inline;
    // A phone has no Escape key, and the panel's own button may never arrive.
    const close = html`<button class="dismiss" @click=${this.close}>${words.close}</button>`;
    const waiting = html`<div class="waiting">
      <p role="status">${words[isSupported() ? (this.unreachable ? 'unavailable' : 'starting') : 'outdated']}</p>
      ${this.inline ? nothing : close}
    </div>`;
    const contents = this.shown ? (this.panel?.render() ?? waiting) : nothing;
    if (this.inline) {
      return html`<section class="frame" part="panel" lang=${locale} aria-label=${words.title}>${contents}</section>`;
    }
    return html`<div class="layer">
      <button
        class="launcher ${this.open ? 'replaced' : ''}"
        part="launcher"
        lang=${locale}
        aria-haspopup="dialog"
        @click=${this.show}
      >
        <slot name="launcher">${icon('chat')}${words.launcher}</slot>
      </button>
      <dialog
        class="frame"
        part="panel"
        lang=${locale}
        tabindex="-1"
        aria-label=${words.title}
        @cancel=${this.close}
        @keydown=${this.closeOnEscape}
      >
        ${contents}
      </dialog>
    </div>`;
  }
}
