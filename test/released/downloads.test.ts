import { expect, it, vi } from 'vitest';
import { Downloads } from '../../src/browser/downloads/shared-downloads.ts';
import { fakeSite } from '../support/fake-page.ts';
import { readJson } from './testing.ts';

const STORED_AT = 1798700000000;
const MODELS = ['Xenova/all-MiniLM-L6-v2', 'Qwen3-1.7B', 'Qwen2.5-1.5B', 'SmolLM2-135M', 'SmolLM2-360M'];
const CRASHED = { state: 'failed', cause: 'crashed' };

it.each([
  [1, CRASHED, 'downloading'],
  [60, CRASHED, 'paused'],
  [31 * 24 * 60, undefined, 'paused'],
])('opens the released download states after %i minutes', async (minutes, failure, state) => {
  const records = await readJson<object>('downloads.json');
  Object.assign(fakeSite().storage, records);
  vi.setSystemTime(STORED_AT + minutes * 60_000);
  const downloads = new Downloads(() => undefined);
  expect(MODELS.map((model) => downloads.get(model))).toEqual([
    { state: 'deleted' },
    failure,
    { state: 'interrupted', loaded: 52428800, cause: 'offline' },
    { state: 'paused', loaded: 10000000 },
    { state, loaded: 120000000 },
  ]);
});
