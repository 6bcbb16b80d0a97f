import type { Encoder } from '../engine/types/runtime.ts';
import { createTransformer, type Onnx, type TransformerFiles } from './transformer.ts';

/** BERT's position limit. */
const MAX_TOKENS = 512;

export async function createEncoder(name: string, onnx: Onnx, files: TransformerFiles): Promise<Encoder> {
  const run = await createTransformer(onnx, files, MAX_TOKENS);
  return {
    name,
    async encode(texts) {
      const vectors: Float32Array[] = [];
      for (const text of texts) {
        const { outputs, tokens } = await run(text);
        const states = outputs.last_hidden_state ?? outputs.token_embeddings;
        if (!states)
          throw new Error(`${name} is not a sentence encoder: its outputs are ${Object.keys(outputs).join(', ')}.`);
        vectors.push(unitMean(states.data as Float32Array, tokens));
      }
      return vectors;
    },
  };
}

/** Mean pooling with L2 normalisation. Normalising the sum gives the same vector, so nothing divides by the count. */
function unitMean(states: Float32Array, tokens: number): Float32Array {
  const width = states.length / tokens;
  const sum = new Float32Array(width);
  for (let i = 0; i < states.length; i++) sum[i % width] = (sum[i % width] ?? 0) + (states[i] ?? 0);
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}
