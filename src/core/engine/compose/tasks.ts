import type { Knowledge } from '../../knowledge/knowledge.ts';
import { lengthOf, segmentsOf } from '../../knowledge/units.ts';
import type { Contract } from '../contract/contract.ts';
import type { Statement } from '../contract/statement.ts';
import type { Requirements } from '../verify/requirements.ts';

/** One question, to be answered from one statement. */
export interface Task {
  statement: Statement;
  question: string;
  requirements: Requirements;
}

/** An excerpt up to this many characters is read at a glance and needs no short answer. One sentence may be longer. */
const SHORT_EXCERPT = { text: 120, sentence: 300 };
/** In characters. A longer excerpt means that the visitor asked for the whole section, so it is not summarised. */
export const LONGEST_EXCERPT = 3200;

/** A short answer adds nothing to a fact, a computed result, steps, code, a table or one good sentence. */
export function needsShortAnswer(
  { sources: [source], excerpt, fixed, item, derived }: Statement,
  { language }: Knowledge,
): boolean {
  if (!source || !excerpt || fixed || item || derived) return false;
  const length = lengthOf(excerpt.shown, segmentsOf(source, language));
  return length > (excerpt.shown.length > 1 ? SHORT_EXCERPT.text : SHORT_EXCERPT.sentence) && length <= LONGEST_EXCERPT;
}

export function taskFor(statement: Statement, contract: Contract): Task {
  // Only the first statement may open with yes or no, and only if the message was a single question.
  const isVerdict =
    statement === contract.statements[0] && !statement.question && ['yes', 'no'].includes(contract.stance);
  // The draft must name its entity if the answer covers several, or if the source is a fact: "$89" alone says nothing.
  const owners = new Set(contract.statements.map(({ sources }) => sources[0]?.entity));
  const entities = statement.sources.flatMap(({ entity, fact }) => (entity && (fact ?? owners.size > 1) ? entity : []));
  return {
    statement,
    question: statement.question ?? contract.question,
    requirements: { stance: isVerdict ? contract.stance : 'stated', entities },
  };
}
