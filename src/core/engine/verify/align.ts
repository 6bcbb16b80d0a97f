/**
 * Matches each phrase of a draft to the source sentence or facts that support it. A token with no match is a violation.
 */
import { spelledOut } from '../../language/abbreviation.ts';
import type { Language } from '../../language/language.ts';
import type { Aspect } from '../../language/locales/language-data.ts';
import { comparable, isDuration, isMoney, type Quantity } from '../../language/quantities.ts';
import { unique } from '../../language/text/text.ts';
import { checkBinding, checkOrder } from './binding.ts';
import type { CheckContext } from './check-context.ts';
import type { Evidence, EvidenceUnit } from './evidence.ts';
import { withoutEntities, type Token, type TokenizedClause } from './tokens.ts';
import { violation, type Violation } from './violation.ts';

export interface Alignment {
  violations: Violation[];
  units: EvidenceUnit[];
}

/** Splits a clause into phrases that make one claim each. List items stay with their verb: "we take cash and cards". */
function phrasesOf({ tokens, words, negated }: TokenizedClause, language: Language): Token[][] {
  const phrases: Token[][] = [];
  for (const chunk of unique(tokens.map((token) => token.chunk))) {
    const own = tokens.filter((token) => token.chunk === chunk);
    const previous = phrases.at(-1);
    const [from = -1, to] = [previous?.at(-1), own.at(-1)].map((token) =>
      words.findIndex((word) => word === token?.word),
    );
    const hasVerb = words
      .slice(from + 1, to)
      .some((word) => language.is('auxiliaries', word) || language.isLight(word.stem));
    // "No dogs or cats" makes two denials, so the items of a negated list are checked separately.
    const isItem = !negated && !hasVerb && own.length <= 2 && own.every(({ kind }) => kind === own[0]?.kind);
    if (previous && (isItem || withoutEntities(previous).length === 0)) previous.push(...own);
    else phrases.push(own);
  }
  return phrases.length === 0 && negated ? [[]] : phrases;
}

/** A draft may say "costs" where the source has only "$10". Likewise for a duration, and "hours" for times of day. */
function isImplied(token: Token, sourceTokens: Token[], language: Language): boolean {
  const has = (test: (quantity: Quantity) => boolean): boolean =>
    sourceTokens.some(({ quantity }) => quantity && test(quantity));
  const names = (aspect: Aspect): boolean => language.aspects[aspect].stems.includes(token.key);
  return (
    ((names('price') || language.is('paying', token.word)) && has(isMoney)) ||
    (names('duration') && has(isDuration)) ||
    (names('hours') && has(({ unit }) => unit === 'clock'))
  );
}

/**
 * Whether the sources deny the token implicitly, by another value or by a complete list that lacks it. "It takes 45
 * minutes" supports "it does not take 20 minutes".
 */
function isRuledOut(
  token: Token,
  units: EvidenceUnit[],
  { evidence, language, matcher, questionTokens, isPremiseFalse }: CheckContext,
): boolean {
  if (evidence.units.some((unit) => [...unit.tokens, ...unit.context].some((other) => matcher.close(token, other))))
    return false;
  const isClosed = isPremiseFalse || units.some(({ sources }) => sources.some(({ fact }) => fact?.complete));
  if (isClosed && questionTokens.some((other) => matcher.same(token, other))) return true;
  const unitOf = ({ quantity }: Token): string | undefined => quantity && comparable(quantity).unit;
  return units
    .flatMap(({ tokens }) => tokens)
    .some(
      (other) =>
        !other.negated && (token.quantity ? unitOf(other) === unitOf(token) : language.contrast(token.key, other.key)),
    );
}

/**
 * Whether an ordinary word comes from an earlier sentence of the same source: after "Send us a talk.", "The deadline is
 * 1 May" supports "the talk deadline is 1 May". The word may be added, but may not replace one of the sentence's own.
 */
function isFromEarlierSentence(
  token: Token,
  tokens: Token[],
  [unit]: EvidenceUnit[],
  { evidence, matcher }: CheckContext,
): boolean {
  if (!unit || unit.key || token.kind !== 'word') return false;
  const isInDraft = (sourceToken: Token): boolean => tokens.some((each) => matcher.close(each, sourceToken));
  const chunks = unit.tokens.filter(isInDraft).map(({ chunk }) => chunk);
  if (
    !withoutEntities(unit.tokens).every((sourceToken) => !chunks.includes(sourceToken.chunk) || isInDraft(sourceToken))
  )
    return false;
  return evidence.units
    .slice(0, evidence.units.indexOf(unit))
    .some(
      (other) =>
        other.sources[0] === unit.sources[0] &&
        other.tokens.some((sourceToken) => !sourceToken.negated && matcher.close(token, sourceToken)),
    );
}

