import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import { readClaims, readClauses, type Clause } from '../../language/clauses.ts';
import { forDrafts } from '../../language/draft-language.ts';
import type { Language } from '../../language/language.ts';
import type { Span } from '../../language/phrases.ts';
import { comparable, isMoney, readQuantities, sameQuantity, type Quantity } from '../../language/quantities.ts';
import { readDays } from '../../language/schedule.ts';
import { joinedStem, readWords, writeWords, type Word } from '../../language/words.ts';

/**
 * What the verifier compares: a content word, number, day or entity, either asserted or denied. "No dogs on Sunday" has
 * two tokens, "dog" and Sunday, both negated.
 */
export interface Token {
  kind: 'word' | 'number' | 'day' | 'entity';
  /** A stem, a day's number or an entity's id. */
  key: string;
  text: string;
  word: Word;
  /** Its clause is negated. */
  negated: boolean;
  /** The negation is about it: "Sunday" in "dogs may not come on Sunday", and "dogs" in "dogs may not come". */
  denied?: boolean;
  quantity?: Quantity;
  /** On a source's number with no unit: the units of measure that its sentence suggests. */
  units?: string[];
  /** Set on a number that is a limit: "under $50". */
  bound?: 'under' | 'over';
  /** It says what a price is for: the "night" of "£15 a night". */
  rate?: boolean;
  /** Its stem when written as one with the word before or after it. */
  compounds: string[];
  /** Tokens with no comma or conjunction between them share this number: "adults $10, children $3" is two chunks. */
  chunk: number;
  /** Copied from the sentence's subject into a clause that has no subject of its own. */
  inherited?: boolean;
}

export interface TokenizedClause extends Clause {
  tokens: Token[];
}

/** Where the words name one of the entities. In a sentence, "the project" names the one that is a project. */
function entitySpans(
  words: Word[],
  entities: readonly Entity[],
  byType: boolean,
  { names, language }: Knowledge,
): (Span & { entity: Entity })[] {
  const spans = names.find(words).flatMap(({ from, to, entities: found }) => {
    const entity = entities.find((each) => found.includes(each));
    return entity ? [{ from, to, entity }] : [];
  });
  const ownWords = entities.map((entity) => readWords(entity.name, language).map(({ stem }) => stem));
  words.forEach((word, at) => {
    if (word.stop || spans.some(({ from, to }) => from <= at && at < to)) return;
    // "The museum" is the Cable Car Museum.
    const isAfterArticle = words[at - 1]?.stop === true && (words[at + 1]?.stop ?? true);
    const isType = ({ type }: Entity): boolean =>
      byType && words[at - 1]?.stop !== false && type !== undefined && names.typeKey(type) === word.stem;
    const [entity, other] = entities.filter(
      (each, index) =>
        isType(each) ||
        (word.name ? ownWords[index]?.includes(word.stem) : ownWords[index]?.at(-1) === word.stem && isAfterArticle),
    );
    if (entity && !other) spans.push({ from: at, to: at + 1, entity });
  });
  return spans;
}

function startsChunk(words: Word[], at: number, language: Language): boolean {
  const word = words[at] as Word;
  // The "and" of "between 2 and 4" joins the ends of a range, so it starts no chunk.
  const opener = words.slice(0, at).findLast((other) => language.is('between', other) || language.is('and', other));
  return (
    /[,;]/.test(word.before) || language.is('or', word) || (language.is('and', word) && !language.is('between', opener))
  );
}

/** "No fee", "without charge" and "free of charge" all become the one word "free". "Does not cost $50" does not. */
function normaliseFree(words: Word[], language: Language): Word[] {
  const amounts = readQuantities(words, language).map(({ from }) => from);
  const spans = language.cues.free
    .find(words)
    .filter(({ to }) => !amounts.includes(to))
    .filter(({ from, to }) => to - from > 1 && words.slice(from + 1, to).every(({ before }) => before === ' '));
  const [free] = readWords(language.data.templates.free, language);
  return words.map((word, at) => {
    const span = spans.find(({ from, to }) => from <= at && at < to);
    if (!span || !free) return word;
    if (at === span.to - 1) return { ...word, norm: free.norm, stem: free.stem };
    return at === span.from ? { ...word, norm: '_', stop: true } : word;
  });
}

/** False for grammar and for general or linking words, which a draft may add or drop freely. */
function isContentWord(word: Word, language: Language): boolean {
  if (word.stop || language.is('clauseBreaks', word) || language.is('between', word)) return false;
  return (
    word.name ||
    forDrafts(language).is('absolutes', word) ||
    !(language.isLight(word.stem) || language.isLinking(word.stem))
  );
}

