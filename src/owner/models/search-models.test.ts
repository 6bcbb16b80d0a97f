import * as webOnnx from 'onnxruntime-web';
import { beforeAll, expect, it } from 'vitest';
import type { Encoder } from '../../core/engine/types/runtime.ts';
import { DEFAULT_ENCODER, DEFAULT_RERANKER } from '../../core/models/catalogue.ts';
import { createEncoder, createReranker } from '../../core/search-models/transformer.ts';
import { loadNodeEncoder, loadNodeReranker, readSearchModel } from './search-models.ts';

const dot = (a: Float32Array, b: Float32Array): number => a.reduce((sum, value, i) => sum + value * b[i]!, 0);

webOnnx.env.wasm.numThreads = 1;

let encoder: Encoder;
beforeAll(async () => void (encoder = await loadNodeEncoder(DEFAULT_ENCODER)));

it('puts a question near an answer that shares none of its words, and far from another topic', async () => {
  const [question, answer, other] = await encoder.encode([
    'Can I bring my dog?',
    'Pets are welcome.',
    'Checkout is at noon.',
  ]);
  expect(dot(question!, answer!)).toBeGreaterThan(dot(question!, other!) + 0.2);
});

it('gives a unit vector for any text, however long or empty', async () => {
  for (const vector of await encoder.encode(['', 'Café 日本 🙂', 'tire '.repeat(2000)])) {
    expect(vector).toHaveLength(384);
    expect(dot(vector, vector)).toBeCloseTo(1, 5);
  }
});

it('gives a text the same vector whatever it is encoded with', async () => {
  const [alone] = await encoder.encode(['Open on Sunday']);
  expect((await encoder.encode(['A much longer text about something else', 'Open on Sunday']))[1]).toEqual(alone);
});

it("agrees with the browser's build, which encodes the questions for these vectors", async () => {
  const web = await createEncoder(DEFAULT_ENCODER, webOnnx, await readSearchModel(DEFAULT_ENCODER, 'encoder'));
  const text = ['Wheel alignment costs $89 and takes an hour.'];
  expect(dot((await web.encode(text))[0]!, (await encoder.encode(text))[0]!)).toBeGreaterThan(0.99);
});

it('reranks an answer above a text that only has the question’s words, in the CLI as in the browser', async () => {
  const files = await readSearchModel(DEFAULT_RERANKER, 'reranker');
  const question = 'How long do refunds take?';
  for (const each of [await loadNodeReranker(DEFAULT_RERANKER), await createReranker('web', webOnnx, files)]) {
    const answer = await each.score(question, 'A refund reaches your account within five days.');
    expect(answer).toBeGreaterThan((await each.score(question, 'Take the long path to the refunds desk.')) + 2);
    expect(await each.score(question, 'refund '.repeat(5000))).toBeLessThan(answer);
  }
});

it('refuses an encoder that is named as a reranker', async () => {
  const files = await readSearchModel(DEFAULT_ENCODER, 'encoder');
  await expect(createReranker(DEFAULT_ENCODER, webOnnx, files)).rejects.toThrow('is not a reranker');
});