/** Classifies an unmatched token. If it occurs elsewhere in the sources, the draft has mixed up two statements. */
function unsupported(token: Token, { evidence, language, matcher }: CheckContext): Violation {
  if (evidence.units.some((unit) => unit.tokens.some((other) => matcher.same(token, other))))
    return violation(token.kind === 'number' ? 'owner' : 'joined', [token]);
  if (token.kind === 'number' || token.kind === 'day') return violation('number', [token]);
  if (token.word.name) return violation('name', [token]);
  if (language.is('absolutes', token.word) || language.ranks.some((scale) => scale.has(token.key)))
    return violation('strength', [token]);
  return violation('unsupported', [token]);
}

/** Each token must match one in the units and agree with it on negation, or else follow from their context. */
function checkSupport(
  tokens: Token[],
  clause: TokenizedClause,
  units: EvidenceUnit[],
  checkContext: CheckContext,
): Alignment {
  const isDenial = clause.negated;
  const negator = clause.words.find((word) => checkContext.language.is('negators', word))?.start ?? 0;
  const { matcher, language, evidence } = checkContext;
  const sourceTokens = units.flatMap((unit) => unit.tokens);
  const context = units.flatMap((unit) => unit.context);
  const words = units.flatMap(({ clauses }) =>
    clauses.flatMap((each) => (each.negated === isDenial ? each.words : [])),
  );
  const matchesOf = (token: Token): Token[] => {
    const exact = sourceTokens.filter((other) => matcher.same(token, other));
    return exact.length > 0 ? exact : sourceTokens.filter((other) => matcher.close(token, other));
  };
  const repeated = tokens.filter(
    (token) =>
      matchesOf(token).some((other) => !other.inherited && other.negated === token.negated) ||
      spelledOut(token.word, words).length > 0,
  );
  const ruledOut =
    isDenial && repeated.length === 0 ? tokens.filter((token) => isRuledOut(token, units, checkContext)) : [];
  // The allowances below apply only if the units support at least one token of the phrase.
  const isAnchored = repeated.length + ruledOut.length > 0;
  if (isDenial && !isAnchored) return { violations: [violation('negation', tokens)], units };

  // Under "Arrival and departure", the sentence on departure says nothing of arrival.
  const topic = sourceTokens.filter((other) => context.some(({ key }) => key === other.key));
  const keepsTopic = topic.length === 0 || topic.some((other) => tokens.some((token) => matcher.close(token, other)));
  const isInContext = (token: Token): boolean =>
    [...context, ...(ruledOut.length > 0 ? checkContext.questionTokens : [])].some((other) =>
      matcher.close(token, other),
    ) &&
    (keepsTopic || !evidence.units.some((unit) => unit.tokens.some((other) => matcher.same(token, other))));
  const violations = tokens.flatMap((token) => {
    if (repeated.includes(token) || ruledOut.includes(token)) return [];
    const matches = matchesOf(token);
    // A negation does not reach the subject: in "dogs are not allowed", "dogs" may match a token that is not negated.
    const isSubject =
      matches.some(({ inherited, negated }) => inherited && negated === token.negated) ||
      (isDenial && token.word.start < negator);
    if (matches.length > 0) return isAnchored && isSubject ? [] : violation('negation', [token]);
    if (isAnchored && (isInContext(token) || isImplied(token, sourceTokens, language))) return [];
    if (isAnchored && isFromEarlierSentence(token, tokens, units, checkContext)) return [];
    const found = unsupported(token, checkContext);
    // A new word may pass as paraphrase (see `novelty`), but only in a chunk that also has a supported token.
    const mayBeParaphrase =
      found.code === 'unsupported' && [...repeated, ...ruledOut].some(({ chunk }) => chunk === token.chunk);
    return mayBeParaphrase ? { ...found, novelty: matcher.novelty(token, [...sourceTokens, ...context]) } : found;
  });
  const usedUnits = units.filter((unit) =>
    tokens.some((token) => unit.tokens.some((other) => matcher.close(token, other))),
  );
  return { violations, units: usedUnits.length > 0 ? usedUnits : units.slice(0, 1) };
}

