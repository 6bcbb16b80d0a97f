import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import type { Site } from '../../src/server/gateway/answer/packages.ts';
import { configSchema } from '../../src/server/gateway/config.ts';
import { Ledger } from '../../src/server/gateway/ledger/ledger.ts';
import { startGateway } from '../../src/server/node/server.ts';
import { memoryStore, openStore, type Store } from '../../src/server/node/sqlite.ts';
import wrangler from '../../workers/wrangler.json' with { type: 'json' };
import { buildIn, fake, requestOf, startTestGateway } from '../support/gateway/harness.ts';
import { Visitor } from '../support/gateway/visitor.ts';
import { BUILD, copyReleased, lastJson, readJson, readWorkerSite, RELEASED, scout } from './testing.ts';

const QUESTION = 'Why are vinyl and PVC banned?';
const WORDING =
  'Vinyl and PVC are banned, since they release chlorine gas that corrodes the mirrors and harms your lungs.';

/** A ledger's figures are those of the last hour, day or month. */
function returnToRelease(): void {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-12-27T10:30:00Z'), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
}

async function openLedger(file: string): Promise<Store> {
  const store = await openStore(file);
  onTestFinished(() => store.close());
  return store;
}

async function start(site: Site): Promise<string> {
  const options = { host: '127.0.0.1', port: 0, store: memoryStore(), secrets: {}, log: () => undefined };
  const gateway = await startGateway(site, options);
  onTestFinished(() => gateway.stop());
  return gateway.url;
}

const json = await readFile(join(RELEASED, `built/scout-assets/bundle-${BUILD}.json`), 'utf8');
const RELEASED_BUILD = { hash: BUILD, language: 'en', json };

describe('the released ledger', () => {
  it('gives scout report its sums', async () => {
    const at = await copyReleased();
    returnToRelease();
    const output = await scout('report', at('package'), '--ledger', at('ledger.sqlite'), '--json');
    const { costs } = lastJson(output) as { costs: { lines: object[]; total: { micros: number; shown: number } } };
    const sums = { calls: 10, failed: 3, estimated: 3, input: 543, output: 84, micros: 92, shown: 7, perShown: 14 };
    expect(costs.lines).toMatchObject([{ model: 'house-model', purpose: 'answer', ...sums }, { model: 'ledger' }]);
    expect(costs.total.shown).toBe(7);
    // An upgrade books the rows that it writes.
    expect(costs.total.micros).toBeGreaterThanOrEqual(181);
  });

  it('keeps its count of the hour’s questions', async () => {
    const at = await copyReleased();
    returnToRelease();
    const ledger = new Ledger(await openLedger(at('ledger.sqlite')));
    const { limits } = configSchema.parse({ format: 1, limits: { perHour: 10 } });
    expect(ledger.standing(limits).left.questionsThisHour).toBe(2);
  });
});

describe('a gateway that has been upgraded on the released ledger', () => {
  it('answers from its own build, and not from the one that the ledger holds', async () => {
    const at = await copyReleased();
    returnToRelease();
    await writeFile(at('package/more.yaml'), 'passages: [{ id: kiln, text: The kiln is fired on Mondays. }]');
    const [builds, store] = [[await buildIn(at('package'))], await openLedger(at('ledger.sqlite'))];
    const { ask, visitor } = await startTestGateway([await fake([WORDING])], {}, { builds, store });
    expect(await ask(QUESTION)).toMatchObject({ text: WORDING });
    expect(await visitor.send(await requestOf(QUESTION, RELEASED_BUILD))).toMatchObject({ status: 409 });
  });
});

describe('the released Worker site', () => {
  it('starts a gateway with its build, models and limits', async () => {
    const status = await (await fetch(`${await start(await readWorkerSite())}/status`)).json();
    expect(status).toMatchObject({
      health: 'ok',
      builds: [{ hash: BUILD, language: 'en' }],
      models: [
        { model: '@cf/ibm-granite/granite-4.0-h-micro' },
        { model: 'openrouter/free' },
        { model: 'house-model' },
      ],
      left: { questionsThisHour: 200 },
    });
  });

  it('answers from the released build', async () => {
    const site = await readWorkerSite();
    // The site's own models and judge are on other hosts.
    const { providers } = configSchema.parse({ format: 1, providers: [(await fake([WORDING])).entry] });
    const url = await start({ ...site, config: { ...site.config, providers, judge: undefined } });
    expect(await new Visitor(url).send(await requestOf(QUESTION, RELEASED_BUILD))).toMatchObject({ text: WORDING });
  });

  it('has a wrangler.json that fits the current Worker, since scout worker never replaces it', async () => {
    const released = await readJson<typeof wrangler>('worker/wrangler.json');
    for (const key of ['main', 'ai', 'durable_objects', 'migrations', 'compatibility_flags'] as const)
      expect(released[key], key).toEqual(wrangler[key]);
  });
});
