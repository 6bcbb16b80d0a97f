import {
  GGUFValueType,
  serializeGgufMetadata,
  type GGMLQuantizationType,
  type GGUFTypedMetadata,
} from '@huggingface/gguf';

interface Value {
  type: GGUFValueType;
  subType?: GGUFValueType;
  value: unknown;
}
export type Metadata = Record<string, Value>;

export const text = (value: string): Value => ({ type: GGUFValueType.STRING, value });
export const unsigned = (value: number): Value => ({ type: GGUFValueType.UINT32, value });
export const float = (value: number): Value => ({ type: GGUFValueType.FLOAT32, value });
export const flag = (value: boolean): Value => ({ type: GGUFValueType.BOOL, value });
export const texts = (value: string[]): Value => ({ type: GGUFValueType.ARRAY, subType: GGUFValueType.STRING, value });
export const integers = (value: number[]): Value => ({
  type: GGUFValueType.ARRAY,
  subType: GGUFValueType.INT32,
  value,
});

export interface TensorInfo {
  name: string;
  /** Outermost first. GGUF stores it the other way round. */
  shape: number[];
  type: GGMLQuantizationType;
  bytes: number;
}

const ALIGNMENT = 32;

/** The zeros that bring `length` bytes up to GGUF's alignment. */
export function padding(length: number): Buffer {
  return Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);
}

/** Everything before the first tensor's data. The library writes the metadata, but has no writer for the tensor table. */
export function ggufHeader(metadata: Metadata, tensors: TensorInfo[]): Buffer {
  const counted = {
    version: unsigned(3),
    tensor_count: { type: GGUFValueType.UINT64, value: BigInt(tensors.length) },
    ...metadata,
  };
  // The table follows the metadata with no padding between them.
  const parts = [serializeGgufMetadata(counted as unknown as GGUFTypedMetadata, { alignment: 1 })];
  let offset = 0;
  for (const { name, shape, type, bytes } of tensors) {
    const label = Buffer.from(name);
    parts.push(uint64(label.length), label, uint32(shape.length), ...shape.toReversed().map(uint64));
    parts.push(uint32(type), uint64(offset));
    offset += bytes + padding(bytes).length;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, padding(header.length)]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

function uint64(value: number): Buffer {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes;
}
