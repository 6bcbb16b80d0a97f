import { generateShortAnswer } from '../../core/engine/compose/ladder.ts';
import { draftCheckerFor, type ShortAnswer } from '../../core/engine/compose/short-answer.ts';
import type { Task } from '../../core/engine/compose/tasks.ts';
import type { Statement } from '../../core/engine/contract/statement.ts';
import { cite } from '../../core/engine/decide/present.ts';
import { keepsWhatWasAsked } from '../../core/engine/reviewed/reviewed.ts';
import type { Scout } from '../../core/engine/scout.ts';
import type { Runtime } from '../../core/engine/types/runtime.ts';
import type { Source } from '../../core/knowledge/sources.ts';
import { segmentsOf } from '../../core/knowledge/units.ts';
import { fill } from '../../core/language/text/text.ts';
import { ENTAILED, entailmentOf, premiseOf, type Entailment } from '../entailment/entailment.ts';
import { slug } from '../import/document/text.ts';
import { basisOf, type Entry } from '../package/reviewed-wording.ts';
import type { Weak } from './weak.ts';

const DEADLINE_S = 240;

/** The wording will serve other questions too, so it has no verdict, and names the thing that a fact is of. */
function taskOf(statement: Statement, question: string): Task {
  const entities = statement.sources.flatMap(({ fact, entity }) => (fact && entity) ?? []);
  return { statement, question, requirements: { stance: 'stated', entities } };
}

/** Why a wording may not stand for its sources. */
export async function objections(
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
  // The verifier passes over an opening yes or a closing courtesy, which would be served with the rest.
  const passed = slug(answer?.parts.map((part) => part.text).join(' ') ?? '');
  return passed === slug(text) ? [] : [fill(language.data.prompts.reasons.unsupported, { words: text })];
}

export interface Proposer {
  runtime: Runtime;
  entails?: Entailment;
  /** Holds for wordings that are not to be proposed again. */
  isRefused: (text: string) => boolean;
}

/** The short answer that a visitor with this model would get, or why there is none. */
export async function propose(
  { id, statement, question, reason }: Weak,
  scout: Scout,
  { runtime, entails, isRefused }: Proposer,
): Promise<Entry | string> {
  const { knowledge, semantics } = scout;
  const signal = AbortSignal.timeout(DEADLINE_S * 1000);
  const answers: ShortAnswer[] = [];
  const climb = { knowledge, runtime, encoder: semantics?.encoder, signal, deadline: Infinity, drafts: [] };
  await generateShortAnswer(taskOf(statement, question), (answer) => answers.push(answer), climb);
  if (signal.aborted) throw new Error(`The model did not answer in ${DEADLINE_S} s.`);
  const text = answers[0]?.parts.map((part) => part.text).join(' ');
  const [source] = statement.sources;
  if (!text || !source) return 'no draft passed the verifier';
  const shown = cite(source, knowledge, statement.excerpt).text;
  if (slug(text) === slug(shown) || isRefused(text)) return 'the model has no new wording';
  if (!keepsWhatWasAsked(text, statement, question, knowledge)) return 'the wording is beside the marked sentence';
  const premise = premiseOf({ ...source, text: shown }, knowledge);
  const entailment = entails && (await entailmentOf(text, [premise], entails, knowledge));
  if (entailment !== undefined && entailment < ENTAILED) return 'the entailment model does not find it in the source';
  const sources = statement.sources.map((each) => each.id);
  return {
    id,
    text,
    replaces: statement.text,
    sources,
    basis: basisOf(sources, (each) => knowledge.source(each)),
    reason,
    model: runtime.model || 'unnamed',
    proposed: new Date().toISOString(),
    ...(entailment !== undefined && { entailment: Number(entailment.toFixed(2)) }),
  };
}
