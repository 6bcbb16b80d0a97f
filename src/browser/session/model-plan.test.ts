import { expect, it } from 'vitest';
import type { FailureCause } from '../downloads/failure.ts';
import type { ListedModel } from '../worker/messages.ts';
import { statusOf } from './model-plan.ts';

const offer = (part: ListedModel['part'], model: string, standsInFor?: string) => ({
  id: model,
  part,
  model,
  bytes: 1,
  cached: false,
  standsInFor,
});
const offers = [offer('webgpu', 'large'), offer('webgpu', 'small', 'large'), offer('cpu', 'tiny')];

it.each<[Record<string, FailureCause>, string]>([
  [{}, 'large'],
  [{ large: 'precision' }, 'large'],
  [{ large: 'memory' }, 'small'],
  [{ large: 'slow' }, 'small'],
  [{ large: 'start' }, 'tiny'],
  [{ large: 'memory', small: 'memory' }, 'tiny'],
])('after the failures %j, offers the %s model', (failures, model) => {
  const state = { offers, downloads: new Map(), loaded: new Set<string>(), allowsHosted: false };
  expect(statusOf({ ...state, failures: new Map(Object.entries(failures)) }).proposal?.model).toBe(model);
});
