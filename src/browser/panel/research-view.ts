import { html, nothing, type TemplateResult } from 'lit';
import type { Done, ResearchStatus, Step } from '../../core/gateway/research-protocol.ts';
import { icon } from '../ui/icons.ts';
import { fill, type ResearchStrings, type Strings } from '../ui/strings.ts';
import { working } from './answer.ts';

/** The state and actions of one question's web search, from the consent prompt to the answer. */
export interface Inquiry {
  offer: ResearchStatus;
  host: string;
  state: 'offered' | 'entering-code' | 'running' | 'ended';
  steps: Step[];
  totals?: Done['totals'];
  /** The key of the error message, if the access code or the search failed. */
  errorKey?: keyof ResearchStrings;
  isSignedIn: () => boolean;
  start: () => void;
  /** Stops the search, or dismisses the offer. */
  close: (event: Event) => void;
  /** Goes back to the offer, or on to the access code. */
  show: (state: 'offered' | 'entering-code') => void;
  enterCode: (code: string) => void;
}

type Words = Strings & ResearchStrings;

const MICROS = 1e6;

const badge = (kind: string, text: string): TemplateResult => html`<span class="badge ${kind}">${text}</span>`;

function errorAlert(inquiry: Inquiry, words: Words): TemplateResult | typeof nothing {
  return inquiry.errorKey ? html`<p class="trouble" role="alert">${words[inquiry.errorKey]}</p>` : nothing;
}

function codeForm(inquiry: Inquiry, words: Words): TemplateResult {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    inquiry.enterCode(new FormData(form).get('code') as string);
    form.reset();
  };
  return html`<form class="access-code" @submit=${submit}>
    <label>
      ${words.codeLabel}
      <input name="code" type="password" required maxlength="200" autocomplete="off" />
    </label>
    <button class="plain">${words.codeSend}</button>
  </form>`;
}

function disclosure(inquiry: Inquiry, words: Words): TemplateResult {
  const { offer, host, state } = inquiry;
  const sentences = [offer.simulated ? words.webSimulated : words.webLeaves, offer.stores && words.webStored];
  const canEnter = offer.access && state === 'offered';
  const label = inquiry.isSignedIn() ? words.codeAgain : words.codeHave;
  return html`<div class="card" part="card">
    <h3>${words.webOffer}</h3>
    <p>${fill(sentences.filter(Boolean).join(' '), { host })}</p>
    <div class="buttons">
      <button class="primary" @click=${inquiry.start}>${words.webStart}</button>
      <button class="plain" @click=${inquiry.close}>${words.decline}</button>
    </div>
    ${
      canEnter
        ? html`<p class="access">
            ${inquiry.isSignedIn() ? words.codeAccepted : nothing}
            <button class="link" @click=${() => inquiry.show('entering-code')}>${label}</button>
          </p>`
        : nothing
    }
    ${state === 'entering-code' ? codeForm(inquiry, words) : nothing} ${errorAlert(inquiry, words)}
  </div>`;
}

function stepItem(step: Step, words: Words, locale: string): TemplateResult {
  const { agent, servedBy, confidence, detail } = step;
  const percent = servedBy === 'student' ? confidence?.toLocaleString(locale, { style: 'percent' }) : undefined;
  const subject = detail.query ?? detail.title;
  return html`<li>
    <strong>${words[agent]}</strong>
    <span class="badges">
      ${step.failed ? badge('warn', words.stepFailed) : nothing}
      ${step.escalated ? badge('warn', words.escalated) : nothing}
      ${step.certified === false ? badge('warn', words.uncertified) : nothing}
      ${badge(`by-${servedBy}`, [words[servedBy], percent].filter(Boolean).join(' '))}
    </span>
    ${subject ? html`<span class="subject" dir="auto">${subject}</span>` : nothing}
  </li>`;
}

function stepList({ steps, state, totals, offer }: Inquiry, words: Words, locale: string): TemplateResult {
  const dollars = (micros: number): string =>
    (micros / MICROS).toLocaleString(locale, { style: 'currency', currency: 'USD', maximumSignificantDigits: 2 });
  const costs = totals && fill(words.webCosts, { cost: dollars(totals.cost), alone: dollars(totals.allTeacherCost) });
  return html`<details ?open=${state === 'running'}>
    <summary>
      ${fill(words.webSteps, { count: steps.length })}${icon('chevron')}
      ${offer.simulated ? badge('warn', words.simulated) : nothing}
    </summary>
    <div class="steps" role="group" tabindex="0" aria-label=${fill(words.webSteps, { count: steps.length })}>
      <ol>
        ${steps.map((step) => stepItem(step, words, locale))}
      </ol>
    </div>
    <p class="kind">${words.webRoles} ${costs}</p>
  </details>`;
}

function progress(inquiry: Inquiry, words: Words, locale: string): TemplateResult {
  const running = html`<div class="spread">
    ${working(words.webSearching)}<button class="plain" @click=${inquiry.close}>${words.stop}</button>
  </div>`;
  const again = html`<div class="chips">
    <button class="chip" @click=${() => inquiry.show('offered')}>${words.retry}</button>
  </div>`;
  return html`${inquiry.state === 'running' ? running : nothing}
  ${inquiry.steps.length > 0 ? stepList(inquiry, words, locale) : nothing} ${errorAlert(inquiry, words)}
  ${inquiry.errorKey ? again : nothing}`;
}

export function inquiryView(id: string, inquiry: Inquiry, words: Words, locale: string): TemplateResult {
  const isAsking = inquiry.state === 'offered' || inquiry.state === 'entering-code';
  return html`<div class="inquiry" role="group" tabindex="-1" data-inquiry=${id} aria-label=${words.searchWeb}>
    ${isAsking ? disclosure(inquiry, words) : progress(inquiry, words, locale)}
  </div>`;
}
