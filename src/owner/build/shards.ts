import { createHash } from 'node:crypto';
import type { Bundle, CompiledPassage } from '../../core/knowledge/bundle.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import {
  HEAD_FORMAT,
  isLexical,
  type Counts,
  type Head,
  type IndexShard,
  type TextShard,
  type VocabularyShard,
} from '../../core/knowledge/shard-format.ts';

/** Target sizes, in characters of JSON. Text shards are smaller, since one question reads about thirty passages. */
const SHARD_SIZES = { text: 12_000, index: 16_000 };
/** Static hosts limit the number of files, so a very large package gets larger shards. */
const MAX_SHARDS = 2000;
/**
 * A term in at least this many units has its document frequency stored in the head. A rarer term's is stored in each
 * text shard that uses it, so an edit changes only a few shards.
 */
const COMMON_TERM_UNITS = 16;

interface ShardedBundle {
  head: Head;
  /** Each shard's JSON, by its name. */
  shards: Map<string, string>;
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/**
 * Content-defined chunking: cuts a list into runs of about `size`. A hash of each item's key, not its position, decides
 * where a run ends, so an edit leaves the other runs unchanged and their files stay cached.
 */
export function cutRuns<Item>(
  items: Item[],
  size: number,
  measure: (item: Item) => [key: string, size: number],
): Item[][] {
  const measured = items.map(measure);
  const total = measured.reduce((sum, [, own]) => sum + own, 0);
  const half = (size / 2) * 2 ** Math.max(0, Math.ceil(Math.log2(total / size / MAX_SHARDS)));
  const runs: Item[][] = [];
  let from = 0;
  let filled = 0;
  measured.forEach(([key, own], at) => {
    filled += own;
    const isEnd = filled >= half && digest(key).readUInt32BE() / 2 ** 32 < own / half;
    if (!isEnd && at < items.length - 1) return;
    runs.push(items.slice(from, at + 1));
    from = at + 1;
    filled = 0;
  });
  return runs;
}

/** Counts search units. A passage with n cuts has n + 1. */
export const unitsIn = (passages: CompiledPassage[]): number =>
  passages.reduce((sum, { cuts = [] }) => sum + cuts.length + 1, 0);

/** Splits a bundle into a head and shards, which are fetched on demand. `knowledge` is the same bundle, opened. */
export function shardBundle(bundle: Bundle, knowledge: Knowledge, sizes = SHARD_SIZES): ShardedBundle {
  const { settings, entities, passages, index, vocabulary, outline } = bundle;
  const shards = new Map<string, string>();
  const add = (content: TextShard | IndexShard | VocabularyShard): string => {
    const json = JSON.stringify(content);
    const name = digest(json).toString('hex').slice(0, 16);
    shards.set(name, json);
    return name;
  };
  const terms = index.terms
    .map((term, at) => ({ term, postings: index.postings[at] ?? [] }))
    .sort((a, b) => (a.term < b.term ? -1 : 1));

  const runs = cutRuns(passages, sizes.text, (passage) => [passage.id, JSON.stringify(passage).length]);
  const noCounts = (): Counts => [[], []];
  const headCounts = noCounts();
  const runCounts = runs.map(noCounts);
  const countsOfUnits = [
    ...Array<Counts>(index.lengths.length - unitsIn(passages)).fill(headCounts),
    ...runs.flatMap((run, at) => Array<Counts | undefined>(unitsIn(run)).fill(runCounts[at])),
  ];
  for (const { term, postings } of terms) {
    const count = postings.length / 2;
    const places = new Set<Counts | undefined>();
    if (count >= COMMON_TERM_UNITS || isLexical(term, knowledge.language)) places.add(headCounts);
    else knowledge.index.visit(term, (unit) => places.add(countsOfUnits[unit]));
    for (const counts of places.has(headCounts) ? [headCounts] : places) {
      counts?.[0].push(term);
      counts?.[1].push(count);
    }
  }

  const initials = [...new Set(vocabulary.map((word) => word.charAt(0)))].sort();
  const head: Head = {
    ...{ format: HEAD_FORMAT, settings, entities, outline, isMostlyEntries: knowledge.isMostlyEntries },
    commonWords: knowledge.names.commonWords,
    outlines: passages.map(({ about, strength, cuts, phrasings }) => ({
      about,
      strength,
      cuts,
      phrasings: phrasings?.length,
    })),
    lengths: index.lengths,
    counts: headCounts,
    text: runs.map((run, at) => [add({ passages: run, counts: runCounts[at] ?? noCounts() }), run.length]),
    index: cutRuns(terms, sizes.index, ({ term, postings }) => [term, term.length + 6 + postings.length * 2.5]).map(
      (run) => [
        add({ terms: run.map(({ term }) => term), postings: run.map(({ postings }) => postings) }),
        run[0]?.term ?? '',
      ],
    ),
    vocabulary: Object.fromEntries(initials.map((initial) => [initial, add(knowledge.contents.wordsFrom(initial))])),
  };
  return { head, shards };
}
