import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Bm25, buildIndex } from './bm25.ts';

it('scores as the formula does, with k1 1.2 and b 0.75', () => {
  const term = fc.constantFrom('a', 'b', 'c', 'constructor', '__proto__');
  fc.assert(
    fc.property(fc.array(fc.array(term), { minLength: 1 }), term, (documents, asked) => {
      const index = new Bm25(JSON.parse(JSON.stringify(buildIndex(documents))));
      const scores = documents.map(() => 0);
      index.visit(asked, (document, saturation) => (scores[document] = saturation * index.idf(asked)));

      const even = documents.flatMap((_, at) => (at % 2 ? [] : at));
      const among = documents.map(() => 0);
      index.visit(asked, (document, saturation) => (among[document] = saturation * index.idf(asked)), even);
      expect(among).toEqual(scores.map((score, at) => (at % 2 ? 0 : score)));

      const holders = documents.filter((terms) => terms.includes(asked)).length;
      const idf = Math.log(1 + (documents.length - holders + 0.5) / (holders + 0.5));
      const mean = documents.flat().length / documents.length || 1;
      documents.forEach((terms, at) => {
        const count = terms.filter((each) => each === asked).length;
        expect(scores[at]).toBeCloseTo((idf * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * terms.length) / mean)), 9);
      });
    }),
    { seed: 1, numRuns: 200 },
  );
});
