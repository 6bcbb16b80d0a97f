import fc from 'fast-check';
import { expect, it } from 'vitest';
import { loadedOf, transition, type Download, type DownloadEvent } from './download-state.ts';

const progress = fc.nat().map((loaded): DownloadEvent => ({ type: 'progress', loaded }));
const plain = fc.constantFrom<DownloadEvent>(
  ...(['accept', 'pause', 'arrive', 'end', 'retry', 'delete'] as const).map((type) => ({ type })),
  { type: 'interrupt', cause: 'offline' },
  { type: 'fail', cause: 'slow' },
);
const event = fc.oneof(progress, plain);
const run = (events: DownloadEvent[], from?: Download) => events.reduce(transition, from);
const holds = (property: fc.IProperty<[DownloadEvent[], DownloadEvent]>) => fc.assert(property, { seed: 7 });

it('takes an event twice as it takes it once', () =>
  holds(
    fc.property(fc.array(event), event, (before, next) => {
      expect(run([...before, next, next])).toEqual(run([...before, next]));
    }),
  ));

it('downloads only after the visitor has accepted', () =>
  holds(
    fc.property(fc.array(event), event, (before, next) => {
      const hasBegun = run(before)?.state !== 'downloading' && run([...before, next])?.state === 'downloading';
      expect(!hasBegun || next.type === 'accept').toBe(true);
    }),
  ));

it('lets no late word from another tab undo a deletion', () =>
  holds(
    fc.property(fc.array(event), event, (late, before) => {
      const unasked = late.filter(({ type }) => type !== 'accept');
      expect(run([before, { type: 'delete' }, ...unasked])).toEqual({ state: 'deleted' });
    }),
  ));

it('resumes from what it has', () => {
  const begun = run([{ type: 'accept' }, { type: 'progress', loaded: 9 }]);
  for (const halt of [{ type: 'pause' }, { type: 'interrupt', cause: 'stalled' }] as const)
    expect(loadedOf(run([halt, { type: 'accept' }], begun))).toBe(9);
});
