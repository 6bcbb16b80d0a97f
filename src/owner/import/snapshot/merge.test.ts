import fc from 'fast-check';
import { expect, it } from 'vitest';
import { mergeFields, mergeBaseOf } from './merge.ts';

const KEYS = ['price', 'size', 'colour'];
const facts = fc.dictionary(fc.constantFrom(...KEYS), fc.constantFrom(['a'], ['b'], ['c']));
const entity = (own: Record<string, string[]>) => ({ id: 'e', name: 'E', facts: own });

it('follows the source in each fact that only it has changed, and disputes only what both have', () =>
  fc.assert(
    fc.property(facts, facts, facts, (base, own, source) => {
      const { updates, conflicts } = mergeFields(entity(own), entity(source), mergeBaseOf(entity(base)));
      for (const key of KEYS) {
        const [was, ours, theirs] = [base, own, source].map((each) => each[key]?.[0]);
        const merged = updates.has(`facts.${key}`) ? updates.get(`facts.${key}`)?.[0] : ours;
        expect(merged).toBe(ours === was ? theirs : ours);
        expect(conflicts.includes(`facts.${key}`)).toBe(ours !== undefined && new Set([was, ours, theirs]).size === 3);
      }
    }),
    { seed: 11, numRuns: 300 },
  ));
