import { z } from 'zod';
import { float, text, unsigned, type Metadata } from './header.ts';
import type { SourceTensor } from './safetensors.ts';

const ropeSchema = z.object({
  rope_type: z.string().optional(),
  type: z.string().optional(),
  rope_theta: z.number().optional(),
});

const configSchema = z.object({
  hidden_size: z.int(),
  intermediate_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int().nullish(),
  head_dim: z.int().nullish(),
  max_position_embeddings: z.int(),
  vocab_size: z.int(),
  rms_norm_eps: z.number(),
  hidden_act: z.literal('silu').optional(),
  tie_word_embeddings: z.boolean().optional(),
  rope_theta: z.number().optional(),
  rope_scaling: ropeSchema.nullish(),
  // Transformers 5 puts `rope_theta` and `rope_scaling` in this object.
  rope_parameters: ropeSchema.nullish(),
});
export type LlamaConfig = z.infer<typeof configSchema>;

export function parseConfig(json: unknown): LlamaConfig {
  const { model_type: architecture } = z.object({ model_type: z.string().optional() }).parse(json);
  if (architecture !== 'llama') {
    throw new Error(`Unsupported architecture "${architecture}": only models whose model_type is "llama" convert.`);
  }
  const parsed = configSchema.safeParse(json);
  if (!parsed.success) throw new Error(`Unsupported config.json:\n${z.prettifyError(parsed.error)}`);
  const rope = parsed.data.rope_scaling ?? parsed.data.rope_parameters;
  const scaling = rope?.rope_type ?? rope?.type ?? 'default';
  if (scaling !== 'default') throw new Error(`Unsupported architecture: RoPE scaling of type "${scaling}".`);
  return parsed.data;
}

function headSize(config: LlamaConfig): number {
  return config.head_dim ?? config.hidden_size / config.num_attention_heads;
}

export function llamaMetadata(config: LlamaConfig): Metadata {
  return {
    'general.architecture': text('llama'),
    'llama.block_count': unsigned(config.num_hidden_layers),
    'llama.context_length': unsigned(config.max_position_embeddings),
    'llama.embedding_length': unsigned(config.hidden_size),
    'llama.feed_forward_length': unsigned(config.intermediate_size),
    'llama.vocab_size': unsigned(config.vocab_size),
    'llama.attention.head_count': unsigned(config.num_attention_heads),
    'llama.attention.head_count_kv': unsigned(config.num_key_value_heads ?? config.num_attention_heads),
    'llama.attention.key_length': unsigned(headSize(config)),
    'llama.attention.value_length': unsigned(headSize(config)),
    'llama.attention.layer_norm_rms_epsilon': float(config.rms_norm_eps),
    'llama.rope.dimension_count': unsigned(headSize(config)),
    'llama.rope.freq_base': float(config.rope_parameters?.rope_theta ?? config.rope_theta ?? 10_000),
  };
}

const LAYER_PARTS = {
  input_layernorm: 'attn_norm',
  'self_attn.q_proj': 'attn_q',
  'self_attn.k_proj': 'attn_k',
  'self_attn.v_proj': 'attn_v',
  'self_attn.o_proj': 'attn_output',
  post_attention_layernorm: 'ffn_norm',
  'mlp.gate_proj': 'ffn_gate',
  'mlp.up_proj': 'ffn_up',
  'mlp.down_proj': 'ffn_down',
};

export interface LlamaTensor {
  /** Its name in GGUF. */
  name: string;
  source: SourceTensor;
  /** Set for the query and key matrices, whose rows are reordered within each head. */
  headRows?: number;
}

/** Pairs each tensor that llama.cpp expects with its source, and refuses a model that has more or fewer. */
export function llamaTensors(config: LlamaConfig, sources: SourceTensor[]): LlamaTensor[] {
  const unused = new Map(sources.map((source) => [source.name, source]));
  const take = (from: string, name: string): LlamaTensor => {
    const source = unused.get(`${from}.weight`);
    if (!source) throw new Error(`The weights lack ${from}.weight. Is a shard missing?`);
    unused.delete(source.name);
    return { name: `${name}.weight`, source, headRows: /attn_[qk]$/.test(name) ? headSize(config) : undefined };
  };
  const tensors = [take('model.embed_tokens', 'token_embd'), take('model.norm', 'output_norm')];
  // Without an output matrix, llama.cpp uses the embeddings.
  if (config.tie_word_embeddings) unused.delete('lm_head.weight');
  else tensors.push(take('lm_head', 'output'));
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    for (const [from, to] of Object.entries(LAYER_PARTS)) {
      tensors.push(take(`model.layers.${layer}.${from}`, `blk.${layer}.${to}`));
    }
  }
  // Older checkpoints store RoPE's frequencies, which llama.cpp works out for itself.
  const extra = [...unused.keys()].find((name) => !name.endsWith('.inv_freq'));
  if (extra) throw new Error(`Unsupported architecture: a plain Llama model has no tensor ${extra}.`);
  return tensors;
}

/**
 * Permutes a query or key matrix for llama.cpp's RoPE, which pairs adjacent rows of a head. Transformers pairs row i
 * with row i + half, so the two halves are interleaved.
 */
export function interleaveHalves(values: Float32Array, headRows: number, columns: number): Float32Array {
  const result = new Float32Array(values.length);
  for (let row = 0; row < values.length / columns; row++) {
    const inHead = row % headRows;
    const from = row - inHead + (inHead >> 1) + (inHead % 2) * (headRows / 2);
    result.set(values.subarray(from * columns, (from + 1) * columns), row * columns);
  }
  return result;
}
