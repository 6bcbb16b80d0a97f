import { Tokenizer } from '@huggingface/tokenizers';
import type { InferenceSession, Tensor } from 'onnxruntime-web';
import type { Encoder } from '../engine/runtime.ts';

/** The part of onnxruntime that its web and native builds share. */
export interface Onnx {
  InferenceSession: typeof InferenceSession;
  Tensor: typeof Tensor;
}

export interface EncoderFiles {
  model: Uint8Array;
  tokenizer: object;
  tokenizerConfig: { model_max_length?: number };
}

/** BERT's position limit. A tokenizer that knows no limit states 1e30. */
const MAX_TOKENS = 512;

export async function createEncoder(name: string, onnx: Onnx, files: EncoderFiles): Promise<Encoder> {
  const tokenizer = new Tokenizer(files.tokenizer, files.tokenizerConfig);
  const limit = Math.min(files.tokenizerConfig.model_max_length ?? MAX_TOKENS, MAX_TOKENS);
  // Sentences are too short to gain from more threads, which would spin while a generator needs the cores.
  const session = await onnx.InferenceSession.create(files.model, { intraOpNumThreads: 1 });

  async function encodeOne(text: string): Promise<Float32Array> {
    const ids = truncate(tokenizer.encode(text).ids, limit);
    const row = (values: number[]): Tensor =>
      new onnx.Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
    const outputs = await session.run({
      input_ids: row(ids),
      attention_mask: row(ids.map(() => 1)),
      ...(session.inputNames.includes('token_type_ids') && { token_type_ids: row(ids.map(() => 0)) }),
    });
    const states = outputs.last_hidden_state ?? outputs.token_embeddings;
    if (!states)
      throw new Error(`${name} is not a sentence encoder: its outputs are ${session.outputNames.join(', ')}.`);
    return unitMean(states.data as Float32Array, ids.length);
  }

  return {
    name,
    async encode(texts) {
      // A quantised model scales its activations over the whole batch, so a batch would change each text's vector.
      const vectors: Float32Array[] = [];
      for (const text of texts) vectors.push(await encodeOne(text));
      return vectors;
    },
  };
}

/** Keeps the closing separator, which the model saw at the end of every text in training. */
function truncate(ids: number[], limit: number): number[] {
  return ids.length <= limit ? ids : [...ids.slice(0, limit - 1), ...ids.slice(-1)];
}

/** The mean of the tokens' states, at unit length. The sum points the same way, so nothing divides by the count. */
function unitMean(states: Float32Array, tokens: number): Float32Array {
  const width = states.length / tokens;
  const sum = new Float32Array(width);
  for (let i = 0; i < states.length; i++) sum[i % width] = (sum[i % width] ?? 0) + (states[i] ?? 0);
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}
