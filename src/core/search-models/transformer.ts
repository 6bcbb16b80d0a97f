import { Tokenizer } from '@huggingface/tokenizers';
import type { InferenceSession, Tensor } from 'onnxruntime-web';
import type { Encoder, Reranker } from '../engine/types/runtime.ts';

/** The part of onnxruntime that its web and native builds share. */
export interface Onnx {
  InferenceSession: typeof InferenceSession;
  Tensor: typeof Tensor;
}

export interface TransformerFiles {
  model: Uint8Array;
  tokenizer: object;
  tokenizerConfig: { model_max_length?: number };
}

/** Runs a text, or a pair of texts, through the model. `tokens` is how many it read. */
export type Transformer = (
  text: string,
  pair?: string,
) => Promise<{ outputs: InferenceSession.ReturnType; tokens: number }>;

/** Truncates but keeps the final `[SEP]`, which ended every text in the model's training. */
function truncate(values: number[], limit: number): number[] {
  return values.length <= limit ? values : [...values.slice(0, limit - 1), ...values.slice(-1)];
}

/** Runs a BERT-like model unbatched: quantised activations are scaled per batch, so inputs would affect each other. */
export async function createTransformer(onnx: Onnx, files: TransformerFiles, maxTokens: number): Promise<Transformer> {
  const tokenizer = new Tokenizer(files.tokenizer, files.tokenizerConfig);
  // A tokenizer that knows no limit states 1e30.
  const limit = Math.min(files.tokenizerConfig.model_max_length ?? maxTokens, maxTokens);
  // One thread in Node, where more would spin while the generator needs the cores. The browser's build ignores this.
  const session = await onnx.InferenceSession.create(files.model, { intraOpNumThreads: 1 });
  const row = (values: number[]): Tensor =>
    new onnx.Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);

  return async (text, pair) => {
    const encoding = tokenizer.encode(text, { text_pair: pair, return_token_type_ids: true });
    const ids = truncate(encoding.ids, limit);
    const outputs = await session.run({
      input_ids: row(ids),
      attention_mask: row(ids.map(() => 1)),
      ...(session.inputNames.includes('token_type_ids') && {
        token_type_ids: row(pair === undefined ? ids.map(() => 0) : truncate(encoding.token_type_ids, limit)),
      }),
    });
    return { outputs, tokens: ids.length };
  };
}

/** BERT's position limit. */
const ENCODER_TOKENS = 512;

export async function createEncoder(name: string, onnx: Onnx, files: TransformerFiles): Promise<Encoder> {
  const run = await createTransformer(onnx, files, ENCODER_TOKENS);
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

/** Room for a question, a heading and a unit. The time grows with each token, and code has many. */
const RERANKER_TOKENS = 192;

export async function createReranker(name: string, onnx: Onnx, files: TransformerFiles): Promise<Reranker> {
  const run = await createTransformer(onnx, files, RERANKER_TOKENS);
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
