import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Document } from 'yaml';
import { z } from 'zod';
import { DataFile } from './data-file.ts';

const read = (text: string) => new DataFile({ path: 'a.yaml', text }).read(z.unknown());

const text = fc.oneof(
  fc.string({ unit: 'grapheme', minLength: 1 }),
  fc
    .array(fc.constantFrom(' ', '\n', '\t', ':', '#', '- ', '"', "'", '007', '1.50', 'null', '~', '*a', '&a', '|', 'é'))
    .map((parts) => `${parts.join('')}.`),
);
const entry = fc.dictionary(fc.stringMatching(/^[a-z ]{0,5}[a-z]$/), fc.oneof(text, fc.array(text)), {
  noNullPrototype: true,
});

it('reads back what an import writes', () => {
  fc.assert(
    fc.property(fc.array(entry), (passages) => {
      const yaml = new Document({ passages }, { schema: 'failsafe' }).toString({ lineWidth: 0 });
      expect(read(yaml)).toEqual({ passages });
    }),
    { seed: 2, numRuns: 300 },
  );
});

it('follows anchors and merges', () =>
  expect(read('a: &x { b: 1 }\nc: { <<: *x, d: 2 }')).toEqual({ a: { b: '1' }, c: { b: '1', d: '2' } }));

it('names the line of a repeated key', () =>
  expect(() => read('a:\n  b: 1\n  c: 2\n  b: 3')).toThrow('a.yaml:4: cannot be read: Map keys must be unique'));
