import { expect, it, vi } from 'vitest';
import { fakeSite, never, offer, pass, replyOf } from '../../../test/support/fake-page.ts';
import type { Engine } from '../worker/engine.ts';
import type { Session } from './session.ts';

const ask = (session: Session, text: string): void => void session.ask(text).catch(() => undefined);
const outcomes = ({ turns }: Session) => turns.map(({ state, answer }) => state ?? answer?.text);
const stalls: Engine['ask'] = async ({ text }) => (text === 'stalled' ? never() : replyOf(text));
const hangsAfterQuoting: Engine['ask'] = (_, onUpdate) => (onUpdate(replyOf('quote').answer), never());
const withModel: Partial<Engine> = {
  offers: async () => [offer('cpu', 'tiny', 400, true)],
  load: async () => ({ isLoaded: true, runtime: { name: 'cpu', model: 'tiny' } }),
};

it('gives up a stopped question that waits for the network, and keeps the worker for the next', async () => {
  const site = fakeSite({ ask: vi.fn(stalls) });
  const session = await site.visit();
  site.engine.open = never;
  ask(session, 'stalled');
  await pass(1000);
  session.stop();
  ask(session, 'next');
  await pass(3000);
  expect(outcomes(session)).toEqual(['failed', 'next']);
  await pass(120_000);
  expect(site.workers).toHaveLength(1);
  expect(site.engine.ask).toHaveBeenCalledTimes(2);
});

it('fails a question whose new worker never opens, and starts another for the next', async () => {
  const site = fakeSite({ ask: stalls });
  const session = await site.visit();
  const { open } = site.engine;
  site.engine.open = never;
  ask(session, 'stalled');
  await pass(120_000);
  site.engine.open = open;
  ask(session, 'next');
  await pass();
  expect(outcomes(session)).toEqual(['failed', 'next']);
});

it('can be stopped while a new worker opens', async () => {
  const site = fakeSite();
  const session = await site.visit();
  site.engine.open = never;
  session.supervisor!.restart();
  ask(session, 'waiting');
  session.stop();
  await pass(3000);
  expect(outcomes(session)).toEqual(['failed']);
});

it('keeps the quote and replaces a worker whose model ignores a stop', async () => {
  const site = fakeSite({ ...withModel, ask: hangsAfterQuoting });
  const session = await site.visit();
  const reply = session.ask('long');
  await pass();
  session.stop();
  await pass(3000);
  expect((await reply).answer).toMatchObject({ text: 'quote', trace: { ended: 'stopped' } });
  expect(site.workers.map(({ isEnded }) => isEnded)).toEqual([true, false]);
  expect(session.models?.active?.model).toBe('tiny');
});

it.each([
  ['blames the model for a missed deadline once it has the question', hangsAfterQuoting, ['slow']],
  ['does not blame the model for a deadline that search missed', stalls, []],
])('%s', async (_, answer, causes) => {
  const session = await fakeSite({ ...withModel, ask: answer }).visit();
  ask(session, 'stalled');
  await pass(60_000);
  expect(session.busy).toBe(false);
  expect(session.models?.failures?.map(({ cause }) => cause)).toEqual(causes);
});

it('follows a new build that has removed the vectors of a download', async () => {
  const site = fakeSite({ offers: async () => [offer('encoder', 'search', 50)] });
  site.engine.load = async (_, __, onStart) => {
    if (site.workers.at(-1)?.bundle !== site.bundle) return { isLoaded: false, cause: 'missing' };
    await onStart();
    return { isLoaded: true };
  };
  const session = await site.visit();
  site.bundle = 'second';
  expect(await session.accept('search')).toMatchObject({ isSearchReady: true, failures: [] });
});

it('has the question that finds a new build wait for the search models, and for no other', async () => {
  const searching = new Set<unknown>();
  const site = fakeSite({
    offers: async () => [offer('encoder', 'search', 50, true), offer('cpu', 'tiny', 400, true)],
    ask: async () => replyOf(searching.has(site.bundle) ? 'by meaning' : 'by words'),
    async load(id) {
      await new Promise((resolve) => setTimeout(resolve, id === 'search' ? 1000 : 60_000));
      searching.add(site.bundle);
      return { isLoaded: true };
    },
  });
  const session = await site.visit();
  await pass(120_000);
  site.bundle = 'second';
  ask(session, 'question');
  await pass(1000);
  expect(outcomes(session)).toEqual(['by meaning']);
});
