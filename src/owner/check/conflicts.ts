import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import type { Fault } from '../../core/knowledge/package-error.ts';
import { factId, type Source } from '../../core/knowledge/sources.ts';
import { leadingVerdict, readClauses } from '../../core/language/clauses.ts';
import type { Language } from '../../core/language/language.ts';
import { isMoney, readQuantities } from '../../core/language/quantities.ts';
import { splitSentences } from '../../core/language/sentences.ts';
import { shorten, unique } from '../../core/language/text/text.ts';
import { contentStems, readWords, writeWords } from '../../core/language/words.ts';
import { slug } from '../import/document/text.ts';
import { entityConflicts } from '../import/records/join.ts';
import { groupBy, where, type Places } from './places.ts';

const SHOWN = 90;
/** Fewer words than this can be the same by chance. */
const LEAST_WORDS = 2;

/** Entities of one name that give different values for the same fact. */
export function factConflicts({ entities }: Knowledge, places: Places): Fault[] {
  return groupBy(entities, ({ name }) => slug(name) || name).flatMap(([first, ...others]) =>
    others.flatMap((other) =>
      (first && (first.type ?? other.type) === (other.type ?? first.type) ? entityConflicts(first, other) : []).map(
        ({ key, values }) =>
          places.source(
            factId(other, key),
            `conflicting facts: the ${key} of "${other.name}" is ${values[1]} here, but ${values[0]} at ${where(places.entity(first?.id ?? '', ''))}`,
          ),
      ),
    ),
  );
}

function pricesIn(text: string, language: Language): number[] {
  return readQuantities(readWords(text, language), language)
    .filter(isMoney)
    .map(({ value }) => value);
}

/** A sentence that gives an entity a price that none of its facts has, and says nothing more. */
function priceConflicts(knowledge: Knowledge, places: Places): Fault[] {
  const { language, names, sources } = knowledge;
  return sources
    .filter(({ role }) => role === 'passage')
    .flatMap((source) =>
      splitSentences(source.text, language).flatMap((sentence) => {
        const [price, another] = pricesIn(sentence, language);
        if (price === undefined || another !== undefined) return [];
        const words = readWords(sentence, language);
        const named = unique(
          names
            .find(words)
            .filter(({ share }) => share === 1)
            .flatMap(({ entities }) => entities),
        );
        const entity = named.length > 1 ? undefined : (named[0] ?? source.entity);
        const facts = entity
          ? knowledge
              .sourcesOf(entity)
              .filter(({ fact }) => fact && pricesIn(fact.values.join(', '), language).length > 0)
          : [];
        const [fact] = facts;
        if (
          !entity ||
          !fact ||
          facts.some((each) => pricesIn(each.fact?.values.join(', ') ?? '', language).includes(price))
        )
          return [];
        const known = new Set([
          ...contentStems(readWords([entity.name, entity.type, entity.aliases].join(' '), language)),
          ...language.aspects.price.stems,
        ]);
        const rest = contentStems(words).filter(
          (stem) => /^\p{L}/u.test(stem) && !known.has(stem) && !language.isLight(stem),
        );
        if (rest.length > 1) return [];
        return places.source(
          source.id,
          `conflicting facts: "${shorten(sentence, SHOWN)}", but ${where(places.source(fact.id, ''))} says "${fact.text}"`,
        );
      }),
    );
}

interface Claim {
  source: Source;
  text: string;
  /** What is spoken of, and what is said of it. */
  topic: string;
  value: string;
}

/** Each sentence, apart from its numbers and its negation; and the yes or no that a question gets. */
function claimsOf(source: Source, language: Language): Claim[] {
  const owner = source.entity?.id;
  const claims = splitSentences(source.text, language).flatMap((text): Claim[] => {
    const words = readWords(text, language);
    const stems = contentStems(words.filter((word) => !language.is('negators', word) && /^\p{L}/u.test(word.norm)));
    const numbers = writeWords(words.filter(({ norm }) => /^\d/.test(norm))).match(/[\d.,:]+/g) ?? [];
    const value = [readClauses(words, language).some(({ negated }) => negated), ...numbers].join();
    // Pages say when each was last changed.
    const isDated = /\b\d\d?\b.{1,12}\b(19|20)\d\d\b/.test(text);
    return stems.length < LEAST_WORDS || isDated
      ? []
      : [{ source, text, topic: [owner, numbers.length, ...stems].join(), value }];
  });
  const verdict = source.title?.includes('?') ? leadingVerdict(readWords(source.text, language), language) : undefined;
  return verdict
    ? [...claims, { source, text: source.text, topic: `${owner}?${slug(source.title ?? '')}`, value: verdict }]
    : claims;
}

/** A page's author has its sections in view, and gives each a subject of its own: two hotels, two schedules. */
function areSiblings(a: Source, b: Source): boolean {
  const pageOf = ({ url }: Source): string | undefined => url?.replace(/#.*/, '');
  return a === b || (a.url !== undefined && pageOf(a) === pageOf(b) && a.title !== b.title);
}

/** Passages on one subject that say the same thing with another number, or with and without a "not". */
function sentenceConflicts({ sources, language }: Knowledge, places: Places): Fault[] {
  const claims = sources.filter(({ role }) => role === 'passage').flatMap((source) => claimsOf(source, language));
  const reported = new Set<Source>();
  return groupBy(claims, ({ topic }) => topic).flatMap(([first, ...others]) => {
    const other = others.find(
      ({ source, value }) =>
        !!first && !areSiblings(source, first.source) && value !== first.value && !reported.has(source),
    );
    if (!first || !other) return [];
    reported.add(other.source);
    const cause = `"${shorten(other.text, SHOWN)}" may conflict with "${shorten(first.text, SHOWN)}" at ${where(places.source(first.source.id, ''))}`;
    return places.source(other.source.id, cause);
  });
}

/** What may be a contradiction, or may be two things that are worded alike. */
export function proseConflicts(knowledge: Knowledge, places: Places): Fault[] {
  return [...priceConflicts(knowledge, places), ...sentenceConflicts(knowledge, places)];
}
