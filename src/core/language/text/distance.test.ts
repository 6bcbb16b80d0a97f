import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { editDistance } from './distance.ts';

/** Optimal string alignment, straight from its definition. */
function reference(a: string, b: string): number {
  if (!a || !b) return a.length + b.length;
  const swapped = a.length > 1 && b.length > 1 && a[0] === b[1] && a[1] === b[0];
  return Math.min(
    reference(a.slice(1), b) + 1,
    reference(a, b.slice(1)) + 1,
    reference(a.slice(1), b.slice(1)) + Number(a[0] !== b[0]),
    swapped ? reference(a.slice(2), b.slice(2)) + 1 : Infinity,
  );
}

describe('editDistance', () => {
  it.each([
    ['price', 'price', 0],
    ['pirce', 'price', 1],
    ['prce', 'price', 1],
    ['prise', 'price', 1],
    ['', 'ab', 2],
    ['warranty', 'price', 3],
  ])('from "%s" to "%s", with a limit of 2, is %i', (a, b, expected) => {
    expect(editDistance(a, b, 2)).toBe(expected);
  });

  it('agrees with the definition up to the limit', () => {
    const word = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 6 });
    fc.assert(
      fc.property(word, word, fc.nat(6), (a, b, limit) => {
        expect(editDistance(a, b, limit)).toBe(Math.min(reference(a, b), limit + 1));
      }),
      { seed: 9, numRuns: 1000 },
    );
  });
});
