import fc from 'fast-check';
import { expect, it } from 'vitest';
import { packVectors, quantise, Vectors } from './vectors.ts';

const unit = fc
  .array(fc.integer({ min: -999, max: 999 }), { minLength: 32, maxLength: 32 })
  .filter((values) => values.some(Boolean))
  .map((values) => Float32Array.from(values, (value) => value / Math.hypot(...values)));

it('keeps cosines to within 0.02 in a byte for each dimension', () => {
  fc.assert(
    fc.property(unit, unit, unit, (first, second, query) => {
      const vectors = new Vectors(packVectors([[1, 0], [], [1]], [first, second].map(quantise)), 3);
      const exact = [second, first, second].map((row) => row.reduce((sum, value, at) => sum + value * query[at]!, 0));
      const got = [0, 1, 2].flatMap((source) => vectors.cosines(source, query));
      expect(got).toHaveLength(3);
      got.forEach((cosine, at) => expect(Math.abs(cosine - exact[at]!)).toBeLessThan(0.02));
    }),
    { seed: 2, numRuns: 200 },
  );
});

it('refuses vectors that are cut short, or are another bundle’s', () => {
  const bytes = packVectors([[0]], [Int8Array.of(1, 2)]);
  expect(() => new Vectors(bytes, 2)).toThrow(/do not belong/);
  for (const length of [0, 7, bytes.length - 1])
    expect(() => new Vectors(bytes.slice(0, length), 1)).toThrow(/do not belong/);
});
