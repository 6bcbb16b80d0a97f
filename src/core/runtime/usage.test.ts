import { afterEach, expect, it, vi } from 'vitest';
import { SpeedMeter } from './usage.ts';

afterEach(() => vi.useRealTimers());

it('forgets a slow moment, so that the model is tried again', () => {
  vi.useFakeTimers();
  const meter = new SpeedMeter();
  meter.record({ tokens: 1, ms: 1000 }, { tokens: 1, ms: 1000 });
  expect(meter.speed).toEqual({ prefill: 1, decode: 1 });
  vi.advanceTimersByTime(31_000);
  expect(meter.speed).toBeUndefined();
  meter.record({ tokens: 20, ms: 1000 }, { tokens: 10, ms: 1000 });
  expect(meter.speed).toEqual({ prefill: 20, decode: 10 });
});