function tokensOf(clause: Clause, named: Map<Word, Entity>, firstChunk: number, language: Language): Token[] {
  const { words, negated } = clause;
  const claims = new Map(readClaims(clause, language).map((claim) => [claim.word, claim]));
  const quantities = readQuantities(words, language);
  const days = readDays(words, language);
  const bounds = (['under', 'over'] as const)
    .flatMap((side) => language.bounds[side].find(words).map((span) => ({ ...span, side })))
    .filter(({ to }) => quantities.some(({ from }) => from === to));
  // "Limited to" is a way of saying "only", and is checked as a condition.
  const limits = (forDrafts(language).conditions[0]?.find(words) ?? []).filter(
    ({ from, to }) => to - from > 1 && !quantities.some((each) => each.from === to),
  );
  const within = <Found extends Span>(spans: Found[], at: number): Found | undefined =>
    spans.find(({ from, to }) => from <= at && at < to);

  let chunk = firstChunk;
  return words.flatMap((word, at): Token[] => {
    if (startsChunk(words, at, language)) chunk++;
    const base = { word, negated, chunk, text: word.text, compounds: [] };
    const entity = named.get(word);
    if (entity) return named.get(words[at - 1] as Word) === entity ? [] : [{ ...base, kind: 'entity', key: entity.id }];

    const day = within(days, at);
    const quantity = within(quantities, at);
    const claim = claims.get(word);
    const span = day ?? quantity;
    if (span && span.from !== at) return [];
    const text = span ? writeWords(words.slice(span.from, span.to)) : word.text;
    // "Closed on Sunday" denies the day as well as the opening.
    if (day) return day.days.map((number) => ({ ...base, text, kind: 'day', key: String(number) }));
    const bound = bounds.find(({ to }) => to === at)?.side;
    if (quantity) return [{ ...base, text, kind: 'number', key: String(quantity.value), quantity, bound }];
    if (within(bounds, at) || within(limits, at)) return [];
    const previous = words[at - 1];
    const next = words[at + 1];
    const compounds = [previous && joinedStem(previous, word, language), joinedStem(word, next, language)].flatMap(
      (stem) => stem ?? [],
    );
    // A hyphenated particle changes the meaning: "check-in" must not match "check-out".
    const withParticle =
      next?.stop && next.before === '-' && words[at + 2]?.before !== '-' && joinedStem(word, next, language);
    const isPer = word.before === ' ' && previous?.before === ' ' && forDrafts(language).is('per', previous);
    const rate = quantities.some(
      (each) => isMoney(each) && each.to === (isPer ? at - 1 : word.before.includes('/') && at),
    );
    if (claim && (rate || isContentWord(word, language)))
      return [{ ...base, kind: 'word', key: withParticle || claim.stem, negated: claim.negated, compounds, rate }];
    // Two words with no content alone can form a compound that has some: "take-out", "on-site".
    const joined = next && !isContentWord(next, language) ? joinedStem(word, next, language) : undefined;
    return joined && next?.before === '-'
      ? [{ ...base, kind: 'word', key: joined, text: `${word.text}-${next.text}` }]
      : [];
  });
}

function withDenials(tokens: Token[], { words }: Clause, language: Language): Token[] {
  const negator = words.find((word) => language.is('negators', word))?.start ?? 0;
  const predicate = withoutEntities(tokens).filter(({ word }) => word.start >= negator);
  return tokens.map((token) => ({
    ...token,
    denied: token.negated && (predicate.length === 0 || token.word.start >= negator),
  }));
}

/** Splits a sentence into clauses of tokens. Only names of `entities` become entity tokens; others stay words. */
export function readTokens(
  text: string,
  entities: readonly Entity[],
  knowledge: Knowledge,
  { isValue = false } = {},
): TokenizedClause[] {
  const { language } = knowledge;
  // A fact's value starts no sentence, so a capital at its start marks a name: "Go".
  const isName = (word: Word, at: number): boolean =>
    word.name || (isValue && at === 0 && !word.stop && /^\p{Lu}/u.test(word.text));
  const normalised = normaliseFree(
    readWords(text, language).map((word, at) => ({ ...word, name: isName(word, at) })),
    language,
  );
  const named = new Map<Word, Entity>();
  // Names are masked, so that an "and", a "no" or a number inside one is not read as grammar or as a quantity.
  const spans = entitySpans(normalised, entities, !isValue, knowledge);
  const words = normalised.map((word, at) => {
    const span = spans.find(({ from, to }) => from <= at && at < to);
    if (!span) return word;
    const masked = { ...word, norm: '_', stop: false, before: at === span.from ? word.before : ' ' };
    named.set(masked, span.entity);
    return masked;
  });
  return readClauses(words, language).map((clause, at) => ({
    ...clause,
    tokens: withDenials(tokensOf(clause, named, at * words.length, language), clause, language),
  }));
}

/** What a number measures. Hours and minutes are one measure. */
export function measureOf({ quantity }: Token): string | undefined {
  return quantity && comparable(quantity).unit;
}

export function withoutEntities(tokens: readonly Token[]): Token[] {
  return tokens.filter(({ kind }) => kind !== 'entity');
}

/** Whether a source's token says what a draft's does: the same quantity or stem, a synonym, or a narrower word. */
export function matches(draft: Token, source: Token, language: Language): boolean {
  if (draft.kind !== source.kind) return false;
  if (draft.quantity && source.quantity) {
    // A draft may give a bare number a unit only if the source suggests it: "30 minutes" from "30 to 45 minutes".
    const { unit } = draft.quantity;
    const isUnitAdded = unit && !source.quantity.unit && !source.units?.includes(unit);
    const isBoundFlipped = draft.bound && source.bound && draft.bound !== source.bound;
    return sameQuantity(draft.quantity, source.quantity) && !isUnitAdded && !isBoundFlipped;
  }
  if (draft.key === source.key) return true;
  if (draft.kind !== 'word') return false;
  // "We take Visa" supports "we take cards". Negation reverses that: "no cards" supports "no Visa".
  const [narrow, broad] = draft.negated ? [draft, source] : [source, draft];
  return (
    draft.compounds.includes(source.key) ||
    source.compounds.includes(draft.key) ||
    forDrafts(language).derived(draft.key, source.key) ||
    language.synonyms(source.key).includes(draft.key) ||
    language.kinds(narrow.key).includes(broad.key)
  );
}
