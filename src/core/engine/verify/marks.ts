import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import { readClaims, readClauses, type Clause } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import type { Span } from '../../language/phrases.ts';
import { isMoney, readQuantities, type Quantity } from '../../language/quantities.ts';
import { readDays } from '../../language/schedule.ts';
import { joinedStem, readWords, writeWords, type Word } from '../../language/words.ts';

/** The least thing that a sentence asserts or denies: a word, a number, a day or an entity. */
export interface Mark {
  kind: 'word' | 'number' | 'day' | 'entity';
  /** A stem, a day's number or an entity's id. */
  key: string;
  text: string;
  word: Word;
  negated: boolean;
  quantity?: Quantity;
  /** On a source's bare number: the units that it could be in. */
  units?: string[];
  /** Set on a number that is a limit: "under $50". */
  bound?: 'under' | 'over';
  /** It says what a price is for: the "night" of "£15 a night". */
  rate?: boolean;
  /** Its stem when written as one with the word before or after it. */
  compounds: string[];
  /** Marks share a piece when no comma or conjunction parts them. */
  piece: number;
  /** Taken over from the sentence's subject by a clause that has none of its own. */
  borrowed?: boolean;
}

export interface MarkedClause extends Clause {
  marks: Mark[];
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

function startsPiece(words: Word[], at: number, language: Language): boolean {
  const word = words[at] as Word;
  const opener = words.slice(0, at).findLast((other) => language.is('between', other) || language.is('and', other));
  return (
    /[,;]/.test(word.before) || language.is('or', word) || (language.is('and', word) && !language.is('between', opener))
  );
}

/** "No fee", "without charge" and "free of charge" all become the one word "free". */
function withCostPlain(words: Word[], language: Language): Word[] {
  const spans = language.cues.free
    .find(words)
    .filter(({ from, to }) => to - from > 1 && words.slice(from + 1, to).every(({ before }) => before === ' '));
  const [free] = readWords(language.data.templates.free, language);
  return words.map((word, at) => {
    const span = spans.find(({ from, to }) => from <= at && at < to);
    if (!span || !free) return word;
    if (at === span.to - 1) return { ...word, norm: free.norm, stem: free.stem };
    return at === span.from ? { ...word, norm: '_', stop: true } : word;
  });
}

function isWeighty(word: Word, language: Language): boolean {
  if (word.stop || language.is('clauseBreaks', word) || language.is('between', word)) return false;
  return word.name || language.is('absolutes', word) || !(language.isLight(word.stem) || language.isLinking(word.stem));
}

function marksOf(clause: Clause, named: Map<Word, Entity>, firstPiece: number, { language, index }: Knowledge): Mark[] {
  const { words, negated } = clause;
  const claims = new Map(readClaims(clause, language).map((claim) => [claim.word, claim]));
  const quantities = readQuantities(words, language);
  const days = readDays(words, language);
  const bounds = (['under', 'over'] as const)
    .flatMap((side) => language.bounds[side].find(words).map((span) => ({ ...span, side })))
    .filter(({ to }) => quantities.some(({ from }) => from === to));
  // "Limited to" is a way of saying "only", and is checked as a condition.
  const limits = (language.conditions[0]?.find(words) ?? []).filter(
    ({ from, to }) => to - from > 1 && !quantities.some((each) => each.from === to),
  );
  const within = <Found extends Span>(spans: Found[], at: number): Found | undefined =>
    spans.find(({ from, to }) => from <= at && at < to);

  let piece = firstPiece;
  return words.flatMap((word, at): Mark[] => {
    if (startsPiece(words, at, language)) piece++;
    const base = { word, negated, piece, text: word.text, compounds: [] };
    const entity = named.get(word);
    if (entity) return named.get(words[at - 1] as Word) === entity ? [] : [{ ...base, kind: 'entity', key: entity.id }];

    const [day, quantity, claim] = [within(days, at), within(quantities, at), claims.get(word)];
    const span = day ?? quantity;
    if (span && span.from !== at) return [];
    const text = span ? writeWords(words.slice(span.from, span.to)) : word.text;
    // "Closed on Sunday" denies the day as well as the opening.
    if (day) return day.days.map((number) => ({ ...base, text, kind: 'day', key: String(number) }));
    const bound = bounds.find(({ to }) => to === at)?.side;
    if (quantity) return [{ ...base, text, kind: 'number', key: String(quantity.value), quantity, bound }];
    if (within(bounds, at) || within(limits, at)) return [];
    const [previous, next] = [words[at - 1], words[at + 1]];
    const compounds = [previous && joinedStem(previous, word, language), joinedStem(word, next, language)].flatMap(
      (stem) => stem ?? [],
    );
    // A particle makes another word of it: "check-in", "check-out".
    const withParticle =
      next?.stop && next.before === '-' && words[at + 2]?.before !== '-' && joinedStem(word, next, language);
    const isPer = word.before === ' ' && previous?.before === ' ' && language.is('per', previous);
    const rate = quantities.some(
      (each) => isMoney(each) && each.to === (isPer ? at - 1 : word.before.includes('/') && at),
    );
    if (claim && (rate || isWeighty(word, language)))
      return [{ ...base, kind: 'word', key: withParticle || claim.stem, negated: claim.negated, compounds, rate }];
    // Two slight words can make a telling one: "take-out", "on-site".
    const joined = next && !isWeighty(next, language) ? joinedStem(word, next, language) : undefined;
    const isOneWord = joined !== undefined && (next?.before === '-' || (!word.stop && index.has(joined)));
    return isOneWord ? [{ ...base, kind: 'word', key: joined, text: `${word.text}-${next?.text}` }] : [];
  });
}

/** A sentence as clauses of marks. Only the given entities are known by name; any other name is just words. */
export function readMarks(
  text: string,
  entities: readonly Entity[],
  knowledge: Knowledge,
  { isValue = false } = {},
): MarkedClause[] {
  const { language } = knowledge;
  // A fact's value starts no sentence, so a capital at its start marks a name: "Go".
  const isName = (word: Word, at: number): boolean =>
    word.name || (isValue && at === 0 && !word.stop && /^\p{Lu}/u.test(word.text));
  const typed = withCostPlain(
    readWords(text, language).map((word, at) => ({ ...word, name: isName(word, at) })),
    language,
  );
  const named = new Map<Word, Entity>();
  // A name may hold "and", "no" or a number, none of which means anything there.
  const spans = entitySpans(typed, entities, !isValue, knowledge);
  const words = typed.map((word, at) => {
    const span = spans.find(({ from, to }) => from <= at && at < to);
    if (!span) return word;
    const masked = { ...word, norm: '_', stop: false, before: at === span.from ? word.before : ' ' };
    named.set(masked, span.entity);
    return masked;
  });
  return readClauses(words, language).map((clause, at) => ({
    ...clause,
    marks: marksOf(clause, named, at * words.length, knowledge),
  }));
}

/** The marks that say something of an entity, as against naming it. */
export function telling(marks: readonly Mark[]): Mark[] {
  return marks.filter(({ kind }) => kind !== 'entity');
}
