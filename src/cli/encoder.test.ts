import { readFile } from 'node:fs/promises';
import * as webOnnx from 'onnxruntime-web';
import { beforeAll, expect, it } from 'vitest';
import type { Encoder } from '../engine/runtime.ts';
import { DEFAULT_ENCODER, ENCODER_FILES } from '../runtime/catalogue.ts';
import { createEncoder } from '../runtime/encoder.ts';
import { cacheDir } from './cache.ts';
import { loadNodeEncoder } from './encoder.ts';

const dot = (a: Float32Array, b: Float32Array): number => a.reduce((sum, value, i) => sum + value * b[i]!, 0);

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
  const read = (path: string) => readFile(cacheDir('models', DEFAULT_ENCODER, path));
  webOnnx.env.wasm.numThreads = 1;
  const web = await createEncoder(DEFAULT_ENCODER, webOnnx, {
    model: await read(ENCODER_FILES.model),
    tokenizer: JSON.parse(String(await read(ENCODER_FILES.tokenizer))),
    tokenizerConfig: JSON.parse(String(await read(ENCODER_FILES.tokenizerConfig))),
  });
  const text = ['Wheel alignment costs $89 and takes an hour.'];
  expect(dot((await web.encode(text))[0]!, (await encoder.encode(text))[0]!)).toBeGreaterThan(0.99);
});
