import { Tokenizer } from '@huggingface/tokenizers';
import type { InferenceSession, Tensor } from 'onnxruntime-web';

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
