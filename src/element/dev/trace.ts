import type { DraftTrace } from '../../engine/answer.ts';
import type { TraceDetail } from '../events.ts';
import { element } from './dom.ts';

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

export function traceView({ question, answer, trace }: TraceDetail): HTMLElement {
  const stages = trace.stages.map(({ name, ms }) => element('span', '', `${name} ${time(ms)}`));
  return element(
    'article',
    '',
    element('h2', '', question),
    facts(answer.stance, answer.kind, `runtime: ${trace.runtime}`, trace.model, time(answer.ms)),
    facts(trace.ended && `ended: ${trace.ended}`, trace.error),
    element('p', 'stages', ...stages),
    facts(answer.sources.length > 0 && `sources: ${answer.sources.map(({ id }) => id).join(', ')}`),
    ...trace.drafts.map(draftView),
  );
}
