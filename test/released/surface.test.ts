import { beforeAll, expect, it } from 'vitest';
import released from './names.json' with { type: 'json' };
import { currentSurface, type Surface } from './surface.ts';

let current: Surface;

beforeAll(async () => void (current = await currentSurface()));

it.each(Object.entries(released))('still has the %s that the released manual shows', (kind, names) => {
  expect(names).not.toEqual([]);
  expect(names.filter((name) => !current[kind]?.includes(name))).toEqual([]);
});
