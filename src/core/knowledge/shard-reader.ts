import { loadLanguage, type Language } from '../language/language.ts';
import { Bm25, type Terms } from './bm25.ts';
import type { CompiledPassage } from './bundle.ts';
import { Knowledge, type Contents, type LoadRequest } from './knowledge.ts';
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

/** Resolves to a shard's JSON. */
export type FetchShard = (name: string) => Promise<unknown>;

/** Browsers refuse requests once some thousands are waiting. */
const MAX_CONCURRENT_FETCHES = 100;

/** A large package's contents. Only the head is loaded at first, and shards are fetched on demand. */
class ShardedContents implements Contents, Terms {
  readonly settings;
  readonly entities;
  readonly outline;
  readonly commonWords;
  readonly isMostlyEntries;
  readonly sources: Source[];
  readonly index: Bm25;
  private readonly counts = new Map<string, number>();
  private readonly lists = new Map<string, number[]>();
  private readonly words = new Map<string, VocabularyShard>();
  /** For each shard that is not loaded, the function that merges in its JSON. */
  private readonly pending = new Map<string, (json: unknown) => void>();
  private readonly fetching = new Map<string, Promise<void>>();
  private readonly textShards: Map<Source, string>;

  constructor(
    private readonly head: Head,
    private readonly language: Language,
    private readonly fetchShard: FetchShard,
  ) {
    ({ settings: this.settings, entities: this.entities, isMostlyEntries: this.isMostlyEntries } = head);
    this.index = new Bm25({ lengths: head.lengths, terms: [], postings: [] }, this);
    this.addCounts(head.counts);
    this.outline = head.outline;
    this.commonWords = head.commonWords ?? [];
    this.textShards = this.outlinePassages();
    this.sources = [...listSources(head.entities, [], language), ...this.textShards.keys()];

    for (const [shard] of head.index) {
      this.pending.set(shard, (json) => {
        const { terms, postings } = json as IndexShard;
        terms.forEach((term, at) => this.lists.set(term, postings[at] ?? []));
      });
    }
    for (const [initial, shard = ''] of Object.entries(head.vocabulary))
      this.pending.set(shard, (json) => this.words.set(initial, json as VocabularyShard));
  }

  postings(term: string): number[] | undefined {
    return this.lists.get(term);
  }

  count(term: string): number {
    return this.knownCount(term) ?? (this.postings(term)?.length ?? 0) / 2;
  }

  occurs(term: string): boolean {
    return this.counts.has(term);
  }

  wordsFrom(initial: string): string[] {
    return initial
      ? (this.words.get(initial) ?? [])
      : [...this.words.keys()].sort().flatMap((each) => this.wordsFrom(each));
  }

  load({ counts = [], postings = [], initials = [], sources = [] }: LoadRequest): Promise<void> {
    const { vocabulary } = this.head;
    const terms = [
      ...counts.filter((term) => this.knownCount(term) === undefined),
      ...postings.filter((term) => this.knownCount(term) !== 0),
    ];
    return this.fetch([
      ...terms.map((term) => this.head.index.findLast(([, first]) => first <= term)?.[0]),
      ...(initials === 'all' ? Object.values(vocabulary) : initials.map((initial) => vocabulary[initial])),
      ...sources.map((source) => this.textShards.get(source)),
    ]);
  }

  /** Maps each passage's source to its shard. A source has only what the head says of it, until the shard is loaded. */
  private outlinePassages(): Map<Source, string> {
    const { text, outlines, entities } = this.head;
    const byId = new Map<string | undefined, Entity>(entities.map((entity) => [entity.id, entity]));
    const shards = new Map<Source, string>();
    for (const [shard, count] of text) {
      const sources = outlines.slice(shards.size, shards.size + count).map(({ about, strength, cuts, phrasings }) => {
        const entity = byId.get(about);
        return {
          role: 'passage',
          entity,
          strength: strength ?? entity?.strength,
          cuts,
          phrasingCount: phrasings,
        } as Source;
      });
      for (const source of sources) shards.set(source, shard);
      this.pending.set(shard, (json) => {
        const { passages, counts } = json as TextShard;
        this.addCounts(counts);
        sources.forEach((source, at) =>
          Object.assign(source, passageSource(passages[at] as CompiledPassage, source.entity)),
        );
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
