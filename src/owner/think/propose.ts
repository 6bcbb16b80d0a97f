import { generateShortAnswer } from '../../core/engine/compose/ladder.ts';
import { draftCheckerFor, type ShortAnswer } from '../../core/engine/compose/short-answer.ts';
import type { Task } from '../../core/engine/compose/tasks.ts';
import type { Statement } from '../../core/engine/contract/statement.ts';
import { cite } from '../../core/engine/decide/present.ts';
import { fitsQuestion } from '../../core/engine/reviewed/reviewed.ts';
import type { Scout } from '../../core/engine/scout.ts';
import type { Runtime } from '../../core/engine/types/runtime.ts';
import type { Source } from '../../core/knowledge/sources.ts';
import { segmentsOf } from '../../core/knowledge/units.ts';
import { fill } from '../../core/language/text/text.ts';
import { ENTAILMENT_THRESHOLD, entailmentOf, premiseOf, type Entailment } from '../entailment/entailment.ts';
import { slug } from '../import/document/text.ts';
import { sourcesDigest, type Entry } from '../package/reviewed-wording.ts';
import type { WeakAnswer } from './weak.ts';

const DEADLINE_S = 240;

/**
 * Approved wording is reused for other questions, so it must not open with yes or no, and must name a fact's entity.
 */
function taskOf(statement: Statement, question: string): Task {
  const entities = statement.sources.flatMap(({ fact, entity }) => (fact && entity) ?? []);
  return { statement, question, requirements: { stance: 'stated', entities } };
}

/** The verifier's reasons for rejecting a wording. Empty if it passes. */
export async function rejectionReasons(
  { text, replaces }: Entry,
  sources: Source[],
  { knowledge, semantics }: Scout,
): Promise<string[]> {
  const { language } = knowledge;
  const [source] = sources;
  const all = source && !source.fact && [...segmentsOf(source, language).keys()];
  const statement = { text: replaces, sources, ...(all && { excerpt: { shown: all, marked: all } }) };
  const { reasons, answer } = await draftCheckerFor(taskOf(statement, ''), knowledge, semantics)(text, false);
  if (reasons.length > 0) return reasons.map(({ message }) => message);
  // The verifier ignores an opening "Yes" or a closing courtesy, but the whole text is served, so all of it must have
  // passed.
  const passed = slug(answer?.parts.map((part) => part.text).join(' ') ?? '');
  return passed === slug(text) ? [] : [fill(language.data.prompts.reasons.unsupported, { words: text })];
}

export interface Proposer {
  runtime: Runtime;
  entails?: Entailment;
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
  { runtime, entails, isRefused }: Proposer,
): Promise<Entry | string> {
  const { knowledge, semantics } = scout;
  const signal = AbortSignal.timeout(DEADLINE_S * 1000);
  const answers: ShortAnswer[] = [];
  const context = { knowledge, runtime, encoder: semantics?.encoder, signal, deadline: Infinity, drafts: [] };
  await generateShortAnswer(taskOf(statement, question), (answer) => answers.push(answer), context);
  if (signal.aborted) throw new Error(`The model did not answer in ${DEADLINE_S} s.`);
  const text = answers[0]?.parts.map((part) => part.text).join(' ');
  const [source] = statement.sources;
  if (!text || !source) return 'no draft passed the verifier';
  const shown = cite(source, knowledge, statement.excerpt).text;
  if (slug(text) === slug(shown) || isRefused(text)) return 'the model has no new wording';
  if (!fitsQuestion(text, statement, question, knowledge)) return 'the wording is beside the marked sentence';
  const premise = premiseOf({ ...source, text: shown }, knowledge);
  const entailment = entails && (await entailmentOf(text, [premise], entails, knowledge));
  if (entailment !== undefined && entailment < ENTAILMENT_THRESHOLD)
    return 'the entailment model does not find it in the source';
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
    ...(entailment !== undefined && { entailment: Number(entailment.toFixed(2)) }),
  };
}
