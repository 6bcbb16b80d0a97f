import { expect, it } from 'vitest';
import { DEFAULT_ENCODER } from '../../core/models/catalogue.ts';
import { encodeTexts, threadsFor } from './encode-texts.ts';
import { loadNodeEncoder } from './search-models.ts';

// The first batch is the slowest, so that it is not the first to be finished.
const TEXTS = Array.from({ length: 60 }, (_, at) => `Room ${at} has a view. `.repeat(at < 25 ? 8 : 1));

it('starts no thread for a small job, and no more than the cores and the memory allow', () => {
  expect([0, 499, 500, 1000, 50_000].map((texts) => threadsFor(texts, 8, 16e9))).toEqual([1, 1, 2, 4, 8]);
  expect([threadsFor(50_000, 1, 16e9), threadsFor(50_000, 64, 2e9)]).toEqual([1, 4]);
});

it('gives on several threads the vectors that one gives, in the same order', async () => {
  const told: string[] = [];
  const vectors = await encodeTexts(DEFAULT_ENCODER, TEXTS, (texts) => told.push(...texts), 2);
  expect(vectors).toEqual(await (await loadNodeEncoder(DEFAULT_ENCODER)).encode(TEXTS));
  expect(told.sort()).toEqual(TEXTS.toSorted());
});

it('rejects with a thread’s error', async () => {
  const texts = [...TEXTS, null as unknown as string];
  await expect(encodeTexts(DEFAULT_ENCODER, texts, undefined, 2)).rejects.toThrow(/text|null/i);
});
