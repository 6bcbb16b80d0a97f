import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import type { Unit } from '../../knowledge/units.ts';
import type { Vectors } from '../../knowledge/vectors.ts';
import { unique } from '../../language/text/text.ts';
import type { Encoder } from '../types/runtime.ts';
import type { Query, Term } from './query.ts';
import { closeness, focusSignals, wordSignals, type CandidateSignals, type Focus } from './signals.ts';
import { scoreOf, type Retrieval } from './weights.ts';

export interface DenseIndex {
  encoder: Encoder;
  vectors: Vectors;
  /** The vectors of the package's texts that are encoded on demand. */
  known?: Map<string, Float32Array>;
}

export interface Candidate {
  unit: Unit;
  source: Source;
  /** The terms that it was found by. */
  terms: Term[];
  signals: CandidateSignals;
  /** The ranking score, on a log scale: a lead of 1 makes a candidate e times as likely as another. */
  score: number;
  /** The question's cosine with each of the unit's segments. Empty without the encoder. */
  segmentCosines: number[];
}

/** Only this many of the best by BM25, and by cosine, get all their features computed, which needs their text. */
const SHORTLIST = 30;
const FAVOURED = 4;
/** The usual constant of reciprocal rank fusion. It keeps one first place from outweighing several good ranks. */
const RRF_K = 60;
/** The query vector is the whole question's embedding plus this much of its keywords' embedding. */
const KEYWORD_WEIGHT = 0.6;

function best(scores: Map<number, number>, count = SHORTLIST): number[] {
  return [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, count)
    .map(([unit]) => unit);
}

export const byScore = (a: Candidate, b: Candidate): number => b.score - a.score;

/** The first stage: BM25 and, once it has loaded, the encoder. */
export class Retriever {
  readonly ranker: Retrieval;
  private readonly vectors = new Map<string, Float32Array | undefined>();

  constructor(
    private readonly knowledge: Knowledge,
    private readonly denseIndex?: DenseIndex,
  ) {
    this.ranker = denseIndex ? 'encoder' : 'words';
  }

  /** Candidates, best first, from these sources or else from all. */
  async find(query: Query, focus: Focus, among?: Source[]): Promise<Candidate[]> {
    const { knowledge, denseIndex } = this;
    const scope = among?.flatMap((source) => knowledge.unitsOf(source));
    if (query.terms.length === 0 || scope?.length === 0) return [];
    const unitAt = (number: number): Unit => knowledge.units[number] as Unit;
    await knowledge.contents.load({ postings: query.terms.flatMap(({ forms }) => [...forms.keys()]) });
    const bm25 = this.bm25(query, scope);
    const vector = await this.encode(query);
    const cosinesOf = (number: number): number[] => (vector && denseIndex?.vectors.cosines(number, vector)) ?? [];
    const encoded = vector ? (scope ?? [...knowledge.units.keys()]) : [];
    const cosines = new Map(encoded.map((number) => [number, closeness(cosinesOf(number), unitAt(number).source)]));

    // A subject's best units are candidates even if others elsewhere have more of the words.
    const inFocus = [...focus.named, ...focus.facet, ...focus.topic].flatMap((source) => knowledge.unitsOf(source));
    const favoured = [bm25, cosines].flatMap((scores) =>
      best(
        new Map(inFocus.flatMap((number) => (scores.has(number) ? [[number, scores.get(number) ?? 0]] : []))),
        FAVOURED,
      ),
    );
    const shortlist = unique([...best(bm25), ...best(cosines), ...favoured]);
    await knowledge.load(shortlist.map((number) => unitAt(number).source));
    return shortlist
      .map((number) => {
        const unit = unitAt(number);
        const words = wordSignals(unit, query.terms, knowledge);
        const signals = {
          ...words,
          ...focusSignals(unit, query, focus, knowledge),
          bm25: bm25.get(number) ?? 0,
          cosine: cosines.get(number),
        };
        const segmentCosines = cosinesOf(number).slice(-knowledge.termsOfUnit(unit).body.length);
        return {
          unit,
          source: unit.source,
          terms: query.terms,
          signals,
          score: scoreOf(signals, this.ranker),
          segmentCosines,
        };
      })
      .sort(byScore);
  }

  /** The cosine of a text with each of the others; none without the encoder. */
  async cosines(text: string, others: string[]): Promise<number[]> {
    if (!this.denseIndex || others.length === 0) return [];
    const { encoder } = this.denseIndex;
    const known = (this.denseIndex.known ??= new Map<string, Float32Array>());
    const vectorOf = async (each: string): Promise<Float32Array> =>
      known.get(each) ?? (await encoder.encode([each]))[0] ?? new Float32Array();
    const own = await vectorOf(text);
    for (const other of others) known.set(other, await vectorOf(other));
    return others.map((other) => known.get(other)?.reduce((sum, value, at) => sum + value * (own[at] ?? 0), 0) ?? 0);
  }

  /** Mixes in the keywords' embedding, so that the topic counts for more than the phrasing. */
  private async encode({ text, keywords }: Query): Promise<Float32Array | undefined> {
    if (this.denseIndex && !this.vectors.has(text)) {
      const [whole, core = whole] = await this.denseIndex.encoder.encode(
        keywords && keywords !== text ? [text, keywords] : [text],
      );
      const sum = whole?.map((value, at) => value + KEYWORD_WEIGHT * (core?.[at] ?? 0));
      const length = Math.hypot(...(sum ?? []));
      this.vectors.set(
        text,
        sum?.map((value) => value / length),
      );
    }
    return this.vectors.get(text);
  }

  private bm25({ terms }: Query, among?: number[]): Map<number, number> {
    const total = terms.reduce((sum, term) => sum + term.weight, 0);
    const scores = new Map<number, number>();
    for (const { forms, weight } of terms) {
      const saturations = new Map<number, number>();
      for (const [form, fit] of forms) {
        const keepBest = (unit: number, saturation: number): void =>
          void saturations.set(unit, Math.max(saturations.get(unit) ?? 0, saturation * fit));
        this.knowledge.index.visit(form, keepBest, among);
      }
      for (const [unit, saturation] of saturations)
        scores.set(unit, (scores.get(unit) ?? 0) + (saturation * weight) / total);
    }
    return scores;
  }
}

/** Reciprocal rank fusion: the first list's candidates, ordered by their ranks in all the lists. */
export function fuse(views: [Candidate[], ...Candidate[][]]): Candidate[] {
  const fused = new Map<Unit, number>();
  for (const view of views)
    view.forEach(({ unit }, place) => fused.set(unit, (fused.get(unit) ?? 0) + 1 / (RRF_K + place + 1)));
  return views[0].toSorted((a, b) => (fused.get(b.unit) ?? 0) - (fused.get(a.unit) ?? 0));
}
