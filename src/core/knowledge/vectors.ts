const VECTORS_FORMAT = 1;
const HEADER_FIELDS = 5;

/** Quantises to int8, scaled to the largest component. The scale is dropped, since a cosine does not depend on it. */
export function quantise(vector: Float32Array): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return Int8Array.from(vector, (value) => Math.round((value / largest) * 127));
}

/**
 * As 32-bit integers: the format, the dimensions, the counts of units, references and rows, where each unit's
 * references start, and the references. Then the rows, a byte for each dimension. Equal texts share a row.
 */
export function packVectors(rowsOfUnits: number[][], rows: Int8Array[]): Uint8Array {
  const dimensions = rows[0]?.length ?? 0;
  const references = rowsOfUnits.flat();
  const starts = [0];
  for (const own of rowsOfUnits) starts.push((starts.at(-1) ?? 0) + own.length);
  const header = [VECTORS_FORMAT, dimensions, rowsOfUnits.length, references.length, rows.length];
  const table = new Uint32Array([header, starts, references].flat());
  const bytes = new Uint8Array(table.byteLength + rows.length * dimensions);
  bytes.set(new Uint8Array(table.buffer));
  rows.forEach((row, at) => bytes.set(row, table.byteLength + at * dimensions));
  return bytes;
}

interface Part {
  dimensions: number;
  starts: Uint32Array;
  references: Uint32Array;
  rows: Int8Array;
}

const MISMATCH = 'These vectors do not belong to this bundle. Build the site again.';

function readPart(bytes: Uint8Array): Part & { length: number } {
  const table = (fields: number): Uint32Array => new Uint32Array(new Uint8Array(bytes.subarray(0, fields * 4)).buffer);
  const [format, dimensions = 0, units = 0, references = 0, rows = 0] =
    bytes.length < HEADER_FIELDS * 4 ? [] : table(HEADER_FIELDS);
  const fields = HEADER_FIELDS + units + 1 + references;
  const length = fields * 4 + rows * dimensions;
  if (format !== VECTORS_FORMAT || bytes.length < length) throw new Error(MISMATCH);
  const numbers = table(fields).subarray(HEADER_FIELDS);
  return {
    ...{ dimensions, length, starts: numbers.subarray(0, units + 1), references: numbers.subarray(units + 1) },
    rows: new Int8Array(bytes.buffer, bytes.byteOffset + fields * 4, rows * dimensions),
  };
}

export class Vectors {
  private readonly locations: [part: Part, unit: number][] = [];

  /** `bytes` holds one vectors file, or several concatenated, each covering the next range of units. */
  constructor(bytes: Uint8Array, unitCount: number) {
    let at = 0;
    do {
      const part = readPart(bytes.subarray(at));
      for (let unit = 0; unit < part.starts.length - 1; unit++) this.locations.push([part, unit]);
      at += part.length;
    } while (at < bytes.length);
    if (this.locations.length !== unitCount) throw new Error(MISMATCH);
  }

  /** The cosine of a normalised `query` with each text of unit `number`, in the order of `encoderTexts`. */
  cosines(number: number, query: Float32Array): number[] {
    const [{ dimensions, starts, references, rows }, unit] = this.locations[number] as [Part, number];
    return Array.from(references.subarray(starts[unit], starts[unit + 1]), (row) => {
      let dot = 0;
      let square = 0;
      for (let at = 0, offset = row * dimensions; at < dimensions; at++) {
        const value = rows[offset + at] ?? 0;
        dot += value * (query[at] ?? 0);
        square += value * value;
      }
      return dot / (Math.sqrt(square) || 1);
    });
  }
}
