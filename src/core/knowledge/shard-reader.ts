import { loadLanguage, type Language } from '../language/language.ts';
import { Bm25, type Terms } from './bm25.ts';
import { Knowledge, type Contents, type PrefetchRequest } from './knowledge.ts';
import type { Entity } from './schema.ts';
import {
  isLexical,
  type Counts,
  type Head,
  type IndexShard,
  type TextShard,
  type VocabularyShard,
} from './shard-format.ts';
import { listSources, passageSource, type Source } from './sources.ts';
import { listUnits } from './units.ts';

/** Resolves to a shard's JSON. */
export type FetchShard = (name: string) => Promise<unknown>;

/** After this many misses the work is probably scanning everything, so all shards of that kind are fetched at once. */
const MAX_MISSES = 16;
/** Browsers refuse requests once some thousands are waiting. */
const MAX_CONCURRENT_FETCHES = 100;
/** The fields of a passage's source that are filled in when its shard is fetched. */
const LAZY_FIELDS = ['id', 'title', 'phrasings', 'text', 'blocks', 'markdown', 'url'];

/** Thrown when a look-up needs a shard that is not loaded, so no answer rests on partial data. See `withShards`. */
class MissingShardError extends Error {
  constructor(
    readonly shard: string,
    /** All the shards of its kind. */
    readonly siblings: string[],
  ) {
    super(`The shard ${shard} has not been fetched.`);
  }
}

/** A large package's contents. Only the head is loaded at first, and shards are fetched on demand. */
class ShardedContents implements Contents, Terms {
  readonly settings;
  readonly entities;
  readonly isMostlyEntries;
  readonly sources: Source[];
  readonly index: Bm25;
  private readonly counts = new Map<string, number>();
  private readonly lists = new Map<string, number[]>();
  private readonly words = new Map<string, VocabularyShard>();
  /** For each shard that is not loaded, the function that merges in its JSON. */
  private readonly pending = new Map<string, (json: unknown) => void>();
  private readonly fetching = new Map<string, Promise<void>>();
  private readonly shardsOfUnits: (string | undefined)[];
  private readonly indexShards: string[];

  constructor(
    private readonly head: Head,
    private readonly language: Language,
    private readonly fetchShard: FetchShard,
  ) {
    ({ settings: this.settings, entities: this.entities, isMostlyEntries: this.isMostlyEntries } = head);
    this.index = new Bm25({ lengths: head.lengths, terms: [], postings: [] }, this);
    this.addCounts(head.counts);
    const passages = this.outlinePassages();
    this.sources = [...listSources(head.entities, [], language), ...passages.keys()];
    this.shardsOfUnits = listUnits(this.sources).map(({ source }) => passages.get(source));

    this.indexShards = head.index.map(([shard]) => shard);
    for (const shard of this.indexShards) {
      this.pending.set(shard, (json) => {
        const { terms, postings } = json as IndexShard;
        terms.forEach((term, at) => this.lists.set(term, postings[at] ?? []));
      });
    }
    for (const [initial, shard = ''] of Object.entries(head.vocabulary))
      this.pending.set(shard, (json) => this.words.set(initial, json as VocabularyShard));
  }

  postings(term: string): number[] | undefined {
    if (this.knownCount(term) !== 0) this.require(this.shardOf(term), this.indexShards);
    return this.lists.get(term);
  }

  count(term: string): number {
    return this.knownCount(term) ?? (this.postings(term)?.length ?? 0) / 2;
  }

  occurs(term: string): boolean {
    return this.counts.has(term);
  }

  wordsFrom(initial: string): string[] {
    const shard = this.head.vocabulary[initial];
    this.require(shard, shard ? [shard] : []);
    return this.words.get(initial) ?? [];
  }

  prefetch({ counts = [], postings = [], units = [] }: PrefetchRequest): Promise<void> {
    const terms = [
      ...counts.filter((term) => this.knownCount(term) === undefined),
      ...(postings === 'all' ? [] : postings.filter((term) => this.knownCount(term) !== 0)),
    ];
    return this.fetch([
      ...(postings === 'all' ? this.indexShards : terms.map((term) => this.shardOf(term))),
      ...units.map((unit) => this.shardsOfUnits[unit]),
    ]);
  }

  async withShards<Result>(work: () => Promise<Result>): Promise<Result> {
    for (let misses = 0; ; misses++) {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof MissingShardError)) throw error;
        await this.fetch(misses < MAX_MISSES ? [error.shard] : error.siblings);
      }
    }
  }

  /** Maps each passage's placeholder source to its shard. Reading `LAZY_FIELDS` throws until the shard is loaded. */
  private outlinePassages(): Map<Source, string> {
    const { text, outlines, entities } = this.head;
    const byId = new Map<string | undefined, Entity>(entities.map((entity) => [entity.id, entity]));
    const siblings = text.map(([shard]) => shard);
    const shards = new Map<Source, string>();
    for (const [shard, count] of text) {
      const get = (): void => this.require(shard, siblings);
      const unfetched = Object.defineProperties({}, Object.fromEntries(LAZY_FIELDS.map((field) => [field, { get }])));
      const sources = outlines.slice(shards.size, shards.size + count).map(({ about, strength, cuts, phrasings }) => {
        const entity = byId.get(about);
        const known = {
          role: 'passage',
          entity,
          strength: strength ?? entity?.strength,
          cuts,
          phrasingCount: phrasings,
        };
        return Object.assign(Object.create(unfetched) as Source, known);
      });
      for (const source of sources) shards.set(source, shard);
      this.pending.set(shard, (json) => {
        const { passages, counts } = json as TextShard;
        this.addCounts(counts);
        passages.forEach((passage, at) => {
          const source = Object.setPrototypeOf(sources[at], Object.prototype) as Source;
          Object.assign(source, passageSource(passage, source.entity));
        });
      });
    }
    return shards;
  }

  private addCounts([terms, counts]: Counts): void {
    terms.forEach((term, at) => this.counts.set(term, counts[at] ?? 0));
  }

  private knownCount(term: string): number | undefined {
    return this.counts.get(term) ?? (isLexical(term, this.language) ? 0 : undefined);
  }

  private shardOf(term: string): string | undefined {
    return this.head.index.findLast(([, first]) => first <= term)?.[0];
  }

  private require(shard: string | undefined, siblings: string[]): void {
    if (shard && this.pending.has(shard)) throw new MissingShardError(shard, siblings);
  }

  private async fetch(shards: (string | undefined)[]): Promise<void> {
    const fetchOne = async (shard: string): Promise<void> => {
      const json = await this.fetchShard(shard).finally(() => this.fetching.delete(shard));
      this.pending.get(shard)?.(json);
      this.pending.delete(shard);
    };
    const missing = [...new Set(shards)].flatMap((shard) => (shard && this.pending.has(shard) ? shard : []));
    for (let from = 0; from < missing.length; from += MAX_CONCURRENT_FETCHES) {
      const batch = missing.slice(from, from + MAX_CONCURRENT_FETCHES);
      for (const shard of batch) if (!this.fetching.has(shard)) this.fetching.set(shard, fetchOne(shard));
      await Promise.all(batch.flatMap((shard) => this.fetching.get(shard) ?? []));
    }
  }
}

export async function openHead(head: Head, fetchShard: FetchShard): Promise<Knowledge> {
  const language = await loadLanguage(head.settings.language);
  return new Knowledge(new ShardedContents(head, language, fetchShard), language);
}
