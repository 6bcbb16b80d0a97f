/** Checks that a draft claims no more than its source, by adding a word such as "only" or by dropping a limit. */
import { forDrafts } from '../../language/draft-language.ts';
import type { Phrases } from '../../language/phrases.ts';
import { readWords, writeWords, type Word } from '../../language/words.ts';
import type { EvidenceUnit } from './evidence.ts';
import { isIn, tokensIn, type Grounds, type Phrase } from './support.ts';
import { matches, withoutEntities, type Token, type TokenizedClause } from './tokens.ts';
import { doubt, fault, liberty, type Violation } from './violation.ts';

function cued(cues: Phrases | undefined, words: Word[]): Word[] {
  return cues?.find(words).flatMap(({ from, to }) => words.slice(from, to)) ?? [];
}

/** The clause's words of one kind, such as "free" and "no charge", if the units have none of that kind. */
function addedTo(units: EvidenceUnit[], clause: TokenizedClause, kind: (Phrases | undefined)[]): Word[] {
  const source = units.flatMap(({ clauses, tokens, context, headings }) => [
    ...clauses.map(({ words }) => words),
    ...headings,
    [...context, ...tokens].map(({ word }) => word),
  ]);
  const claimed = kind.flatMap((cues) => cued(cues, clause.words));
  const isInSource =
    source.some((words) => kind.some((cues) => cues?.test(words))) ||
    claimed.every(({ stem }) => source.flat().some((word) => word.stem === stem));
  return isInSource ? [] : claimed;
}

/** "Only", "free", "used to", "cheaper" and "must" each add a claim, so the source needs a word of the same kind. */
export function checkAdded(clause: TokenizedClause, units: EvidenceUnit[], grounds: Grounds): Violation[] {
  const { cues, extremes } = grounds.language;
  const drafts = forDrafts(grounds.language);
  const section = grounds.units.filter(({ sources }) => units.some((unit) => unit.sources[0] === sources[0]));
  const ranks = ['lowest', 'highest'].map((end) => extremes.flatMap((each) => (each.end === end ? each.cues : [])));
  const ranksEntity = clause.tokens.some(({ kind }) => kind === 'entity');
  const isComplete = units.some(({ sources }) => sources.some(({ fact }) => fact?.complete));
  const grave = [[cues.unreal], clause.negated ? [] : [cues.free], ...(ranksEntity ? ranks : [])];
  // "No fee" is read as "free", which leaves no negation for a "fee" to contradict.
  const isFree = (some: TokenizedClause[]): boolean => some.some(({ words }) => cues.free.test(words));
  const sourceClauses = units.flatMap(({ clauses }) => clauses);
  const isPaid =
    !clause.negated && !isFree([clause]) && sourceClauses.length > 0 && sourceClauses.every((each) => isFree([each]));
  return [
    fault('negation', isPaid ? cued(drafts.cues.paid, clause.words) : []),
    // A clause may sum up several sentences, so a word from elsewhere in its section is only in doubt.
    ...grave.map((kind) =>
      (addedTo(section, clause, kind).length > 0 ? fault : doubt)('strength', addedTo(units, clause, kind)),
    ),
    doubt('strength', isComplete ? [] : addedTo(units, clause, [drafts.conditions[0]])),
    liberty('strength', clause.negated ? [] : addedTo(units, clause, [cues.necessity])),
  ].filter(({ words }) => words.length > 0);
}

/** "Smoking is allowed" says too much where one sentence allows it outside and the next forbids it indoors. */
export function checkScope(clause: TokenizedClause, units: EvidenceUnit[], grounds: Grounds): Violation[] {
  const { language } = grounds;
  const content = withoutEntities(clause.tokens);
  const contradicts = (unit: EvidenceUnit): boolean =>
    !units.includes(unit) &&
    units.some(({ sources }) => sources[0] === unit.sources[0]) &&
    content.every((token) =>
      isIn(
        token,
        unit.tokens.filter(({ negated }) => negated !== token.negated),
        language,
      ),
    );
  const omitted = withoutEntities(tokensIn(units)).filter((token) => !isIn(token, content, language));
  return content.length > 0 && omitted.length > 0 && grounds.units.some(contradicts)
    ? [doubt('condition', omitted)]
    : [];
}

