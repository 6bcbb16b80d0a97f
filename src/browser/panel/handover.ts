/** The form by which a visitor writes to the site's owner. It is fetched when they first ask for it. */
import { html, nothing, type TemplateResult } from 'lit';
import type { HandoverStrings } from '../../core/language/locales/en/handover.ts';
import { fill } from '../ui/strings.ts';
import { copyButton } from './blocks.ts';
import css from './handover.css?inline';
import type { Host } from './host.ts';
import { draftOf, mailtoLink, MAX_MESSAGE } from './message.ts';
import { postReport } from './send-report.ts';
import { hostOf, ownersEmail, type View } from './view.ts';

const styles = new CSSStyleSheet();
styles.replaceSync(css);

/** What a visitor has written outlasts a look back at the conversation, until that goes on. */
const drafts = new WeakMap<Host, { turn?: string; form: Handover }>();

export class Handover {
  private message: string;
  private email = '';
  private state?: 'sending' | 'sent' | 'failed';

  static async open(host: Host, view: View, close: (event: Event) => void): Promise<Handover> {
    const turn = view.session.turns.at(-1)?.id;
    const draft = drafts.get(host);
    if (draft && draft.turn === turn && draft.form.state !== 'sent') return draft.form;
    const file = (await import(`../../core/language/locales/${view.locale}/handover.ts`)) as {
      default: HandoverStrings;
    };
    const root = host.renderRoot as ShadowRoot;
    root.adoptedStyleSheets = [...new Set([...root.adoptedStyleSheets, styles])];
    const form = new Handover(host, { ...file.default, ...host.strings }, view, close);
    drafts.set(host, { turn, form });
    return form;
  }

  private constructor(
    private readonly host: Host,
    private readonly words: HandoverStrings,
    view: View,
    private readonly close: (event: Event) => void,
  ) {
    this.message = draftOf(view.session.turns, words);
  }

  render(view: View): TemplateResult {
    const { words, state } = this;
    const { reportUrl, session } = view;
    const address = ownersEmail(view);
    const title = fill(words.messageTitle, { name: session.settings?.name ?? '' });
    const back = html`<button type="button" class="plain" @click=${this.close}>${view.words.back}</button>`;
    if (state === 'sent')
      return html`<div class="sheet handover" role="group" tabindex="0" aria-label=${title}>
        <h3>${words.messageSent}</h3>
        <div class="buttons">${back}</div>
      </div>`;

    const edit = ({ currentTarget }: Event): void => {
      const fields = new FormData(currentTarget as HTMLFormElement);
      this.message = fields.get('message') as string;
      this.email = (fields.get('email') as string | null) ?? '';
      this.host.requestUpdate();
    };
    const submit = (event: Event): void => {
      event.preventDefault();
      if (reportUrl && state !== 'sending') void this.post(reportUrl);
    };
    const emailBox = html`<label>
      ${words.messageEmail}
      <input type="email" required maxlength="254" autocomplete="email" .value=${this.email} name="email" />
    </label>`;
    const isMailed = address && (!reportUrl || state === 'failed');
    const mail = html`<a
        class=${reportUrl ? 'plain' : 'primary'}
        href=${mailtoLink(address ?? '', words.messageSubject, this.message)}
      >
        ${words.messageByEmail}
      </a>
      ${copyButton(view, 'message', () => this.message)}`;
    return html`<form class="sheet handover" tabindex="0" aria-label=${title} @input=${edit} @submit=${submit}>
      <h3>${title}</h3>
      <label class="message">
        ${words.messageLabel}
        <textarea required dir="auto" maxlength=${MAX_MESSAGE} .value=${this.message} name="message"></textarea>
      </label>
      ${reportUrl ? emailBox : nothing}
      <p>${fill(words.messageGoes, { to: reportUrl ? hostOf(reportUrl) : (address ?? '') })}</p>
      ${state === 'failed' ? html`<p class="trouble" role="alert">${words.messageFailed}</p>` : nothing}
      <div class="buttons">
        ${reportUrl ? html`<button class="primary" aria-disabled=${state === 'sending'}>${words.messageSend}</button>` : nothing}
        ${isMailed ? mail : nothing} ${back}
      </div>
    </form>`;
  }

  private async post(url: string): Promise<void> {
    const { host, message, email } = this;
    this.state = 'sending';
    host.requestUpdate();
    // Nothing but what the visitor has seen here is sent, since they may have taken a question out.
    const isTaken = await postReport(url, {
      format: 1,
      type: 'message',
      at: new Date().toISOString(),
      question: '',
      message,
      email,
    });
    this.state = isTaken ? 'sent' : 'failed';
    host.requestUpdate();
    await host.updateComplete;
    if (isTaken) host.renderRoot.querySelector<HTMLElement>('.handover')?.focus();
  }
}
