import { expect, it } from 'vitest';
import { fakeSite, never, offer, pass } from '../../../test/support/fake-page.ts';
import type { Engine } from '../worker/engine.ts';

const offers = async () => [offer('cpu', 'tiny', 400, true)];
const starts: Engine['load'] = (model, _, onStart) =>
  onStart().then(
    () => ({ isLoaded: true, runtime: { name: 'cpu', model } }),
    () => ({ isLoaded: false, cause: 'start' }),
  );
const isCutShort: Engine['load'] = (_, __, onStart) => onStart().then(never);

it('starts a model again after each start that the browser’s end cut short', async () => {
  const site = fakeSite({ offers });
  for (let day = 0; day < 3; day++) {
    site.engine.load = isCutShort;
    await site.visit();
    site.engine.load = starts;
    expect((await site.visit()).models).toMatchObject({ active: { model: 'tiny' }, failures: [] });
  }
});

it('bars a model after two such starts in a row, until the visitor tries again', async () => {
  const site = fakeSite({ offers, load: isCutShort });
  await site.visit();
  await site.visit();
  site.engine.load = starts;
  const barred = { active: undefined, failures: [{ model: 'tiny', cause: 'crashed' }] };
  expect((await site.visit()).models).toMatchObject(barred);
  const session = await site.visit();
  expect(await session.accept('any')).toMatchObject(barred);
  expect(await session.accept('retry')).toMatchObject({ active: { model: 'tiny' }, failures: [] });
});

/** The search model arrives at once, and the generator gets as far as `reports` say. */
function downloading(reports: Parameters<Parameters<Engine['load']>[1]>[]) {
  let hasSearch = false;
  return fakeSite({
    offers: async () => [offer('encoder', 'search', 50, hasSearch), offer('cpu', 'tiny', 400)],
    async load(id, onProgress, onStart) {
      if (id === 'tiny') return Promise.all(reports.map((report) => onProgress(...report))).then(never);
      hasSearch = true;
      await onStart();
      return { isLoaded: true };
    },
  });
}

it('shows the same bar after a reload, though the last bytes were not saved', async () => {
  const reports: [number][] = [[100]];
  const site = downloading(reports);
  const session = await site.visit();
  void session.accept('proposal');
  await pass();
  expect(session.models?.progress).toEqual({ loaded: 150, total: 450 });
  reports[0] = [96];
  expect((await site.visit()).models?.progress).toEqual({ loaded: 150, total: 450 });
});

it('leaves a finished download out of a later one’s bar', async () => {
  const session = await downloading([[100]]).visit();
  await session.accept('search');
  void session.accept('proposal');
  await pass();
  expect(session.models?.progress).toEqual({ loaded: 100, total: 400 });
});

it('says at once that storage is full, and does not download again unasked', async () => {
  const site = downloading([[12], [100, 'full']]);
  const session = await site.visit();
  void session.accept('proposal');
  await pass();
  expect(session.models).toMatchObject({ loading: 'tiny', cause: 'full' });
  expect((await site.visit()).models).toMatchObject({ loading: undefined, proposal: { model: 'tiny', bytes: 400 } });
});