function checkPhrase(
  phrase: Token[],
  clause: TokenizedClause,
  sentence: Token[],
  units: EvidenceUnit[],
  checkContext: CheckContext,
): Alignment {
  const tokens = withoutEntities(phrase);
  const order = checkOrder(phrase, clause, units, checkContext);
  if (tokens.length === 0) {
    // "We offer A" has no token but the entity, so only negation can be wrong: the source may say "We do not offer A".
    const isDenied = units.some(({ clauses }) =>
      clauses.some((each) => each.negated && withoutEntities(each.tokens).length === 0),
    );
    return {
      violations: [...(isDenied === clause.negated ? [] : [violation('negation', phrase)]), ...order],
      units: clause.negated ? units : [],
    };
  }
  const support = checkSupport(tokens, clause, units, checkContext);
  return {
    ...support,
    violations: [...support.violations, ...checkBinding(phrase, clause, sentence, units, checkContext), ...order],
  };
}

/** The groups of units that may support one phrase: a single sentence, or all the facts of one entity. */
function candidates(subject: string | undefined, others: string[], { units }: Evidence): EvidenceUnit[][] {
  const concerns = (unit: EvidenceUnit, id: string): boolean =>
    unit.owner?.id === id || unit.tokens.some(({ kind, key }) => kind === 'entity' && key === id);
  const isSiteWide = (unit: EvidenceUnit): boolean => !unit.owner && unit.tokens.every(({ kind }) => kind !== 'entity');
  const fitting = units.filter((unit) => subject === undefined || concerns(unit, subject) || isSiteWide(unit));
  const facts = unique(fitting.map(({ owner }) => owner)).map((owner) =>
    fitting.filter((unit) => unit.key && unit.owner === owner),
  );
  // A bare "Yes." comes last, since the conditions are in the sentence that spells it out.
  const isBare = ({ clauses }: EvidenceUnit): number => Number(clauses.every(({ tokens }) => tokens.length === 0));
  const sentences = fitting.filter((unit) => !unit.key).sort((a, b) => isBare(a) - isBare(b));
  return [...sentences.map((unit) => [unit]), ...facts].filter(
    (group) => group.length > 0 && others.every((id) => group.some((unit) => concerns(unit, id))),
  );
}

/**
 * The alignment with the fewest violations. Ties prefer a specific violation to `joined`, since that makes a better
 * repair prompt, and then a sentence that the draft has already used.
 */
function best(alignments: Alignment[], phrase: Token[], used: EvidenceUnit[]): Alignment {
  const joinedCount = ({ violations }: Alignment): number => violations.filter(({ code }) => code === 'joined').length;
  const isNew = ({ units }: Alignment): number => Number(!units.some((unit) => used.includes(unit)));
  const [fewest] = alignments.toSorted(
    (a, b) =>
      a.violations.length - b.violations.length ||
      joinedCount(a) - joinedCount(b) ||
      isNew(a) - isNew(b) ||
      b.units.length - a.units.length,
  );
  return fewest ?? { violations: [violation('joined', phrase)], units: [] };
}

/** Whether the clause depends on another, as after "if" or "because". A clause after "but" does not. */
function isDependent({ words }: TokenizedClause, language: Language): boolean {
  const [first] = words;
  return (
    language.cues.conditional.test(words) || (language.is('clauseBreaks', first) && !language.is('contrasting', first))
  );
}

/** Aligns sentences in the order in which they are said, since "it" means the subject of the one before. */
export class Aligner {
  private subjects: string[] = [];

  constructor(private readonly checkContext: CheckContext) {}

  align(clauses: TokenizedClause[]): Alignment {
    const { evidence, language } = this.checkContext;
    const sentence = clauses.flatMap(({ tokens }) => tokens);
    const whole: Alignment = { violations: [], units: [] };
    for (const clause of clauses) {
      for (const phrase of phrasesOf(clause, language)) {
        const named = phrase.filter(({ kind }) => kind === 'entity');
        // "A and B cost $5" has two subjects, and the price is checked for each.
        const lead = named.filter((token, at) => phrase[at] === token && token.chunk !== phrase[at - 1]?.chunk);
        if (named.length > 0) this.subjects = (lead.length > 0 ? lead : named.slice(0, 1)).map(({ key }) => key);
        const others = named.map(({ key }) => key).filter((id) => !this.subjects.includes(id));
        for (const subject of this.subjects.length > 0 ? this.subjects : [undefined]) {
          const tried = candidates(subject, others, evidence).map((units) =>
            checkPhrase(phrase, clause, sentence, units, this.checkContext),
          );
          const { violations, units } = best(tried, phrase, whole.units);
          whole.violations.push(...violations);
          whole.units = unique([...whole.units, ...units]);
        }
      }
    }
    // From "Parking is free." and "We open at 9.", a draft may not make "Parking is free because we open at 9."
    const usedSentences = whole.units.filter(({ key }) => !key);
    if (usedSentences.length > 1 && clauses.some((clause) => isDependent(clause, language)))
      whole.violations.push(violation('joined', sentence));
    return whole;
  }
}
