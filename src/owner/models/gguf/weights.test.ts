import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { quantiseQ8 } from './convert.ts';
import { interleaveHalves } from './llama.ts';
import { readTensors } from './safetensors.ts';

fc.configureGlobal({ seed: 20_260_101, numRuns: 100 });

/** IEEE 754 from its definition, so that no test shares the conversion that it checks. */
function decodeFloat(bits: number, exponentBits: number, fractionBits: number): number {
  const fraction = (bits % 2 ** fractionBits) / 2 ** fractionBits;
  const exponent = Math.floor(bits / 2 ** fractionBits) % 2 ** exponentBits;
  const sign = bits >= 2 ** (exponentBits + fractionBits) ? -1 : 1;
  const bias = 2 ** (exponentBits - 1) - 1;
  if (exponent === 2 ** exponentBits - 1) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - bias) : fraction * 2 ** (1 - bias));
}

describe('the safetensors reader', () => {
  const TYPES = { F32: [4, 8, 23], F16: [2, 5, 10], BF16: [2, 8, 7] } as const;
  let folder: string;
  beforeAll(async () => void (folder = await mkdtemp(join(tmpdir(), 'scout-weights-'))));
  afterAll(() => rm(folder, { recursive: true }));

  function file(header: object | string, data = Buffer.alloc(0)): Buffer {
    const text = Buffer.from(typeof header === 'string' ? header : JSON.stringify(header));
    const length = Buffer.alloc(8);
    length.writeBigUInt64LE(BigInt(text.length));
    return Buffer.concat([length, text, data]);
  }

  async function read(contents: Buffer) {
    await writeFile(join(folder, 'model.safetensors'), contents);
    return readTensors(folder);
  }

  it('reads any slice of any tensor, at any alignment', async () => {
    const tensor = fc.record({
      dtype: fc.constantFrom('F32', 'F16', 'BF16'),
      bytes: fc.uint8Array({ minLength: 4, maxLength: 200, size: 'max' }),
      start: fc.nat(),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(tensor, { minLength: 1, maxLength: 4 }), fc.string(), async (tensors, note) => {
        const header: Record<string, object> = { __metadata__: { note } };
        let data = Buffer.alloc(0);
        const expected = tensors.map(({ dtype, bytes }, index) => {
          const [size, exponentBits, fractionBits] = TYPES[dtype];
          const length = Math.floor(bytes.length / size);
          const own = Buffer.from(bytes.subarray(0, length * size));
          header[`t${index}`] = { dtype, shape: [length], data_offsets: [data.length, data.length + own.length] };
          data = Buffer.concat([data, own]);
          return Array.from({ length }, (_, i) =>
            decodeFloat(own.readUIntLE(i * size, size), exponentBits, fractionBits),
          );
        });
        const found = await read(file(header, data));
        expect(found.map(({ shape }) => shape)).toEqual(expected.map(({ length }) => [length]));
        for (const [index, values] of expected.entries()) {
          const start = tensors[index]!.start % values.length;
          expect([...(await found[index]!.read(start, values.length - start))]).toEqual(values.slice(start));
        }
      }),
    );
  });

  const entry = { dtype: 'F32', shape: [2], data_offsets: [0, 8] };
  it.each([
    [/Git LFS pointer/, Buffer.from('version https://git-lfs.github.com/spec/v1\n')],
    [/cut short/, Buffer.alloc(3)],
    [/cut short/, file({ t: entry }, Buffer.alloc(7))],
    [/header is malformed/, file('{"t":')],
    [/header is malformed/, file({ t: { ...entry, data_offsets: [-8, 0] } })],
    [/Unsupported type I8 of t/, file({ t: { ...entry, dtype: 'I8' } })],
    [/do not match its shape/, file({ t: { ...entry, shape: [3] } }, Buffer.alloc(12))],
  ])('refuses a bad file with %s', async (message, contents) => {
    await expect(read(contents).then(([tensor]) => tensor!.read(0, 2))).rejects.toThrow(message);
  });
});

