import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GGMLQuantizationType, gguf } from '@huggingface/gguf';
import { expect, it, onTestFinished } from 'vitest';
import { convertToGguf } from './convert.ts';

const CONFIG = {
  model_type: 'llama',
  hidden_size: 32,
  intermediate_size: 3,
  num_hidden_layers: 1,
  num_attention_heads: 8,
  num_key_value_heads: 1,
  max_position_embeddings: 64,
  vocab_size: 5,
  rms_norm_eps: 1e-5,
  tie_word_embeddings: true,
};
const TOKENIZER = {
  added_tokens: [{ id: 3, content: '<end>', special: true }],
  pre_tokenizer: { type: 'ByteLevel' },
  model: { type: 'BPE', vocab: { a: 0, b: 1, ab: 2 }, merges: [['a', 'b']] },
};
const SHAPES = {
  embed_tokens: [5, 32],
  norm: [32],
  'layers.0.input_layernorm': [32],
  'layers.0.self_attn.q_proj': [32, 32],
  'layers.0.self_attn.k_proj': [4, 32],
  'layers.0.self_attn.v_proj': [4, 32],
  'layers.0.self_attn.o_proj': [32, 32],
  'layers.0.post_attention_layernorm': [32],
  'layers.0.mlp.gate_proj': [3, 32],
  'layers.0.mlp.up_proj': [3, 32],
  'layers.0.mlp.down_proj': [32, 3],
};

type Changes = Partial<Record<'config' | 'tokenizer' | 'settings' | 'shapes', object>>;

/** Converts a tiny model, each of whose rows starts with its own number and ends with 127. */
async function convert(changes: Changes = {}): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'scout-convert-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const write = (name: string, json: object) => writeFile(join(folder, name), JSON.stringify(json));
  await write('config.json', { ...CONFIG, ...changes.config });
  await write('tokenizer.json', { ...TOKENIZER, ...changes.tokenizer });
  await write('tokenizer_config.json', { eos_token: '<end>', chat_template: '{{ chat }}', ...changes.settings });

  const values: number[] = [];
  const header: Record<string, object> = {};
  for (const [name, shape] of Object.entries({ ...SHAPES, ...changes.shapes })) {
    const from = values.length * 4;
    for (let row = 0; row < shape[0]!; row++) values.push(row, ...Array<number>((shape[1] ?? 1) - 1).fill(127));
    header[`model.${name}.weight`] = { dtype: 'F32', shape, data_offsets: [from, values.length * 4] };
  }
  const text = Buffer.from(JSON.stringify(header));
  const parts = [BigUint64Array.of(BigInt(text.length)), text, Float32Array.from(values)];
  await writeFile(
    join(folder, 'model.safetensors'),
    parts.map((part) => Buffer.from(part.buffer, part.byteOffset, part.byteLength)),
  );
  await convertToGguf(folder, join(folder, 'model.gguf'));
  return join(folder, 'model.gguf');
}

it("writes a file that the hub's own parser reads, with each tensor where the table says", async () => {
  const path = await convert();
  const { metadata, tensorInfos, tensorDataOffset } = await gguf(path, { allowLocalFile: true });
  expect(metadata).toMatchObject({
    'llama.attention.head_count_kv': 1,
    'llama.rope.dimension_count': 4,
    'tokenizer.ggml.pre': 'gpt-2',
    'tokenizer.ggml.tokens': ['a', 'b', 'ab', '<end>', '[PAD4]'],
    'tokenizer.ggml.merges': ['a b'],
    'tokenizer.ggml.eos_token_id': 3,
    'tokenizer.ggml.add_bos_token': false,
  });
  const bytes = await readFile(path);
  const info = (name: string) => tensorInfos.find((tensor) => tensor.name === `blk.0.${name}.weight`)!;
  const data = (name: string) => bytes.subarray(Number(tensorDataOffset + info(name).offset));
  const rowOrder = (name: string) => [0, 1, 2, 3].map((row) => data(name).readInt8(row * 34 + 2));
  expect(['attn_q', 'attn_k', 'attn_v'].map(rowOrder).map(String)).toEqual(['0,2,1,3', '0,2,1,3', '0,1,2,3']);
  expect(info('ffn_down')).toMatchObject({ shape: [3n, 32n], dtype: GGMLQuantizationType.F32 });
  expect(data('ffn_down').readFloatLE(31 * 3 * 4)).toBe(31);
});

it.each<[RegExp, Changes]>([
  [/architecture "qwen3"/, { config: { model_type: 'qwen3' } }],
  [/RoPE scaling of type "llama3"/, { config: { rope_scaling: { rope_type: 'llama3' } } }],
  [/lack model.layers.1/, { config: { num_hidden_layers: 2 } }],
  [/lack lm_head/, { config: { tie_word_embeddings: false } }],
  [/no tensor model.layers.0.self_attn.q_norm/, { shapes: { 'layers.0.self_attn.q_norm': [4] } }],
  [/only byte-level BPE/, { tokenizer: { pre_tokenizer: { type: 'Metaspace' } } }],
  [/no chat template/, { settings: { chat_template: null } }],
])('refuses a model that would come out wrong: %s', async (message, changes) => {
  await expect(convert(changes)).rejects.toThrow(message);
});