/**
 * A denial keeps what it denies: "a tie is not required" does not support "a tie is not allowed", nor "nothing is
 * listed for Rust" "she does not know Rust".
 */
export function checkDenial({ clause, tokens, units }: Phrase, { language }: Grounds): Violation[] {
  const denials = units
    .flatMap(({ clauses }) => clauses)
    .filter((each) => each.negated && tokens.some((token) => isIn(token, withoutEntities(each.tokens), language)));
  return [language.cues.necessity, forDrafts(language).cues.ignorance].flatMap((cues) => {
    const isDropped = clause.negated && !cues.test(clause.words) && denials.every(({ words }) => cues.test(words));
    return isDropped && denials[0] ? fault('condition', cued(cues, denials[0].words)) : [];
  });
}

/** The limits of a sentence that the draft uses and leaves out: "if you ask", "on weekdays", "under 5", "a night". */
export function checkLimits(unit: EvidenceUnit, draft: TokenizedClause[], { language }: Grounds): Violation[] {
  const words = draft.flatMap((clause) => clause.words);
  const tokens = draft.flatMap((clause) => clause.tokens);
  const isKept = (token: Token): boolean => !token.inherited && tokens.some((own) => matches(own, token, language));
  const hasDay = tokens.some(({ kind }) => kind === 'day');
  const restricts = ({ kind, key, bound, rate }: Token): boolean =>
    kind === 'day'
      ? !hasDay
      : !!bound ||
        !!rate ||
        forDrafts(language).hasRivals(key) ||
        forDrafts(language).ranks.some((scale) => scale.get(key) === 0);
  const dropped = unit.clauses.flatMap((clause) => {
    const own = withoutEntities(clause.tokens);
    // What limits a value that the draft leaves out may be left out with it.
    const values = unit.tokens.filter(({ quantity }) => quantity);
    const isForOther = (chunk: number): boolean =>
      values.some(isKept) &&
      values.some((each) => each.chunk === chunk) &&
      !values.some((each) => each.chunk === chunk && isKept(each));
    const chunks = own.filter(isKept).flatMap(({ chunk }) => (isForOther(chunk) ? [] : chunk));
    const [condition] = language.cues.conditional.find(clause.words);
    const from = clause.excluding ? 0 : (condition?.from ?? Infinity);
    const conditional = own.filter(({ word }) => clause.words.indexOf(word) >= from);
    const isWanted = chunks.length > 0 || forDrafts(language).is('contrasting', clause.words[0]);
    return [
      ...(conditional.length > 0 && !conditional.some(isKept) ? [{ text: writeWords(clause.words.slice(from)) }] : []),
      ...own.filter((token) => chunks.includes(token.chunk) && restricts(token) && !isKept(token)),
      ...forDrafts(language).conditions.flatMap((cues) =>
        isWanted && !cues.test(words) ? cued(cues, clause.words) : [],
      ),
    ];
  });
  const [only] = forDrafts(language).conditions;
  const headings = only?.test(words) ? [] : unit.headings.flatMap((heading) => cued(only, heading));
  return dropped.length + headings.length > 0 ? [liberty('condition', [...dropped, ...headings])] : [];
}

/** The unused sentences that limit a used one, by following it with "but", "however", "unless" or "except". */
export function limitingSentences(used: EvidenceUnit[], { units, language }: Grounds): EvidenceUnit[] {
  return units.filter((unit, at) => {
    const before = units[at - 1];
    const [first] = readWords(unit.text, language);
    const limits = forDrafts(language).is('contrasting', first) || language.is('excluders', first);
    return limits && !used.includes(unit) && before && used.includes(before) && before.sources[0] === unit.sources[0];
  });
}
