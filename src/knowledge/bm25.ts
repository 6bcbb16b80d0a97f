const K1 = 1.2;
const B = 0.75;

export interface IndexData {
  /** Each document's length in terms. */
  lengths: number[];
  terms: string[];
  /** For each term, pairs of the gap from the previous document and the term's count there. */
  postings: number[][];
}

export function buildIndex(documents: string[][]): IndexData {
  const counts = new Map<string, Map<number, number>>();
  documents.forEach((terms, document) => {
    for (const term of terms) {
      const byDocument = counts.get(term) ?? new Map<number, number>();
      counts.set(term, byDocument.set(document, (byDocument.get(document) ?? 0) + 1));
    }
  });
  const postings = [...counts.values()].map((byDocument) =>
    [...byDocument].flatMap(([document, count], at, all) => [document - (all[at - 1]?.[0] ?? 0), count]),
  );
  return { lengths: documents.map((terms) => terms.length), terms: [...counts.keys()], postings };
}

export class Bm25 {
  private readonly postings: Map<string, number[]>;
  private readonly lengths: number[];
  private readonly meanLength: number;

  constructor({ lengths, terms, postings }: IndexData) {
    this.postings = new Map(terms.map((term, at) => [term, postings[at] ?? []]));
    this.lengths = lengths;
    this.meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
  }

  has(term: string): boolean {
    return this.postings.has(term);
  }

  /** Highest for a term that no document holds. */
  idf(term: string): number {
    const holders = (this.postings.get(term)?.length ?? 0) / 2;
    return Math.log(1 + (this.lengths.length - holders + 0.5) / (holders + 0.5));
  }

  /** Calls back with each document that holds the term, and the factor by which BM25 multiplies its idf there. */
  visit(term: string, callback: (document: number, saturation: number) => void): void {
    const postings = this.postings.get(term) ?? [];
    for (let at = 0, document = 0; at < postings.length; at += 2) {
      document += postings[at] ?? 0;
      const count = postings[at + 1] ?? 0;
      const length = (this.lengths[document] ?? 0) / this.meanLength;
      callback(document, (count * (K1 + 1)) / (count + K1 * (1 - B + B * length)));
    }
  }
}
