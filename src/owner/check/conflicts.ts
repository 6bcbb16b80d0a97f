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
import { groupBy, fileAndLine, type Places } from './places.ts';

const MAX_QUOTED_LENGTH = 90;
/** Sentences with fewer content words than this can match by chance, so they are not compared. */
const MIN_WORDS = 2;

/** Finds entities that share a name but give different values for the same fact. */
export function factConflicts({ entities }: Knowledge, places: Places): Fault[] {
  return groupBy(entities, ({ name }) => slug(name) || name).flatMap(([first, ...others]) =>
    others.flatMap((other) =>
      (first && (first.type ?? other.type) === (other.type ?? first.type) ? entityConflicts(first, other) : []).map(
        ({ key, values }) =>
          places.source(
            factId(other, key),
            `conflicting facts: the ${key} of "${other.name}" is ${values[1]} here, but ${values[0]} at ${fileAndLine(places.entity(first?.id ?? '', ''))}`,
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

/**
 * Finds prose that contradicts a price fact: "An alignment costs $99" where the fact says $89. A sentence with two or
 * more other content words is skipped, since it may price something else.
 */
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
          `conflicting facts: "${shorten(sentence, MAX_QUOTED_LENGTH)}", but ${fileAndLine(places.source(fact.id, ''))} says "${fact.text}"`,
        );
      }),
    );
}

interface Claim {
  source: Source;
  text: string;
  /**
   * Two claims conflict if they have the same `topic` (entity and words) but another `value` (negation and numbers).
   */
  topic: string;
  value: string;
}

/** One claim for each sentence, and one more if the passage answers the question in its title with yes or no. */
function claimsOf(source: Source, language: Language): Claim[] {
  const owner = source.entity?.id;
  const claims = splitSentences(source.text, language).flatMap((text): Claim[] => {
    const words = readWords(text, language);
    const stems = contentStems(words.filter((word) => !language.is('negators', word) && /^\p{L}/u.test(word.norm)));
    const numbers = writeWords(words.filter(({ norm }) => /^\d/.test(norm))).match(/[\d.,:]+/g) ?? [];
    const value = [readClauses(words, language).some(({ negated }) => negated), ...numbers].join();
    // Sentences with a date are skipped: "Last updated 3 May 2024" differs from page to page, and is no conflict.
    const isDated = /\b\d\d?\b.{1,12}\b(19|20)\d\d\b/.test(text);
    return stems.length < MIN_WORDS || isDated
      ? []
      : [{ source, text, topic: [owner, numbers.length, ...stems].join(), value }];
  });
  const verdict = source.title?.includes('?') ? leadingVerdict(readWords(source.text, language), language) : undefined;
  return verdict
    ? [...claims, { source, text: source.text, topic: `${owner}?${slug(source.title ?? '')}`, value: verdict }]
    : claims;
}

/**
 * Whether two sources are the same, or different sections of one page. Such sections usually describe different things
 * (two hotels, two schedules), so they are not compared.
 */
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
    const cause = `"${shorten(other.text, MAX_QUOTED_LENGTH)}" may conflict with "${shorten(first.text, MAX_QUOTED_LENGTH)}" at ${fileAndLine(places.source(first.source.id, ''))}`;
    return places.source(other.source.id, cause);
  });
}

/** Possible contradictions in prose. They are only warnings, since two different things may be worded alike. */
export function proseConflicts(knowledge: Knowledge, places: Places): Fault[] {
  return [...priceConflicts(knowledge, places), ...sentenceConflicts(knowledge, places)];
}
