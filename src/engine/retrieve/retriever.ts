import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import type { Vectors } from '../../knowledge/vectors.ts';
import type { Encoder } from '../runtime.ts';
import { coverage, type Query } from './query.ts';
import { TUNING } from './tuning.ts';

export interface Semantics {
  encoder: Encoder;
  vectors: Vectors;
}

export interface Hit {
  source: Source;
  score: number;
  /** How far the score is above the least that counts as found; negative below it. */
  margin: number;
  /** The share of the question's weight that the source holds. */
  cover: number;
  /** With the encoder: how close the source is, and each of its sentences. */
  cosine?: number;
  sentenceCosines?: number[];
}

/** Only so many of the best by BM25, and by cosine, are scored in full. */
const SHORTLIST = 30;
const MANY_PHRASINGS = 4;
/** A source with this many words has room to answer more than its key words. */
const FULL = 16;
const RRF_K = 60;

function best<Item>(scores: Map<Item, number>): Item[] {
  return [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, SHORTLIST)
    .map(([item]) => item);
}

/** The mean of the closest view's cosine and the whole source's. Many phrasings stand for the whole better than a text does. */
function closeness([whole = 0, ...views]: number[], { phrasings }: Source): number {
  const overall =
    phrasings && phrasings.length >= MANY_PHRASINGS ? views.reduce((sum, each) => sum + each, 0) / views.length : whole;
  return (overall + Math.max(...views, views.length > 0 ? -1 : whole)) / 2;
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
    const bm25 = this.bm25(query, (source) => entities.length === 0 || owners.has(source.entity));

    const vector = await this.encode(query);
    const cosines = (source: Source): number[] | undefined =>
      vector && semantics?.vectors.cosines(knowledge.numberOf(source), vector);
    const closest = vector
      ? best(new Map(scope.map((source) => [source, closeness(cosines(source) ?? [], source)])))
      : [];

    return [...new Set([...best(bm25), ...closest])]
      .map((source) => {
        const own = source.entity && entities.includes(source.entity) ? TUNING.ownSource : 0;
        const hit = this.score(source, query, bm25.get(source) ?? 0, cosines(source));
        return { ...hit, score: hit.score + own };
      })
      .sort((a, b) => b.score - a.score);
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
  private bm25({ terms }: Query, inScope: (source: Source) => boolean): Map<Source, number> {
    const { index, sources } = this.knowledge;
    const total = terms.reduce((sum, term) => sum + term.weight, 0);
    const scores = new Map<Source, number>();
    for (const { forms, weight } of terms) {
      const saturations = new Map<Source, number>();
      for (const [form, fit] of forms) {
        index.visit(form, (number, saturation) => {
          const source = sources[number];
          if (source && inScope(source))
            saturations.set(source, Math.max(saturations.get(source) ?? 0, saturation * fit));
        });
      }
      for (const [source, saturation] of saturations) {
        scores.set(source, (scores.get(source) ?? 0) + (saturation * weight) / total);
      }
    }
    return scores;
  }

  private score(source: Source, { terms }: Query, bm25: number, cosines?: number[]): Hit {
    const { asked, told, all } = this.knowledge.termsOf(source);
    const views = [...asked, ...told];
    const cover = coverage(terms, all);
    const askedCover = Math.max(0, ...(asked.length > 0 ? asked : told).map((view) => coverage(terms, view)));

    const precision = Math.max(
      0,
      ...views.map((view) => this.precision(view, terms) * Math.sqrt(coverage(terms, view))),
    );
    const lexical =
      TUNING.bm25 * bm25 + TUNING.cover * cover + TUNING.askedCover * askedCover + TUNING.precision * precision;

    // BM25 favours short sources, which is right for their order and wrong for whether they answer at all.
    const thinness = Math.max(0, Math.log(FULL / (all.size + 1))) * (1 - cover);
    const kind = (source.phrasings?.length ?? 0) >= MANY_PHRASINGS ? 'Phrased' : source.title ? 'Titled' : 'Prose';
    const held = kind === 'Prose' ? cover - TUNING.thinSource * thinness : lexical;
    if (!cosines) return { source, score: lexical, margin: held - TUNING[`lexical${kind}`], cover };

    const cosine = closeness(cosines, source);
    // Likeness in manner alone ("do you sell…") is easily had, so a source with none of the words needs more of it.
    const telling = terms.filter((term) => !term.light);
    const doubt = kind === 'Titled' && telling.length > 0 && coverage(telling, all) === 0 ? TUNING.noSharedWord : 0;
    const margin = cosine + TUNING.heldWithEncoder * held - TUNING[`encoded${kind}`] - doubt;
    return {
      source,
      score: cosine + TUNING.lexicalWithEncoder * lexical,
      margin,
      cover,
      cosine,
      sentenceCosines: cosines.slice(-told.length),
    };
  }

  /** The share of a view that the question asks for: "parking" fits "Parking?" better than "Bike parking fees?". */
  private precision(view: ReadonlySet<string>, terms: Query['terms']): number {
    const { index, language } = this.knowledge;
    let [asked, total] = [0, 0];
    for (const stem of view) {
      const weight = index.idf(stem) * (language.isLight(stem) ? TUNING.lightWord : 1);
      total += weight;
      asked += weight * Math.max(0, ...terms.map((term) => term.forms.get(stem) ?? 0));
    }
    return total && asked / total;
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
