const K1 = 1.2;
const B = 0.75;

export interface IndexData {
  /** Each document's length in terms. */
  lengths: number[];
  terms: string[];
  /** For each term, pairs of the gap from the previous document and the term's count there. */
  postings: number[][];
}

/** An index's term dictionary. A sharded one knows only the terms that have been loaded. */
export interface Terms {
  postings(term: string): number[] | undefined;
  /** The term's document frequency. */
  count(term: string): number;
  /** Whether any document has the term. Never fetches, so it is reliable only for terms from text that is loaded. */
  occurs(term: string): boolean;
}

export function buildIndex(documents: Iterable<string[]>): IndexData {
  const lists = new Map<string, { postings: number[]; last: number }>();
  const lengths: number[] = [];
  for (const terms of documents) {
    const document = lengths.push(terms.length) - 1;
    for (const term of terms) {
      const list = lists.get(term);
      if (!list) lists.set(term, { postings: [document, 1], last: document });
      else if (list.last === document) list.postings.push((list.postings.pop() ?? 0) + 1);
      else {
        list.postings.push(document - list.last, 1);
        list.last = document;
      }
    }
  }
  return { lengths, terms: [...lists.keys()], postings: [...lists.values()].map(({ postings }) => postings) };
}

function termsIn({ terms, postings }: IndexData): Terms {
  const lists = new Map(terms.map((term, at) => [term, postings[at] ?? []]));
  return {
    postings: (term) => lists.get(term),
    count: (term) => (lists.get(term)?.length ?? 0) / 2,
    occurs: (term) => lists.has(term),
  };
}

/** Binary search: the first position in an ascending list whose number is at least `value`. */
function lowerBound(sorted: Uint32Array, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Bm25 {
  readonly terms: Terms;
  /** The decoded document numbers of each term that has been looked up. */
  private readonly documentsByTerm = new Map<string, Uint32Array>();
  private readonly lengths: number[];
  private readonly meanLength: number;

  constructor(data: IndexData, terms = termsIn(data)) {
    const { lengths } = data;
    this.terms = terms;
    this.lengths = lengths;
    this.meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
  }

  has(term: string): boolean {
    return this.terms.count(term) > 0;
  }

  /** Highest for a term that no document holds. */
  idf(term: string): number {
    return this.idfOf(term ? this.terms.count(term) : 0);
  }

  /** The idf of a term that one document holds. */
  get singletonIdf(): number {
    return this.idfOf(1);
  }

  private idfOf(documentFrequency: number): number {
    return Math.log(1 + (this.lengths.length - documentFrequency + 0.5) / (documentFrequency + 0.5));
  }

  /**
   * Calls back with each document that has the term, and its saturated term frequency (BM25's factor on the idf).
   * `among` restricts this to the given documents, which are found by binary search.
   */
  visit(term: string, callback: (document: number, saturation: number) => void, among?: readonly number[]): void {
    const postings = this.terms.postings(term);
    if (!postings) return;
    const documents = this.documentsWith(term, postings);
    const report = (document: number, at: number): void => {
      const count = postings[2 * at + 1] ?? 0;
      const length = (this.lengths[document] ?? 0) / this.meanLength;
      callback(document, (count * (K1 + 1)) / (count + K1 * (1 - B + B * length)));
    };
    if (!among) return documents.forEach(report);
    for (const document of among) {
      const at = lowerBound(documents, document);
      if (documents[at] === document) report(document, at);
    }
  }

  private documentsWith(term: string, postings: number[]): Uint32Array {
    let documents = this.documentsByTerm.get(term);
    if (!documents) {
      let document = 0;
      documents = new Uint32Array(postings.length / 2).map((_, at) => (document += postings[2 * at] ?? 0));
      this.documentsByTerm.set(term, documents);
    }
    return documents;
  }
}
