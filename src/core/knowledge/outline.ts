import { Phrases, type Span } from '../language/phrases.ts';
import type { Language } from '../language/language.ts';
import { fold } from '../language/text/text.ts';
import { contentStems, readWords, type Word } from '../language/words.ts';
import type { Card, Facet, OutlineData, OutlineEntry } from './outline-format.ts';
import type { Entity } from './schema.ts';
import type { Source } from './sources.ts';

/** Anything that a visitor can name: an entity, or a part of the site's outline. */
export type Subject = Entity & Partial<OutlineEntry>;

export const isEntity = ({ range }: Subject): boolean => !range;

const EMPTY: OutlineData = { subjects: [], card: { isPerson: false, aliases: [], passages: [], facets: [] } };

/** The site's pages and sections as subjects, and its card. None of it needs a passage's text. */
export class Outline {
  readonly subjects: OutlineEntry[];
  readonly card: Card;
  /** The sources on the owner's own pages. */
  readonly ownSources: Set<Source>;
  /** The sources in the site's blog or news, which may be out of date. */
  readonly posts: Set<Source>;
  /** The words of the card's cues, which typos are corrected to. */
  readonly cueWords: Set<string>;
  private readonly cues: Phrases[];
  private readonly names = new Map<string, OutlineEntry[]>();
  private longestName = 0;

  constructor(
    { subjects, card }: OutlineData = EMPTY,
    private readonly passages: Source[],
    language: Language,
  ) {
    this.subjects = subjects;
    this.card = card;
    this.ownSources = new Set(this.sourcesAt(card.passages));
    const posts = subjects.find(({ id }) => id === this.facet('posts')?.subjects[0])?.members ?? [];
    this.posts = new Set(subjects.flatMap((subject) => (posts.includes(subject.id) ? this.sourcesOf(subject) : [])));
    this.cueWords = new Set(card.facets.flatMap(({ cues }) => fold(cues.join(' ')).split(/\P{L}+/u)));
    this.cues = card.facets.map(({ cues }) => new Phrases(cues));
    for (const subject of subjects) {
      for (const stems of subject.aliases.map((alias) => contentStems(readWords(alias, language)))) {
        this.names.set(stems.join(), [...(this.names.get(stems.join()) ?? []), subject]);
        this.longestName = Math.max(this.longestName, stems.length);
      }
    }
  }

  sourcesAt(numbers: number[]): Source[] {
    return numbers.flatMap((number) => this.passages[number] ?? []);
  }

  sourcesOf({ range = [0, 0] }: Subject): Source[] {
    return this.passages.slice(...range);
  }

  /** What "it" means after an answer from this source: the item that it describes, else its innermost section. */
  subjectOf(source: Source): OutlineEntry | undefined {
    const number = this.passages.indexOf(source);
    const around = this.subjects
      .filter(({ range: [from, to] }) => from <= number && number < to)
      .sort(({ range: a }, { range: b }) => a[1] - a[0] - (b[1] - b[0]));
    return around.find(({ isItem }) => isItem) ?? around[0];
  }

  /** All the sources of the page that a subject is on. */
  pageOf({ range: [from, to] = [0, 0] }: Subject): Source[] {
    const page = this.subjects.find(({ range }) => from < to && range[0] <= from && to <= range[1]);
    return page ? this.sourcesOf(page) : [];
  }

  /** The subjects whose whole names are among the words. Stop words may differ, and a longer name hides a shorter. */
  find(words: readonly Word[]): { subject: OutlineEntry; words: Word[] }[] {
    const content = words.filter(({ stop }) => !stop);
    const found = [];
    for (let from = 0; from < content.length; from++) {
      for (let length = Math.min(this.longestName, content.length - from); length > 0; length--) {
        const named = content.slice(from, from + length);
        const [subject] = this.names.get(contentStems(named).join()) ?? [];
        if (!subject) continue;
        found.push({ subject, words: named });
        from += length - 1;
        break;
      }
    }
    return found;
  }

  facet(name: string): Facet | undefined {
    return this.card.facets.find((facet) => facet.name === name);
  }

  /** The facet whose cues cover most of the words, and the first of several that cover as many. */
  facetIn(words: readonly { norm: string }[]): { facet: Facet; spans: Span[] } | undefined {
    const covered = ({ spans }: { spans: Span[] }): number =>
      words.filter((_, at) => spans.some(({ from, to }) => from <= at && at < to)).length;
    return this.card.facets
      .map((facet, at) => ({ facet, spans: this.cues[at]?.find(words) ?? [] }))
      .filter(covered)
      .sort((a, b) => covered(b) - covered(a))[0];
  }
}
