import { setFloat16 } from '@petamoriken/float16';

/** A Q8_0 block is one float16 scale, then 32 signed bytes. */
export const BLOCK_VALUES = 32;
export const BLOCK_BYTES = 2 + BLOCK_VALUES;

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
