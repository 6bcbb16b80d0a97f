import { expect, it, onTestFinished, vi } from 'vitest';
import { countdown } from './progress.ts';

function linesOf(total: number, steps: [ms: number, done: number][]): unknown[] {
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  let now = 0;
  const report = countdown('Encoding', total, () => now, false);
  for (const [ms, done] of steps) {
    now = ms;
    report(done);
  }
  return write.mock.calls.map(([line]) => line);
}

it('tells the time left from the pace since the first report, now and then', () => {
  const steps: [number, number][] = [
    [9000, 100],
    [10_000, 200],
    [11_000, 300],
    [12_000, 400],
    [99_000, 9100],
    [108_000, 10_000],
  ];
  expect(linesOf(10_000, steps)).toEqual([
    'Encoding: 300 of 10000, about 2 min left\n',
    'Encoding: 9100 of 10000, about 9 s left\n',
    'Encoding: 10000 of 10000\n',
  ]);
});

it('says nothing of a job that is soon done', () => {
  expect(
    linesOf(50, [
      [500, 25],
      [900, 50],
    ]),
  ).toEqual([]);
});
