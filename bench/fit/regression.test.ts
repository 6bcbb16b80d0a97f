import fc from 'fast-check';
import { expect, it } from 'vitest';
import { weigh } from '../../src/core/engine/find/weights.ts';
import { fitLogistic, fitSoftmax, withThreshold } from './regression.ts';

it('recovers the weights that made the data', () => {
  const weight = fc.integer({ min: -20, max: 20 }).map((tenths) => tenths / 10);
  fc.assert(
    fc.property(fc.record({ bias: weight, a: weight, b: weight }), (truth) => {
      const examples = [-1, 0, 1]
        .flatMap((a) => [-1, 0, 1].map((b) => ({ a, b })))
        .flatMap((signals) => {
          const chance = 1 / (1 + Math.exp(-weigh(truth, signals)));
          return [true, false].map((label) => ({ signals, label, weight: label ? chance : 1 - chance }));
        });
      const fitted = fitLogistic(examples, ['a', 'b']);
      for (const [name, value] of Object.entries(truth)) expect(fitted[name]).toBeCloseTo(value, 1);
    }),
    { seed: 1, numRuns: 10 },
  );
});

it('refuses to fit where no option is right', () => {
  const choices = [{ options: [{ signals: { a: 1 }, isRight: false }], weight: 1 }];
  expect(() => fitSoftmax(choices, ['a'])).toThrow('No case can fit a.');
});

it('sets the threshold at the share that was asked for', () => {
  const examples = Array.from({ length: 20 }, (_, a) => ({ signals: { a } }));
  const weights = withThreshold({ bias: 3, a: 2 }, examples, 0.75);
  expect(examples.filter(({ signals }) => weigh(weights, signals) < 0)).toHaveLength(15);
});
