import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Answer } from '../../core/engine/types/answer.ts';
import type { Settings } from '../../core/knowledge/settings.ts';
import { localeFor } from '../../core/language/locale.ts';
import type { Turn } from '../session/session.ts';
import type { StoredTurn } from '../storage/conversations.ts';
import type { Vote } from '../ui/events.ts';
import { icon } from '../ui/icons.ts';
import { safeUrl } from '../ui/links.ts';
import { answerBody, kindLabel, sourceList, answerAsText, working } from './answer.ts';
import { copyButton } from './blocks.ts';
import { searchOffer } from './model-card.ts';
import { ownersEmail, singleClick, type View } from './view.ts';

type Content = TemplateResult | typeof nothing;

function choices(view: View, language: string, questions: string[]): Content {
  if (!questions.length) return nothing;
  const chip = (question: string): TemplateResult => {
    const choose = (event: Event): void => {
      view.focusAfter(event);
      view.send(question);
    };
    return html`<button class="chip" part="choice" dir="auto" @click=${choose}>${question}</button>`;
  };
  return html`<div class="chips" lang=${language}>${questions.map(chip)}</div>`;
}

function contactLine(contact: Settings['contact']): Content {
  if (!contact) return nothing;
  const href = safeUrl(contact.url, document.baseURI);
  return html`<p class="contact" part="contact">${href ? html`<a href=${href}>${contact.text}</a>` : contact.text}</p>`;
}

/** The way to a person, for a visitor whom the answer has not helped. */
function handoverOffer(view: View, { contact }: Settings, { answer, vote }: StoredTurn): Content {
  if (answer.stance !== 'unknown' && vote !== 'down' && !answer.handover) return nothing;
  if (view.reportUrl ?? ownersEmail(view))
    return html`<div class="chips">
      <button class="chip" part="handover" @click=${() => view.handOver()}>${view.words.handover}</button>
    </div>`;
  // A decline has the contact already, and so has an answer that quotes it.
  return answer.stance === 'unknown' || (answer.handover && answer.sources[0]) ? nothing : contactLine(contact);
}

function actions(view: View, turn: StoredTurn): Content {
  const { words } = view;
  if (turn.answer.stance === 'chat' || turn.answer.stance === 'clarify') return nothing;
  const thumb = (vote: Vote): TemplateResult =>
    html`<button
      class="action ${vote}"
      aria-label=${words[vote]}
      title=${words[vote]}
      aria-pressed=${turn.vote === vote}
      @click=${singleClick(() => view.vote(turn, vote))}
    >
      ${icon('up')}
    </button>`;
  const copy = copyButton(view, turn.id, () => answerAsText(words, turn.answer));
  return html`<div class="tools" part="actions">${copy}${thumb('up')}${thumb('down')}</div>`;
}

/** The placeholder for a short answer. It stays while the turn is the last, so that the excerpt does not shift. */
function shortNote(
  { words }: View,
  { attempts, trace }: Answer,
  pending: boolean,
  last: boolean,
): TemplateResult | undefined {
  if (pending) return working(words.wording);
  return last && (attempts > 0 || trace.ended) ? html`<p class="kind">${words.unworded}</p>` : undefined;
}

function reply(view: View, settings: Settings, turn: StoredTurn, pending: boolean, last: boolean): TemplateResult {
  const { answer } = turn;
  const { language = settings.language } = answer;
  return html`<div class="answer" data-kind=${answer.kind} data-stance=${answer.stance}>
    <div class="bubble" part="answer" dir="auto" lang=${answer.kind === 'translated' ? '' : language}>
      ${answerBody(view, answer, turn.id, shortNote(view, answer, pending, last))}
      ${answer.stance === 'unknown' ? contactLine(settings.contact) : nothing}
    </div>
    <div class="byline">${kindLabel(view, answer)} ${pending ? nothing : actions(view, turn)}</div>
    ${sourceList(view, answer, turn.id)}
    ${pending && answer.stance === 'unknown' ? working(view.words.wording) : nothing}
    ${last && !pending && !answer.related?.length ? choices(view, language, answer.choices ?? []) : nothing}
    ${last && !pending ? searchOffer(view) : nothing}
    ${!pending && (last || turn.vote === 'down') ? handoverOffer(view, settings, turn) : nothing}
  </div>`;
}

function webReply(view: View, { language }: Settings, answer: Answer): TemplateResult {
  return html`<div class="answer" data-kind="web" data-stance=${answer.stance}>
    ${kindLabel(view, answer)}
    <div class="bubble" part="answer" dir="auto" lang=${language}>${answerBody(view, answer, 'web')}</div>
    ${sourceList(view, answer, 'web')}
  </div>`;
}

function outdatedNote(view: View, question: string): TemplateResult {
  const { outdated, askAgain } = view.words;
  return html`<div class="outdated">
    <p class="kind" role="status">${icon('info')}${outdated}</p>
    <button class="chip" part="choice" @click=${singleClick(() => view.send(question))}>${askAgain}</button>
  </div>`;
}

function exchange(view: View, settings: Settings, { state, answer, ...turn }: Turn, last: boolean): TemplateResult {
  const pending = state === 'pending';
  const withoutAnswer = pending
    ? working(view.words.looking)
    : html`<p class="kind" role="alert">${icon('info')}${view.words.unanswered}</p>`;
  return html`<div class="turn" aria-busy=${pending}>
    <p class="question" part="question">${turn.question}</p>
    ${view.session.outdated.has(turn.id) ? outdatedNote(view, turn.question) : nothing}
    ${answer ? reply(view, settings, { ...turn, answer }, pending, last) : withoutAnswer}
    ${answer?.stance === 'unknown' && !pending ? view.web.render(view, { ...turn, answer }) : nothing}
    ${turn.web ? webReply(view, settings, turn.web) : nothing}
  </div>`;
}

export function conversation(view: View): unknown {
  const { settings, turns } = view.session;
  if (!settings) return html`<p class="waiting">${view.words.starting}</p>`;
  if (turns.length) {
    // Keyed, so that an open list of sources stays with its answer when older turns are dropped.
    return repeat(
      turns,
      ({ id }) => id,
      (turn, index) => exchange(view, settings, turn, index === turns.length - 1),
    );
  }
  // The greeting is the assistant's first message, so it must not promise a language that the answers are not in.
  const usesStrings = view.hasOwnGreeting || localeFor([settings.language]) === view.locale;
  const { greeting = usesStrings ? undefined : view.session.supervisor?.opened?.greeting } = settings.persona;
  return html`<div class="welcome">
    <slot name="welcome">
      <p class="bubble" part="answer" dir="auto" lang=${greeting ? settings.language : nothing}>
        ${greeting ?? view.words.greeting}
      </p>
    </slot>
    ${choices(view, settings.language, settings.suggestions)}
  </div>`;
}
