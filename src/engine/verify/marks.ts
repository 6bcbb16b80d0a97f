import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import { readClaims, readClauses, type Clause } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import type { Span } from '../../language/phrases.ts';
import { readQuantities, type Quantity } from '../../language/quantities.ts';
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

/** Where the words name one of the entities. With several in play, "the project" names the one that is a project. */
function entitySpans(
  words: Word[],
  entities: readonly Entity[],
  { names, language }: Knowledge,
): (Span & { entity: Entity })[] {
  const spans = names.find(words).flatMap(({ from, to, entities: found }) => {
    const entity = entities.find((each) => found.includes(each));
    return entity ? [{ from, to, entity }] : [];
  });
  const ownWords = entities.map((entity) => new Set(readWords(entity.name, language).map(({ stem }) => stem)));
  words.forEach((word, at) => {
    if (word.stop || spans.some(({ from, to }) => from <= at && at < to)) return;
    const isType = ({ type }: Entity): boolean => type !== undefined && names.typeKey(type) === word.stem;
    const [entity, other] = entities.filter(
      (each, index) => isType(each) || (word.name && ownWords[index]?.has(word.stem)),
    );
    if (entity && !other) spans.push({ from: at, to: at + 1, entity });
  });
  return spans;
}

function startsPiece(word: Word, language: Language): boolean {
  return /[,;]/.test(word.before) || language.is('and', word) || language.is('or', word);
}

function marksOf(clause: Clause, named: Map<Word, Entity>, firstPiece: number, language: Language): Mark[] {
  const { words, negated } = clause;
  const claims = new Map(readClaims(clause, language).map((claim) => [claim.word, claim]));
  const quantities = readQuantities(words, language);
  const days = readDays(words, language);
  const within = <Found extends Span>(spans: Found[], at: number): Found | undefined =>
    spans.find(({ from, to }) => from <= at && at < to);

  let piece = firstPiece;
  return words.flatMap((word, at): Mark[] => {
    if (startsPiece(word, language)) piece++;
    const base = { word, negated, piece, text: word.text, compounds: [] };
    const entity = named.get(word);
    if (entity) return named.get(words[at - 1] as Word) === entity ? [] : [{ ...base, kind: 'entity', key: entity.id }];

    const [day, quantity, claim] = [within(days, at), within(quantities, at), claims.get(word)];
    const span = day ?? quantity;
    if (span && span.from !== at) return [];
    const text = span ? writeWords(words.slice(span.from, span.to)) : word.text;
    // "Closed on Sunday" denies the day as well as the opening.
    if (day) return day.days.map((number) => ({ ...base, text, kind: 'day', key: String(number) }));
    if (quantity) return [{ ...base, text, kind: 'number', key: String(quantity.value), quantity }];
    if (!claim || (language.isLight(claim.stem) && !word.name && !language.is('absolutes', word))) return [];
    const previous = words[at - 1];
    const compounds = [previous && joinedStem(previous, word, language), joinedStem(word, words[at + 1], language)];
    return [
      {
        ...base,
        kind: 'word',
        key: claim.stem,
        negated: claim.negated,
        compounds: compounds.flatMap((stem) => stem ?? []),
      },
    ];
  });
}

/** A sentence as clauses of marks. Only the given entities are known by name; any other name is just words. */
export function readMarks(text: string, entities: readonly Entity[], knowledge: Knowledge): MarkedClause[] {
  const { language } = knowledge;
  const typed = readWords(text, language);
  const named = new Map<Word, Entity>();
  // A name may hold "and", "no" or a number, none of which means anything there.
  const spans = entitySpans(typed, entities, knowledge);
  const words = typed.map((word, at) => {
    const span = spans.find(({ from, to }) => from <= at && at < to);
    if (!span) return word;
    const masked = { ...word, norm: '_', stop: false, before: at === span.from ? word.before : ' ' };
    named.set(masked, span.entity);
    return masked;
  });
  return readClauses(words, language).map((clause, at) => ({
    ...clause,
    marks: marksOf(clause, named, at * words.length, language),
  }));
}

/** The marks that say something of an entity, as against naming it. */
export function telling(marks: readonly Mark[]): Mark[] {
  return marks.filter(({ kind }) => kind !== 'entity');
}
