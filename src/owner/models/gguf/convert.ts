import { createWriteStream } from 'node:fs';
import { mkdir, readFile, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { GGMLFileQuantizationType, GGMLQuantizationType } from '@huggingface/gguf';
import { setFloat16 } from '@petamoriken/float16';
import { totalBytes } from '../../../core/models/model-manifest.ts';
import { reason } from '../../files/download.ts';
import { progress } from '../../files/progress.ts';
import { ggufHeader, padding, unsigned, type Metadata, type TensorInfo } from './header.ts';
import {
  interleaveHalves,
  llamaMetadata,
  llamaTensors,
  parseConfig,
  type LlamaConfig,
  type LlamaTensor,
} from './llama.ts';
import { readTensors } from './safetensors.ts';
import { vocabularyMetadata } from './vocabulary.ts';

/** The small files that `describeModel` reads. The last is optional. */
export const DESCRIPTION_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'chat_template.jinja'];

/** wllama cannot load a larger file. */
const MAX_FILE_BYTES = 2 ** 31 - 1;
/** About how many values are in memory at once. */
const SLICE_VALUES = 2 ** 20;

/** Reads the model's config and tokenizer, but not its weights, and throws if the model cannot be converted. */
export async function describeModel(source: string): Promise<{ config: LlamaConfig; metadata: Metadata }> {
  const config = parseConfig(await readJson(join(source, 'config.json')));
  const files = {
    tokenizer: await readJson(join(source, 'tokenizer.json')),
    settings: await readJson(join(source, 'tokenizer_config.json')),
    template: await readFile(join(source, 'chat_template.jinja'), 'utf8').catch(() => undefined),
  };
  const metadata = {
    ...llamaMetadata(config),
    'general.file_type': unsigned(GGMLFileQuantizationType.Q8_0),
    'general.quantization_version': unsigned(2),
    ...vocabularyMetadata(files, config.vocab_size),
  };
  return { config, metadata };
}

/** Converts a folder of Llama-type safetensors to one GGUF file at Q8_0, a slice at a time. */
export async function convertToGguf(source: string, target: string): Promise<void> {
  const { config, metadata } = await describeModel(source);
  const tensors = llamaTensors(config, await readTensors(source)).map((tensor) => ({ ...tensor, ...storage(tensor) }));
  const header = ggufHeader(metadata, tensors);
  const total = totalBytes(tensors);
  if (header.length + total > MAX_FILE_BYTES) {
    throw new Error(`The model would take ${Math.round(total / 1e6)} MB, and a browser can load at most 2 GB.`);
  }

  const report = progress('Converting to GGUF', total);
  async function* contents(): AsyncGenerator<Uint8Array> {
    yield header;
    let done = 0;
    for (const tensor of tensors) {
      yield* encode(tensor);
      yield padding(tensor.bytes);
      report((done += tensor.bytes));
    }
  }
  await mkdir(dirname(target), { recursive: true });
  await pipeline(contents, createWriteStream(`${target}.part`));
  await rename(`${target}.part`, target);
}

/** Norms stay at full precision, as does a matrix whose rows do not divide into blocks. */
function storage({ name, source: { shape } }: LlamaTensor): TensorInfo {
  const values = shape.reduce((product, length) => product * length, 1);
  return shape.length === 2 && (shape[1] ?? 0) % BLOCK_VALUES === 0
    ? { name, shape, type: GGMLQuantizationType.Q8_0, bytes: (values / BLOCK_VALUES) * BLOCK_BYTES }
    : { name, shape, type: GGMLQuantizationType.F32, bytes: values * 4 };
}

async function* encode({ source, shape, type, headRows }: LlamaTensor & TensorInfo): AsyncGenerator<Uint8Array> {
  const [rows = 0, columns = 1] = shape;
  // A slice holds whole heads, so that reordering never reaches outside it.
  const step = (headRows ?? 1) * Math.ceil(SLICE_VALUES / columns / (headRows ?? 1));
  for (let row = 0; row < rows; row += step) {
    const slice = await source.read(row * columns, Math.min(step, rows - row) * columns);
    const values = headRows ? interleaveHalves(slice, headRows, columns) : slice;
    yield type === GGMLQuantizationType.Q8_0 ? quantiseQ8(values) : new Uint8Array(values.buffer);
  }
}

async function readJson(path: string): Promise<unknown> {
  try {
    return JSON.parse(await readFile(path, 'utf8'));
  } catch (cause) {
    throw new Error(`Cannot read the model's ${path}: ${reason(cause)}`, { cause });
  }
}

/** A Q8_0 block is one float16 scale, then 32 signed bytes. */
const BLOCK_VALUES = 32;
const BLOCK_BYTES = 2 + BLOCK_VALUES;

/** Follows ggml's `quantize_row_q8_0_ref`. The number of values must be a multiple of the block's. */
export function quantiseQ8(values: Float32Array): Uint8Array {
  const blocks = values.length / BLOCK_VALUES;
  const bytes = new Int8Array(blocks * BLOCK_BYTES);
  const view = new DataView(bytes.buffer);
  for (let block = 0; block < blocks; block++) {
    const from = block * BLOCK_VALUES;
    const to = block * BLOCK_BYTES;
    let largest = 0;
    for (let i = 0; i < BLOCK_VALUES; i++) largest = Math.max(largest, Math.abs(values[from + i] ?? 0));
    if (!Number.isFinite(largest)) throw new Error('The weights hold a value that is not a finite number.');
    setFloat16(view, to, largest / 127, true);
    const inverse = largest ? 127 / largest : 0;
    for (let i = 0; i < BLOCK_VALUES; i++) {
      const scaled = (values[from + i] ?? 0) * inverse;
      // Storing truncates, so this rounds halves away from zero as C's roundf does.
      bytes[to + 2 + i] = scaled + Math.sign(scaled) * 0.5;
    }
  }
  return new Uint8Array(bytes.buffer);
}
