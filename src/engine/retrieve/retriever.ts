import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import type { Vectors } from '../../knowledge/vectors.ts';
import type { Encoder } from '../runtime.ts';
import type { Query } from './query.ts';
import { closeness, crowding, score, type Hit } from './score.ts';
import { TUNING } from './tuning.ts';

export interface Semantics {
  encoder: Encoder;
  vectors: Vectors;
}

/** Only so many of the best by BM25, and by cosine, are scored in full. */
const SHORTLIST = 30;
const RRF_K = 60;

function best<Item>(scores: Map<Item, number>): Item[] {
  return [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, SHORTLIST)
    .map(([item]) => item);
}

export class Retriever {
  constructor(
    private readonly knowledge: Knowledge,
    private readonly semantics?: Semantics,
  ) {}

  /** Best first. With entities: among their sources and the site's. With none: among all. */
  async search(query: Query, entities: readonly Entity[]): Promise<Hit[]> {
    const { knowledge, semantics } = this;
    const persona = knowledge.entitiesOf([knowledge.settings.persona.subject ?? '']);
    const owners = new Set([...entities, ...persona, undefined]);
    const scope = entities.length > 0 ? [...owners].flatMap((owner) => knowledge.sourcesOf(owner)) : knowledge.sources;
    const numbers =
      entities.length > 0 ? scope.map((source) => knowledge.numberOf(source)).sort((a, b) => a - b) : undefined;
    const bm25 = this.bm25(query, numbers);

    const vector = await this.encode(query);
    const cosines = (source: Source): number[] | undefined =>
      vector && semantics?.vectors.cosines(knowledge.numberOf(source), vector);
    const closest = vector
      ? best(new Map(scope.map((source) => [source, closeness(cosines(source) ?? [], source)])))
      : [];

    const passages = entities.length > 0 ? scope.filter(({ fact }) => !fact).length : knowledge.passageCount;
    const raised = crowding(passages, query.terms, vector !== undefined);
    return [...new Set([...best(bm25), ...closest])]
      .map((source) => {
        const own = source.entity && entities.includes(source.entity) ? TUNING.ownSource : 0;
        const hit = score(source, query.terms, bm25.get(source) ?? 0, cosines(source), knowledge);
        const isCrowded = !source.fact && !source.phrasings?.length;
        return { ...hit, score: hit.score + own, margin: hit.margin - (isCrowded ? raised : 0) };
      })
      .sort((a, b) => b.score - a.score);
  }

  /** The highest cosine of a word with any of the others; 0 without the encoder. */
  async likeness(word: string, others: string[]): Promise<number> {
    const [own, ...rest] = (await this.semantics?.encoder.encode([word, ...others.slice(0, SHORTLIST)])) ?? [];
    return Math.max(0, ...rest.map((vector) => vector.reduce((sum, value, at) => sum + value * (own?.[at] ?? 0), 0)));
  }

  /** The question and its gist together, so that its manner of asking counts for less than its subject. */
  private async encode({ terms, text, gist }: Query): Promise<Float32Array | undefined> {
    if (!this.semantics || terms.length === 0) return undefined;
    const [whole, core = whole] = await this.semantics.encoder.encode(gist && gist !== text ? [text, gist] : [text]);
    const sum = whole?.map((value, at) => value + TUNING.gist * (core?.[at] ?? 0));
    const length = Math.hypot(...(sum ?? []));
    return sum?.map((value) => value / length);
  }

  /** BM25 as a share of what a source of average length would score by holding each term once. */
  private bm25({ terms }: Query, among?: number[]): Map<Source, number> {
    const { index, sources } = this.knowledge;
    const total = terms.reduce((sum, term) => sum + term.weight, 0);
    const scores = new Map<Source, number>();
    for (const { forms, weight } of terms) {
      const saturations = new Map<Source, number>();
      for (const [form, fit] of forms) {
        index.visit(
          form,
          (number, saturation) => {
            const source = sources[number];
            if (source) saturations.set(source, Math.max(saturations.get(source) ?? 0, saturation * fit));
          },
          among,
        );
      }
      for (const [source, saturation] of saturations) {
        scores.set(source, (scores.get(source) ?? 0) + (saturation * weight) / total);
      }
    }
    return scores;
  }
}

/** Reciprocal rank fusion of the views of a follow-up. Each source keeps its best view's margin. */
export function fuse(views: Hit[][]): Hit[] {
  const fused = new Map<Source, { hit: Hit; rank: number }>();
  for (const hits of views) {
    hits.forEach((hit, place) => {
      const earlier = fused.get(hit.source);
      const kept = earlier && earlier.hit.margin >= hit.margin ? earlier.hit : hit;
      fused.set(hit.source, { hit: kept, rank: (earlier?.rank ?? 0) + 1 / (RRF_K + place + 1) });
    });
  }
  return [...fused.values()].sort((a, b) => b.rank - a.rank).map(({ hit }) => hit);
}
