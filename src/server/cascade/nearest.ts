import { Bm25, buildIndex } from '../../core/knowledge/bm25.ts';
import { fold, unique } from '../../core/language/text/text.ts';

/** Terms below this IDF are in nearly every text, so they are slow to score and barely change the ranking. */
const MIN_IDF = 0.1;
const MIN_ITEMS_FOR_IDF = 20;

const termsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** A BM25 index over the `most` newest items. */
export class Nearest<Item> {
  private entries: { item: Item; terms: string[] }[] = [];
  private index?: Bm25;

  constructor(private readonly most: number) {}

  add(item: Item, text: string): void {
    this.entries = [...this.entries, { item, terms: termsOf(text) }].slice(-this.most);
    this.index = undefined;
  }

  /** The nearest first. */
  find(text: string, count: number): Item[] {
    const { entries } = this;
    const index = (this.index ??= new Bm25(buildIndex(entries.map(({ terms }) => terms))));
    const scores = new Map<number, number>();
    for (const term of unique(termsOf(text))) {
      const idf = index.idf(term);
      if (idf >= MIN_IDF || entries.length < MIN_ITEMS_FOR_IDF)
        index.visit(term, (at, saturation) => scores.set(at, (scores.get(at) ?? 0) + idf * saturation));
    }
    return [...scores]
      .sort((a, b) => b[1] - a[1])
      .slice(0, count)
      .flatMap(([at]) => entries[at]?.item ?? []);
  }
}
