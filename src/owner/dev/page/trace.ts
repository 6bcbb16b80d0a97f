import type { TraceDetail } from '../../../browser/ui/events.ts';
import type { DraftTrace, Explanation } from '../../../core/engine/types/answer.ts';
import { button, element, sectionPicker } from './controls.ts';

export interface StoredTrace extends TraceDetail {
  /** The questions as typed, in order. For a follow-up, the earlier ones come first. */
  questions: string[];
  about?: string;
  /** The server's reply to the owner's correction. */
  outcome?: string;
}

/** Marks a source as the right answer or, with no argument, the question as one to decline. */
type Correct = (source?: string) => void;

function time(ms: number): string {
  return ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

function facts(...items: (string | undefined | false)[]): HTMLElement {
  return element('p', 'facts', items.filter(Boolean).join(' · '));
}

function draftView({ rung, prompt, text, reasons, ms, promptTokens, completionTokens }: DraftTrace): HTMLElement {
  const tokens = promptTokens !== undefined && `${promptTokens} tokens in, ${completionTokens ?? '?'} out`;
  return element(
    'div',
    reasons.length ? 'draft rejected' : 'draft',
    facts(rung, reasons.length > 0 && 'rejected', time(ms), tokens),
    element('p', '', text || '(no text)'),
    ...reasons.map(({ code, message }) => element('p', 'reason', `${code}: ${message}`)),
    element('details', '', element('summary', '', 'Prompt'), element('pre', '', prompt)),
  );
}

function explanationView({ asked, reading, candidates, reason }: Explanation, correct: Correct): HTMLElement[] {
  const rows = candidates.map(({ id, title, url, score, isShown }) =>
    element(
      'li',
      isShown ? 'shown' : '',
      element('b', 'score', score.toFixed(1)),
      element('span', '', title, facts(url ?? id, isShown && 'shown')),
      button('This is the answer', () => correct(id)),
    ),
  );
  const decline = element(
    'li',
    '',
    button('This should be declined', () => correct()),
  );
  const choices = asked ? [element('ul', 'candidates', ...rows, sectionPicker(correct), decline)] : [];
  return [element('p', 'why', reason), element('p', '', reading.join(' ')), ...choices];
}

export function traceView({ question, answer, trace, outcome }: StoredTrace, correct: Correct): HTMLElement {
  const stages = trace.stages.map(({ name, ms }) => element('span', '', `${name} ${time(ms)}`));
  return element(
    'article',
    '',
    element('h2', '', question),
    ...(trace.explanation ? explanationView(trace.explanation, correct) : []),
    Object.assign(element('p', 'why', outcome ?? ''), { role: 'status' }),
    facts(answer.stance, answer.kind, `runtime: ${trace.runtime}`, trace.model, time(answer.ms)),
    facts(trace.ended && `ended: ${trace.ended}`, trace.error),
    element('p', 'stages', ...stages),
    facts(answer.sources.length > 0 && `sources: ${answer.sources.map(({ id }) => id).join(', ')}`),
    ...trace.drafts.map(draftView),
  );
}
