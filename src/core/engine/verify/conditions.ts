/** Checks that a draft keeps the source's conditions: "free on Sundays" does not support "free". */
import type { Language } from '../../language/language.ts';
import type { Phrases } from '../../language/phrases.ts';
import { readWords, writeWords, type Word } from '../../language/words.ts';
import type { CheckContext } from './check-context.ts';
import type { EvidenceUnit } from './evidence.ts';
import { withoutEntities, type Token, type TokenizedClause } from './tokens.ts';
import { violation, type Violation } from './violation.ts';

export interface Draft {
  words: Word[];
  tokens: Token[];
}

const ownTokens = (clause?: TokenizedClause): Token[] =>
  withoutEntities(clause?.tokens ?? []).filter(({ inherited }) => !inherited);
const dropped = (words: Word[]): Violation => violation('condition', [{ text: writeWords(words) }]);

/** A clause that only limits its neighbour: "if you ask", "except on Sundays", "but only in summer". */
function isLimitingClause({ excluding, words }: TokenizedClause, language: Language): boolean {
  const opens = (cues: Phrases): boolean => cues.find(words).some(({ from }) => from <= 1);
  return excluding || opens(language.cues.conditional) || language.conditions.some(opens);
}

/**
 * The tokens that must come along with `kept`: a day, a limit, a restricting adjective ("indoor pool"), a rate ("£15 a
 * night") or the other end of a range.
 */
function qualifiersOf(kept: Token, keptAll: Token[], clause: TokenizedClause, language: Language): Token[] {
  const tokens = ownTokens(clause);
  const [before, after] = [-1, 1].map((step) => tokens[tokens.indexOf(kept) + step]);
  const areEnds = (from?: Token, to?: Token): boolean =>
    !!from?.quantity &&
    !!to?.quantity &&
    (/[-–—]/.test(to.word.before) || language.is('through', clause.words[from.quantity.to]));
  const modifies = (token: Token): boolean => token === before && kept.word.start - token.word.end <= 1;
  const restricts = (token: Token): boolean =>
    token.negated
      ? // "No free parking" is not "no parking".
        token.kind !== 'word' || token.word.name || modifies(token)
      : token.bound !== undefined ||
        language.ranks.some((scale) => scale.get(token.key) === 0) ||
        (modifies(token) && language.hasRivals(token.key));
  // "Open on Monday" is true of "open on Monday and Tuesday", so a draft that keeps one day may omit the others.
  const isDayOfMany = (token: Token): boolean => token.kind === 'day' && keptAll.some(({ kind }) => kind === 'day');
  return tokens.filter(
    (token) =>
      (token.chunk === kept.chunk && !isDayOfMany(token) && (token.kind === 'day' || restricts(token))) ||
      (token === after && (token.rate || areEnds(kept, token))) ||
      (token === before && areEnds(token, kept)),
  );
}

/** Where the source says "only", "on request" or "usually", the draft needs a word of the same kind. */
function droppedCues(sourceWords: Word[], { words }: Draft, language: Language): Violation[] {
  return language.conditions.flatMap((cues) => {
    const [span] = cues.find(sourceWords);
    const cue = span ? sourceWords.slice(span.from, span.to) : [];
    const own = cue.filter((word) => !word.stop);
    const isRepeated = own.length > 0 && own.every((word) => words.some(({ stem }) => stem === word.stem));
    return !span || cues.test(words) || isRepeated ? [] : dropped(cue);
  });
}

function checkClause(
  clause: TokenizedClause,
  neighbour: TokenizedClause | undefined,
  draft: Draft,
  { matcher, language }: CheckContext,
): Violation[] {
  const repeats = (sourceToken: Token): Token[] =>
    draft.tokens.filter((token) => token.negated === sourceToken.negated && matcher.close(token, sourceToken));
  const isInDraft = (sourceToken: Token): boolean => repeats(sourceToken).length > 0;
  const own = ownTokens(clause);
  const kept = own.filter(isInDraft);
  if (kept.length === 0) {
    const limitsDraft =
      isLimitingClause(clause, language) &&
      neighbour &&
      (ownTokens(neighbour).length === 0 || ownTokens(neighbour).some(isInDraft));
    return limitsDraft && (own.length > 0 || !language.cues.conditional.test(draft.words))
      ? [dropped(clause.words)]
      : [];
  }
  // A condition inside the clause: the "when you book online" of "parking is free when you book online".
  const [inner] = language.cues.conditional.find(clause.words).filter(({ from }) => from > 1);
  const innerCondition = inner ? own.filter(({ word }) => clause.words.indexOf(word) >= inner.to) : [];
  const unbounded = kept.filter((sourceToken) => sourceToken.bound && !repeats(sourceToken).some(({ bound }) => bound));
  const omittedQualifiers = (sourceToken: Token): Token[] =>
    qualifiersOf(sourceToken, kept, clause, language).filter(
      (other) => !draft.tokens.some((token) => matcher.close({ ...token, negated: false }, other)),
    );
  // A word that occurs twice in the source needs its qualifiers from only one of the occurrences.
  const isFullyQualified = (token: Token): boolean =>
    kept.some((sourceToken) => repeats(sourceToken).includes(token) && omittedQualifiers(sourceToken).length === 0);
  const unqualified = kept.flatMap((sourceToken) =>
    repeats(sourceToken).every(isFullyQualified) ? [] : omittedQualifiers(sourceToken),
  );
  return [
    ...(innerCondition.length > 0 && !innerCondition.some(isInDraft) ? [dropped(clause.words.slice(inner?.from))] : []),
    ...unbounded.map(({ quantity }) =>
      dropped(clause.words.slice(Math.max(0, (quantity?.from ?? 0) - 2), quantity?.to)),
    ),
    ...(unqualified.length > 0 ? [violation('condition', unqualified)] : []),
    ...(withoutEntities(draft.tokens).every(({ negated }) => negated)
      ? []
      : droppedCues(clause.words, draft, language)),
  ];
}

/** Finds conditions that the draft omits, in the clauses that it uses and in their headings: "Enterprise only". */
export function checkConditions(draft: Draft, units: EvidenceUnit[], checkContext: CheckContext): Violation[] {
  const [only] = checkContext.language.conditions;
  return units.flatMap(({ clauses, headings }) => [
    ...clauses.flatMap((clause, at) => checkClause(clause, clauses[at === 0 ? 1 : at - 1], draft, checkContext)),
    ...headings.flatMap((words) => (only?.test(words) && !only.test(draft.words) ? dropped(words) : [])),
  ]);
}

/** The unused sentences that limit a used one, by following it with "but", "however", "unless" or "except". */
export function limitingSentences(
  used: EvidenceUnit[],
  { evidence: { units }, language }: CheckContext,
): EvidenceUnit[] {
  return units.filter((unit, at) => {
    const before = units[at - 1];
    const [first] = readWords(unit.text, language);
    const limits = language.is('contrasting', first) || language.is('excluders', first);
    return limits && !used.includes(unit) && before && used.includes(before) && before.sources[0] === unit.sources[0];
  });
}