describe('the quantiser', () => {
  it('restores every value to within half a step, and uses the whole range of each block', () => {
    const block = fc.array(fc.integer({ min: -1e6, max: 1e6 }), { minLength: 32, maxLength: 32 });
    const scaled = fc.tuple(block, fc.integer({ min: -9, max: -3 })).map(([b, power]) => b.map((n) => n * 10 ** power));
    fc.assert(
      fc.property(fc.array(scaled, { minLength: 1, maxLength: 4 }), (blocks) => {
        const bytes = Buffer.from(quantiseQ8(Float32Array.from(blocks.flat())));
        expect(bytes.length).toBe(blocks.length * 34);
        for (const [index, values] of blocks.entries()) {
          const step = Math.max(...values.map(Math.abs)) / 127;
          const scale = decodeFloat(bytes.readUInt16LE(index * 34), 5, 10);
          const levels = values.map((_, i) => bytes.readInt8(index * 34 + 2 + i));
          expect(Math.abs(scale - step)).toBeLessThanOrEqual(Math.max(step * 2 ** -10.99, 2 ** -25));
          expect(Math.max(...levels.map(Math.abs))).toBe(step ? 127 : 0);
          const error = Math.max(...values.map((value, i) => Math.abs(levels[i]! * step - value)));
          expect(error).toBeLessThanOrEqual(step * 0.5001);
        }
      }),
    );
  });

  const block = (...values: number[]) => Float32Array.from({ length: 32 }, (_, i) => values[i] ?? 0);

  it('rounds halves away from zero, as ggml does', () => {
    expect([...new Int8Array(quantiseQ8(block(127, 0.5, -0.5, -2.5)).buffer, 2, 4)]).toEqual([127, 1, -1, -3]);
  });

  it('stores a block of zeros as zeros', () => expect(quantiseQ8(block())).toEqual(new Uint8Array(34)));

  it.each([NaN, -Infinity])('refuses %d', (value) => {
    expect(() => quantiseQ8(block(1, value))).toThrow('not a finite number');
  });
});

it("reorders q and k so that llama.cpp's rotation gives the attention scores of Transformers'", () => {
  /** Rotary embedding of one head, where `pair(i)` names the two rows that turn at the i-th frequency. */
  function rotate(head: number[], position: number, pair: (i: number) => [number, number]): number[] {
    const result = [...head];
    for (let i = 0; i < head.length / 2; i++) {
      const [a, b] = pair(i);
      const angle = position / 100 ** ((2 * i) / head.length);
      result[a] = head[a]! * Math.cos(angle) - head[b]! * Math.sin(angle);
      result[b] = head[a]! * Math.sin(angle) + head[b]! * Math.cos(angle);
    }
    return result;
  }
  const size = fc.integer({ min: 1, max: 4 });
  const cases = fc.record({ heads: size, half: size, columns: size }).chain((shape) => {
    const length = shape.heads * 2 * shape.half * shape.columns;
    const matrix = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: length, maxLength: length });
    return fc.tuple(fc.constant(shape), matrix, matrix, fc.nat(50), fc.nat(50));
  });
  fc.assert(
    fc.property(cases, ([{ heads, half, columns }, q, k, queryAt, keyAt]) => {
      const rows = 2 * half;
      const reorder = (matrix: number[]) => [...interleaveHalves(Float32Array.from(matrix), rows, columns)];
      for (let head = 0; head < heads; head++) {
        for (let column = 0; column < columns; column++) {
          const pick = (matrix: number[]) =>
            Array.from({ length: rows }, (_, row) => matrix[(head * rows + row) * columns + column]!);
          const score = (query: number[], key: number[], pair: (i: number) => [number, number]): number => {
            const turned = rotate(pick(key), keyAt, pair);
            return rotate(pick(query), queryAt, pair).reduce((sum, value, i) => sum + value * turned[i]!, 0);
          };
          const theirs = score(q, k, (i) => [i, i + half]);
          expect(score(reorder(q), reorder(k), (i) => [2 * i, 2 * i + 1])).toBeCloseTo(theirs, 6);
        }
      }
    }),
  );
});
