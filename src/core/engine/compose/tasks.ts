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

/** In characters. An excerpt is read at a glance up to the first length, or the second if it is one sentence. */
const GLANCE = { text: 120, sentence: 300 };
/** Past this, the visitor has asked for the whole section. */
export const LONGEST_EXCERPT = 3200;

/** A short answer adds nothing to a fact, a computed result, steps, code, a table or one good sentence. */
export function isWorthWording(
  { sources: [source], excerpt, fixed, item, derived }: Statement,
  { language }: Knowledge,
): boolean {
  if (!source || !excerpt || fixed || item || derived) return false;
  const length = lengthOf(excerpt.shown, segmentsOf(source, language));
  return length > (excerpt.shown.length > 1 ? GLANCE.text : GLANCE.sentence) && length <= LONGEST_EXCERPT;
}

export function taskFor(statement: Statement, contract: Contract): Task {
  // A verdict is said once, and only where it is the whole message's.
  const isVerdict =
    statement === contract.statements[0] && !statement.question && ['yes', 'no'].includes(contract.stance);
  // "It" is clear only while one entity is spoken of, and a bare fact says nothing without its entity.
  const owners = new Set(contract.statements.map(({ sources }) => sources[0]?.entity));
  const entities = statement.sources.flatMap(({ entity, fact }) => (entity && (fact ?? owners.size > 1) ? entity : []));
  return {
    statement,
    question: statement.question ?? contract.question,
    requirements: { stance: isVerdict ? contract.stance : 'stated', entities },
  };
}
