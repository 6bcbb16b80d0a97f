import type { Reranker } from '../engine/types/runtime.ts';
import { createTransformer, type Onnx, type TransformerFiles } from './transformer.ts';

/** Room for a question, a heading and a unit. The time grows with each token, and code has many. */
const MAX_TOKENS = 192;

export async function createReranker(name: string, onnx: Onnx, files: TransformerFiles): Promise<Reranker> {
  const run = await createTransformer(onnx, files, MAX_TOKENS);
  const reranker: Reranker = {
    name,
    async score(question, text) {
      const { outputs } = await run(question, text);
      const [logit, other] = (outputs.logits?.data ?? []) as Float32Array;
      if (logit === undefined || other !== undefined)
        throw new Error(`${name} is not a reranker: it does not give one score for a question and a text.`);
      return logit;
    },
  };
  // A warm-up call. It rejects a model of the wrong kind at load time, and spares the first question the compile time.
  await reranker.score('a', 'b');
  return reranker;
}
