import { stripFraming } from '../../core/engine/compose/framing.ts';
import { verify } from '../../core/engine/compose/judge.ts';
import { writeShortAnswer } from '../../core/engine/compose/ladder.ts';
import type { Task } from '../../core/engine/compose/tasks.ts';
import type { Statement } from '../../core/engine/contract/contract.ts';
import { quoteWhole } from '../../core/engine/decide/excerpt.ts';
import { cite } from '../../core/engine/decide/present.ts';
import { fitsQuestion } from '../../core/engine/reviewed/reviewed.ts';
import type { Scout } from '../../core/engine/scout.ts';
import type { Runtime } from '../../core/engine/types/runtime.ts';
import { explain, fault } from '../../core/engine/verify/violation.ts';
import type { Source } from '../../core/knowledge/sources.ts';
import { slug } from '../import/document/text.ts';
import { sourcesDigest, type Entry } from '../package/reviewed-wording.ts';
import type { WeakAnswer } from './weak.ts';

const DEADLINE_S = 240;

/** Approved wording is reused for other questions, so it has no verdict. */
function taskOf(evidence: Statement[], question: string): Task {
  return { evidence, question, stance: 'stated', shape: 'answer' };
}

/** The verifier's reasons for rejecting a wording. The owner's approval stands for the second reading. */
export function rejectionReasons({ text }: Entry, sources: Source[], { knowledge }: Scout): string[] {
  const evidence = sources.map((source) => quoteWhole(source, knowledge));
  const { reasons } = verify(text, taskOf(evidence, ''), knowledge);
  // The verifier ignores an opening "Yes" or a closing courtesy, but here the whole text is served.
  const framing =
    slug(stripFraming(text, knowledge.language)) === slug(text) ? [] : explain([fault('unsupported', [{ text }])]);
  return [...reasons, ...framing].map(({ message }) => message);
}

interface Proposer {
  runtime: Runtime;
  /** True for wordings that must not be proposed again. */
  isRefused: (text: string) => boolean;
}

/**
 * Generates and checks a short answer as for a visitor. Resolves to an entry for the quarantine, or to why there is
 * none.
 */
export async function propose(
  { id, statement, question, reason }: WeakAnswer,
  scout: Scout,
  { runtime, isRefused }: Proposer,
): Promise<Entry | string> {
  const { knowledge } = scout;
  const signal = AbortSignal.timeout(DEADLINE_S * 1000);
  const context = { knowledge, runtime, signal, deadline: Infinity, drafts: [] };
  const { answer } = await writeShortAnswer(taskOf([statement], question), context);
  if (signal.aborted) throw new Error(`The model did not answer in ${DEADLINE_S} s.`);
  const text = answer?.parts.map((part) => part.text).join(' ');
  const [source] = statement.sources;
  if (!text || !source) return 'no draft passed the verifier';
  const shown = cite(source, knowledge, statement.excerpt).text;
  if (slug(text) === slug(shown) || isRefused(text)) return 'the model has no new wording';
  if (!fitsQuestion(text, statement, question, knowledge)) return 'the wording is beside the marked sentence';
  const sources = statement.sources.map((each) => each.id);
  return {
    id,
    text,
    replaces: statement.text,
    sources,
    basis: sourcesDigest(sources, (each) => knowledge.source(each)),
    reason,
    model: runtime.model || 'unnamed',
    proposed: new Date().toISOString(),
  };
}
