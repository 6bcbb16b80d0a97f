import { beforeAll, expect, it } from 'vitest';
import { currentSurface, type Surface } from './surface.ts';
import { readJson } from './testing.ts';

const released = await readJson<Surface>('surface.json');
let current: Surface;

beforeAll(async () => void (current = await currentSurface()));

it.each(Object.entries(released))('still has the released %s', (kind, names) => {
  expect(names).not.toEqual([]);
  expect(names.filter((name) => !current[kind]?.includes(name))).toEqual([]);
});
