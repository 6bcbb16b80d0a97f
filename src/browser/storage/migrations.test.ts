import { expect, it } from 'vitest';
import { migrate, type Migration } from './migrations.ts';

const MIGRATIONS = ['to 2', 'to 3'].map((name): Migration => (record) => ({
  ...record,
  steps: [...(record.steps as string[]), name],
}));

it.each([
  [1, ['to 2', 'to 3']],
  [2, ['to 3']],
  [3, []],
])('takes format %s through the steps that follow it', (format, steps) => {
  expect(migrate({ format, steps: [] }, MIGRATIONS)).toEqual({ format: 3, steps });
});

it.each([4, 0, -1, 1.5, '1', undefined])('leaves the format %j alone', (format) => {
  const record = { format, steps: [] };
  expect(migrate(record, MIGRATIONS)).toBe(record);
});
