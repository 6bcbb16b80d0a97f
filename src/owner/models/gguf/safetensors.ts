import { open, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { getFloat16 } from '@petamoriken/float16';
import { z } from 'zod';

const VALUE_BYTES = { F32: 4, F16: 2, BF16: 2 } as const;
type ValueType = keyof typeof VALUE_BYTES;

export interface SourceTensor {
  name: string;
  /** Outermost first, as PyTorch has it. */
  shape: number[];
  /** Reads `count` values, from the one at index `start`. */
  read: (start: number, count: number) => Promise<Float32Array>;
}

const MAX_HEADER_BYTES = 100_000_000;
const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(z.int().min(0)),
  data_offsets: z.tuple([z.int().min(0), z.int()]),
});

/** `model.safetensors` and its shards, but not an adapter or a second copy under another name. */
export function isWeightsFile(path: string): boolean {
  return /^model(-\d+-of-\d+)?\.safetensors$/.test(path);
}

export async function readTensors(folder: string): Promise<SourceTensor[]> {
  const files = (await readdir(folder)).filter(isWeightsFile).sort();
  if (files.length === 0) throw new Error(`${folder} has no model.safetensors, whole or in shards.`);
  return (await Promise.all(files.map((file) => readHeader(join(folder, file))))).flat();
}

async function readHeader(path: string): Promise<SourceTensor[]> {
  const length = Number(Buffer.from(await readBytes(path, 0, 8)).readBigUInt64LE());
  if (length > MAX_HEADER_BYTES) throw new Error(`${path} is not a safetensors file. Is it a Git LFS pointer?`);
  const header = parseHeader(await readBytes(path, 8, length));
  if (!header) throw new Error(`${path} is not a safetensors file: its header is malformed.`);
  return Object.entries(header).map(([name, { dtype, shape, data_offsets: offsets }]) => {
    if (!Object.hasOwn(VALUE_BYTES, dtype)) {
      throw new Error(`Unsupported type ${dtype} of ${name}: use BF16, F16 or F32 weights.`);
    }
    const type = dtype as ValueType;
    const size = VALUE_BYTES[type];
    // Otherwise a read would run on into the next tensor, and the model would be wrong with no sign of it.
    if (offsets[1] - offsets[0] !== shape.reduce((bytes, count) => bytes * count, size)) {
      throw new Error(`${path} is damaged: the bytes of ${name} do not match its shape.`);
    }
    const read = async (start: number, count: number): Promise<Float32Array> =>
      toFloats(await readBytes(path, 8 + length + offsets[0] + start * size, count * size), type);
    return { name, shape, read };
  });
}

function parseHeader(bytes: ArrayBuffer): Record<string, z.infer<typeof entrySchema>> | undefined {
  try {
    const header = JSON.parse(Buffer.from(bytes).toString()) as Record<string, unknown>;
    delete header.__metadata__;
    return z.record(z.string(), entrySchema).parse(header);
  } catch {
    return undefined;
  }
}

async function readBytes(path: string, position: number, length: number): Promise<ArrayBuffer> {
  const file = await open(path);
  try {
    const bytes = new Uint8Array(length);
    const { bytesRead } = await file.read(bytes, 0, length, position);
    if (bytesRead < length) throw new Error(`${path} is cut short.`);
    return bytes.buffer;
  } finally {
    await file.close();
  }
}

function toFloats(bytes: ArrayBuffer, type: ValueType): Float32Array {
  if (type === 'F32') return new Float32Array(bytes);
  if (type === 'F16') {
    const view = new DataView(bytes);
    return new Float32Array(bytes.byteLength / 2).map((_, i) => getFloat16(view, i * 2, true));
  }
  // A bfloat16 is the upper half of a float32.
  const words = new Uint32Array(new Uint16Array(bytes));
  for (let i = 0; i < words.length; i++) words[i] = (words[i] ?? 0) << 16;
  return new Float32Array(words.buffer);
}
