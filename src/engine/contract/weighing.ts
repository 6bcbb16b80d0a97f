import { readClaims, type Clause } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import { contentStems, joinedStem, type Word } from '../../language/words.ts';
import type { Term } from '../retrieve/query.ts';
import type { Hit } from '../retrieve/score.ts';
import type { Request } from '../tools/finding.ts';

export type Verdict = 'yes' | 'no' | 'mixed' | 'stated';

/** A yes-or-no question beside the source that may settle it. */
export interface Weighing {
  request: Request;
  hit: Hit;
  /** The question's words, without its asides. */
  asked: Word[];
  /** The terms that the verdict is on. */
  focus: Term[];
}

/** The same, with what a passage says on the matter. */
export interface PassageWeighing extends Weighing {
  language: Language;
  /** The words that will be quoted. */
  words: Word[];
  /** The clauses of those that best fit the question. */
  best: Clause[];
  /** One of them denies it. */
  isDenied: boolean;
  /** Every index term of the source. */
  held: ReadonlySet<string>;
  /** The focus's terms that the source lacks. */
  absent: Term[];
  /** The focus's terms that its text has and its title does not. */
  particular: Term[];
  /** The encoder takes the title and the question for one. Of prose it knows only that it is on the same matter. */
  isSameQuestion: boolean;
}

export function verdictOf(agrees: boolean): Verdict {
  return agrees ? 'yes' : 'no';
}

export function stemsOf(words: Word[], language: Language): Set<string> {
  const joined = words.flatMap((word, at) => joinedStem(word, words[at + 1], language) ?? []);
  const claims = readClaims({ words, negated: false, excluding: false }, language);
  return new Set([...claims.map(({ stem }) => stem), ...contentStems(words), ...joined]);
}
