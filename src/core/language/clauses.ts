import type { Language } from './language.ts';
import { outside, type Span } from './phrases.ts';
import type { Word } from './words.ts';

export interface Clause {
  words: Word[];
  negated: boolean;
  /** The clause opens with "without" or "except": it narrows the previous clause, and has no verb of its own. */
  excluding: boolean;
}

/** The "Yes" or "No" that opens an answer. The "No" of "No deposit is needed" does not count. */
export function leadingVerdict(words: readonly Word[], language: Language): 'yes' | 'no' | undefined {
  const [first, next] = words;
  // With accents folded, Spanish "sí" (yes) equals "si" (if), so it counts as a yes only before punctuation or alone.
  const runsOn = next?.stop && !language.is('clauseBreaks', first);
  if (language.is('yes', first)) return !next || runsOn || /[,.!]/.test(next.before) ? 'yes' : undefined;
  if (!language.is('no', first)) return undefined;
  const ownNegator = !language.data.noNegatesVerbs && words.slice(1, 8).some((word) => language.is('negators', word));
  return !next || /[,.!;:–—]/.test(next.before) || language.is('subjects', next) || ownNegator ? 'no' : undefined;
}

/** Whether a clause opens with a condition, or with "with no". */
function isDependent(words: readonly Word[], language: Language): boolean {
  const opens = ({ from }: Span): boolean => from === 0;
  const { conditional, innerNegation } = language.cues;
  return [conditional, innerNegation].some((cues) => cues.find(words.slice(0, 3)).some(opens));
}

function opensClause(words: readonly Word[], at: number, language: Language): boolean {
  const word = words[at];
  const next = words[at + 1];
  if (!word) return false;
  const before = language.is('abbreviations', words[at - 1]) ? word.before.replace(/^\./, '') : word.before;
  if (/[;()\n]|[.!?] /.test(before) || language.is('clauseBreaks', word)) return true;
  // In "Sat 9-1, Sun closed", "closed" must not negate Saturday.
  const followsHours = before.includes(',') && words.slice(0, at).some(({ norm }) => /^\d/.test(norm));
  if (followsHours && [word, next].some((each) => language.opposites.has(each?.norm ?? ''))) return true;
  if (language.is('excluders', word) && !language.is('negativePrefixes', word)) return true;
  if (language.cues.innerNegation.find(words.slice(at, at + 2)).length > 0) return true;
  // In "A refund with no fee is given", the negation of "with no fee" ends at the verb.
  if (at > 2 && language.is('auxiliaries', word) && language.cues.innerNegation.test(words.slice(0, 2))) return true;
  const ownSubject = (candidate?: Word): boolean =>
    language.is('subjects', candidate) || language.is('negators', candidate);
  if (word.before.includes(',') && ownSubject(word)) return true;
  // In "If you do not pay, the account is frozen", the negation ends where the main clause has its own verb.
  const isVerb = (other?: Word): boolean => language.is('auxiliaries', other);
  if (word.before.includes(',') && isDependent(words.slice(0, at), language)) {
    const end = words.findIndex((other, place) => place > at && other.before.includes(','));
    if (
      end < 0 ? !words.slice(at, at + 3).some((other) => language.is('or', other)) : words.slice(at, end).some(isVerb)
    )
      return true;
  }
  if (!language.is('and', word)) return false;
  // In "Cierra a las 20 y acepta tarjetas" (closes at 20 and takes cards), "cierra" must not negate the cards.
  const closing = words.slice(0, at).findIndex(({ norm }) => language.opposites.has(norm));
  const isTimed = closing >= 0 && words.slice(closing, at).some(({ norm }) => /^\d/.test(norm));
  if (isTimed && next && !next.stop && !next.name && !/^\d/.test(next.norm) && !language.days.has(next.norm))
    return true;
  // "And" joins clauses, not the items of a list, when a verb stands on both sides of it.
  if (isVerb(next) && language.is('negators', words[at + 2])) return true;
  return ownSubject(next) || (words.slice(at + 1, at + 5).some(isVerb) && words.slice(0, at).some(isVerb));
}

function isNegated(words: readonly Word[], language: Language): boolean {
  const counted = outside(words, language.cues.idleNegation.find(words));
  // Several negators make one negation ("neither … nor", "ne … pas"). Only an opposite cancels it ("not closed").
  const denied = counted.some((word) => language.is('negators', word));
  return denied !== counted.some((word) => language.opposites.has(word.norm));
}

/** Splits words into clauses, each of which is the scope of one negation. A leading "Yes," or "No," is left out. */
export function readClauses(words: readonly Word[], language: Language): Clause[] {
  const body = words.slice(leadingVerdict(words, language) ? 1 : 0);
  const groups: Word[][] = [];
  let from = 0;
  body.forEach((word, at) => {
    if (at === 0 || opensClause(body.slice(from), at - from, language)) {
      groups.push([]);
      from = at;
    }
    groups.at(-1)?.push(word);
  });
  const clauses: Clause[] = [];
  for (const group of groups) {
    const excluding = language.is('excluders', group[0]) && !language.is('negativePrefixes', group[0]);
    // "No pets except dogs" allows dogs.
    const outer = clauses.at(-1)?.negated ?? false;
    const isParenthesis = group[0]?.before.includes('(') && !group.some((word) => language.is('auxiliaries', word));
    const negated = excluding ? !outer : isNegated(group, language) || (isParenthesis === true && outer);
    clauses.push({ words: group, negated, excluding });
  }
  return clauses;
}

/** A content word with its polarity. "Closed" becomes the stem of "open", with `negated` set. */
export interface Claim {
  word: Word;
  stem: string;
  negated: boolean;
}

const SHORTEST_PREFIXED_WORD = 6;

/** The content words of a clause, each with its polarity: "non-refundable" denies "refundable". */
export function readClaims(clause: Clause, language: Language): Claim[] {
  const prefixes = [...language.set(language.data.negativePrefixes)];
  return clause.words.flatMap((word, at) => {
    if (word.stop || (['negators', 'excluders', 'negativePrefixes'] as const).some((list) => language.is(list, word))) {
      return [];
    }
    const opposite = language.opposites.get(word.norm);
    if (opposite) return [{ word, stem: opposite, negated: clause.negated }];
    // Only prefixes that are words by themselves are safe to strip: "un" also starts "university".
    const joined = prefixes.find(
      (prefix) =>
        language.is('excluders', { norm: prefix }) &&
        word.norm.startsWith(prefix) &&
        word.norm.length - prefix.length >= SHORTEST_PREFIXED_WORD,
    );
    const stem = joined ? language.stem(word.norm.slice(joined.length)) : word.stem;
    const prefixed = joined !== undefined || language.is('negativePrefixes', clause.words[at - 1]);
    return [{ word, stem, negated: clause.negated !== prefixed }];
  });
}
