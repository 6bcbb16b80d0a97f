import { beforeAll, expect, it } from 'vitest';
import { openContent } from '../../../test/support/packages.ts';
import { bucketOf, type DebertaConfig } from './deberta.ts';
import { ENTAILMENT_THRESHOLD, entailmentOf, type Entailment } from './entailment.ts';
import { loadEntailment } from './load-entailment.ts';

const PREMISE = 'The ferry leaves at noon on weekdays. Bicycles travel free, and dogs must stay on the deck.';

let entails: Entailment;
beforeAll(async () => void (entails = await loadEntailment()), 600_000);

it('finds a paraphrase entailed, and neither a contradiction nor an addition', async () => {
  expect(await entails(PREMISE, 'There is no charge for a bike.')).toBeGreaterThan(0.5);
  expect(await entails(PREMISE, 'Dogs may come into the cabin.')).toBeLessThan(ENTAILMENT_THRESHOLD);
  expect(await entails(PREMISE, 'The ferry has a restaurant.')).toBeLessThan(ENTAILMENT_THRESHOLD);
});

it('holds a text to its least entailed sentence', async () => {
  const { knowledge } = await openContent([]);
  const of = (text: string) => entailmentOf(text, [PREMISE], entails, knowledge);
  expect(await of('Bicycles travel free.')).toBeGreaterThan(0.5);
  expect(await of('Bicycles travel free. Cars travel free.')).toBeLessThan(ENTAILMENT_THRESHOLD);
});

it('gives near distances a bucket each, and far ones buckets in order', () => {
  const config = { position_buckets: 256, max_position_embeddings: 512 } as DebertaConfig;
  const buckets = Array.from({ length: 1023 }, (_, at) => bucketOf(at - 511, config));
  expect(buckets).toEqual(buckets.toSorted((a, b) => a - b));
  expect([-511, -128, 0, 128, 511].map((distance) => bucketOf(distance, config))).toEqual([1, 128, 256, 384, 511]);
});
