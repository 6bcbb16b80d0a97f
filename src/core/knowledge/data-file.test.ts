import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Document, parse } from 'yaml';
import { parseQuickly } from './data-file.ts';

const text = fc.oneof(
  fc.string({ unit: 'grapheme', minLength: 1 }),
  fc
    .array(fc.constantFrom(' ', '\n', '\t', ':', '#', '- ', '"', "'", '007', '1.50', 'null', '~', '*a', '&a', '|', 'é'))
    .map((parts) => `${parts.join('')}.`),
);
const entry = fc.dictionary(fc.stringMatching(/^[a-z ]{0,5}[a-z]$/), fc.oneof(text, fc.array(text)), {
  noNullPrototype: true,
});

it('reads what an import writes as the other parser does, or not at all', () => {
  let read = 0;
  fc.assert(
    fc.property(fc.array(entry), (passages) => {
      const yaml = new Document({ passages }, { schema: 'failsafe' }).toString({ lineWidth: 0 });
      const quick = parseQuickly(yaml);
      if (quick && ++read) expect(quick).toEqual(parse(yaml, { schema: 'failsafe' }));
    }),
    { seed: 2, numRuns: 300 },
  );
  expect(read).toBeGreaterThan(100);
});

it.each(['a: &x [1]\nb: *x', 'a:\nb: 1', 'a: 1\na: 2', 'a: {<<: {b: 1}}', 'a: "open'])(
  'leaves %j to the other',
  (yaml) => expect(parseQuickly(yaml)).toBeUndefined(),
);
