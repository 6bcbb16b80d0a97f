import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Memory } from '../../core/engine/remember/memory.ts';
import { Scout } from '../../core/engine/scout.ts';
import type { Encoder } from '../../core/engine/types/runtime.ts';
import type { Bundle } from '../../core/knowledge/bundle.ts';
import { compile } from '../../core/knowledge/compile.ts';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import { openHead, type FetchShard } from '../../core/knowledge/shard-reader.ts';
import { packVectors, quantise } from '../../core/knowledge/vectors.ts';
import { encoderTexts } from '../../core/knowledge/views.ts';
import { readConversations } from '../eval/read-conversations.ts';
import { readPackage } from '../package/load-package.ts';
import { folderOfExample, scripted } from '../../../test/support/packages.ts';
import { cutRuns, shardBundle } from './shards.ts';

/** Shards so small that nearly every look-up needs one that is not loaded yet. */
const TINY = { text: 300, index: 200 };

async function sharded(bundle: Bundle, sizes = TINY) {
  const { head, shards } = shardBundle(bundle, await openKnowledge(bundle), sizes);
  const fetched: string[] = [];
  const fromShards: FetchShard = async (name) => (fetched.push(name), JSON.parse(shards.get(name)!));
  const open = async (fetchShard = fromShards) =>
    new Scout(await openHead(JSON.parse(JSON.stringify(head)), fetchShard));
  return { shards, fetched, fromShards, open };
}

/** A fake encoder that counts letters. It only has to give the whole and the sharded package the same vectors. */
function lettersOf(text: string): Float32Array {
  const counts = new Float32Array(32);
  for (const letter of text) counts[letter.charCodeAt(0) % 32]!++;
  return counts.map((count) => count / (Math.hypot(...counts) || 1));
}
const encoder: Encoder = { name: 'letters', encode: async (texts) => texts.map(lettersOf) };

function vectorsOf({ knowledge: { units, language } }: Scout, perFile: number): Uint8Array {
  const texts = units.map((unit) => encoderTexts(unit, language));
  const files = [];
  while (texts.length > 0) {
    const own = texts.splice(0, perFile);
    let row = 0;
    files.push(
      packVectors(
        own.map((each) => each.map(() => row++)),
        own.flat().map(lettersOf).map(quantise),
      ),
    );
  }
  return Buffer.concat(files);
}

describe.each(['knowledge', 'fixtures/manual', 'fixtures/portfolio'])('%s', (path) => {
  it('gives the same answers sharded as whole, from a cold start', async () => {
    const folder = fileURLToPath(new URL(`../../../${path}`, import.meta.url));
    const bundle = await readPackage(folder);
    const { open } = await sharded(bundle);
    const whole = new Scout(await openKnowledge(bundle));
    const [inOne, inSeveral] = [vectorsOf(whole, Infinity), vectorsOf(whole, 7)];
    const cases = await readConversations(folder, undefined, whole.knowledge).catch(() => []);
    const written = [
      ...cases.flatMap(({ turns }) => turns.map(({ question }) => question)),
      ...bundle.passages.flatMap(({ title }) => title ?? []),
    ];
    const words = fc.constantFrom(...bundle.vocabulary, 'how much', 'is it', 'and', 'zebra');
    const mistyped = words.map((word) => word.replace(/^(..)(.)(.)/, '$1$3$2'));
    const question = fc.oneof(
      fc.constantFrom(...written),
      fc.array(fc.oneof(words, mistyped), { minLength: 1, maxLength: 5 }).map((each) => each.join(' ')),
    );

    await fc.assert(
      fc.asyncProperty(
        fc.array(question, { minLength: 1, maxLength: 3 }),
        fc.boolean(),
        async (questions, isEncoded) => {
          const parts = await open();
          whole.semantics = undefined;
          if (isEncoded) whole.useEncoder(encoder, inOne);
          if (isEncoded) parts.useEncoder(encoder, inSeveral);
          let memory: Memory | undefined;
          for (const text of questions) {
            const [expected, given] = [await whole.ask(text, { memory }), await parts.ask(text, { memory })];
            const untimed = { ms: 0, trace: undefined };
            expect([{ ...given.answer, ...untimed }, given.memory]).toEqual([
              { ...expected.answer, ...untimed },
              expected.memory,
            ]);
            memory = expected.memory;
          }
        },
      ),
      { seed: 11, numRuns: 60 },
    );
  });
});

const pages = (edit = ''): Promise<Bundle> => {
  const wordOf = (number: number): string =>
    `z${[...String(number)].map((digit) => 'bcdfghjklm'[Number(digit)]).join('a')}o`;
  const passages = Array.from({ length: 400 }, (_, at) => ({
    id: `page-${at}`,
    title: `Route ${wordOf(at)}`,
    text: `The ferry to ${wordOf(at)} calls at ${wordOf(at + 1000)}.${at === 200 ? edit : ''}`,
  }));
  return compile({ path: 'scout.yaml', text: 'format: 1\nname: Ferries\nlanguage: en' }, [
    { path: 'pages.json', text: JSON.stringify({ passages }) },
  ]);
};
const SMALL = { text: 1000, index: 500 };

it('fetches a few shards for a question, and none again', async () => {
  const { shards, fetched, open } = await sharded(await pages(), SMALL);
  const scout = await open();
  for (let time = 0; time < 2; time++) expect((await scout.ask('zcadafo')).answer.sources[0]?.id).toBe('page-123');
  expect(fetched.length).toBeLessThan(shards.size / 10);
  expect(new Set(fetched).size).toBe(fetched.length);
});

it('fails, rather than not know, while a shard does not arrive', async () => {
  const { fromShards, open } = await sharded(await pages(), SMALL);
  for (const failing of [1, 2]) {
    let requests = 0;
    const scout = await open((name) => (++requests === failing ? Promise.reject(new Error('Lost')) : fromShards(name)));
    await expect(scout.ask('zcadafo')).rejects.toThrow('Lost');
    expect((await scout.ask('zcadafo')).answer.sources[0]?.id).toBe('page-123');
  }
});

it('checks a draft with the shards that its plan has fetched', async () => {
  const { fromShards, open } = await sharded(await readPackage(folderOfExample('manual')));
  let isShown = false;
  const scout = await open((name) => (isShown ? Promise.reject(new Error('Lost')) : fromShards(name)));
  scout.runtime = { ...scripted(() => 'Quentin keeps a release in Zanzibar, with Yaks.'), reads: true };
  const { answer } = await scout.ask('how long is a release supported', { onUpdate: () => void (isShown = true) });
  expect([isShown, answer.kind, answer.trace.ended]).toEqual([true, 'quoted', undefined]);
  expect(answer.trace.drafts[0]!.reasons).not.toEqual([]);
});

it('leaves nearly all shards as they were after an edit to one page', async () => {
  const [before, after] = [
    await sharded(await pages(), SMALL),
    await sharded(await pages(' Dogs travel free.'), SMALL),
  ];
  const changed = [...after.shards.keys()].filter((name) => !before.shards.has(name));
  expect(changed.length).toBeGreaterThan(0);
  expect(changed.length).toBeLessThan(after.shards.size / 10);
});

it('cuts a list into runs that hold each item once, in order', () =>
  fc.assert(
    fc.property(fc.array(fc.string()), fc.integer({ min: 1, max: 50 }), (items, size) => {
      const runs = cutRuns(items, size, (item) => [item, item.length]);
      expect(runs.flat()).toEqual(items);
      expect(runs.every(({ length }) => length > 0)).toBe(true);
    }),
    { seed: 5 },
  ));
