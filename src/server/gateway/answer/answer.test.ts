import { cp } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { folderOf, writeFiles } from '../../../../test/support/documents.ts';
import {
  requestOf,
  BAKERY,
  bakery,
  buildIn,
  fake,
  startTestGateway,
  TRUTH,
} from '../../../../test/support/gateway/harness.ts';
import { decides, json, READING_REPLIES, stall } from '../../../../test/support/gateway/provider.ts';
import { memoryStore } from '../../node/sqlite.ts';

async function bakeryWith(text: string) {
  const folder = await folderOf();
  await cp(BAKERY, folder, { recursive: true });
  await writeFiles(folder, { 'more.yaml': `passages: [{ id: more, text: ${text} }]` });
  return buildIn(folder);
}

describe('an answer', () => {
  it('is prompted from the gateway’s own copy, and repaired with the verifier’s reasons', async () => {
    const provider = await fake(['Yes, we deliver.', TRUTH], { reads: false });
    const result = await (await startTestGateway([provider])).ask();
    const parts = [{ text: TRUTH, kind: 'generated', sources: ['delivery'] }];
    expect(result.wordings).toMatchObject([{ parts, marked: { delivery: [1] } }]);
    expect(result.headers.get('X-Scout-Checks')).toMatch(/^verifier=reject;why=\S+, verifier=pass$/);
    const [draft, repair] = provider.seen.map(({ body }) => body.messages.at(-1)!.content);
    expect(draft).toContain('by bicycle');
    expect(repair).toContain('5 miles');
  });

  it('keeps a true sentence, and drops the lie after it', async () => {
    const { ask } = await startTestGateway([await fake([`${TRUTH} We also deliver 900 miles by zeppelin.`])]);
    expect((await ask()).text).toBe(TRUTH);
  });

  it('is never given from an earlier build, which may hold a withdrawn fact', async () => {
    const [before, now] = [await bakeryWith('We bake on site.'), await bakeryWith('We mill on site.')];
    const [provider, store] = [await fake(['We bake on site.']), memoryStore()];
    const request = await requestOf('What do you bake on site?', before);
    const send = async (build: typeof bakery) =>
      (await startTestGateway([provider], {}, { builds: [build], store })).visitor.send(request);
    expect(await send(before)).toMatchObject({ text: 'We bake on site.' });
    expect(await send(now)).toMatchObject({ status: 409, error: { code: 'build' } });
    expect(provider.seen).toHaveLength(1);
  });

  it('is refused for another build, with advice in the log', async () => {
    const { visitor, logs } = await startTestGateway([await fake([TRUTH])]);
    await visitor.send({ ...(await requestOf()), build: '0'.repeat(16) });
    expect(logs).toMatchObject([{ outcome: 'build', advice: expect.stringContaining('restart') }]);
  });

  it('is refused while the ledger cannot be written, which the status and the log say', async () => {
    const { ask, url, store, logs } = await startTestGateway([await fake([TRUTH])]);
    const status = async () => (await fetch(`${url}/status`)).json();
    store.run('PRAGMA query_only = ON');
    expect((await ask()).status).toBe(503);
    expect(await status()).toMatchObject({ health: 'quoting', ledger: 'unwritable' });
    expect(logs).toMatchObject([{ advice: expect.stringMatching(/ledger cannot be written.*readonly.*disk/) }]);
    store.run('PRAGMA query_only = OFF');
    expect((await ask()).text).toBe(TRUTH);
    expect(await status()).toMatchObject({ health: 'ok', ledger: 'ok' });
  });
});

describe('a model that its configuration does not vouch for', () => {
  const READS = Object.values(READING_REPLIES);
  const UNSURE = 'Where do I leave my scooter?';
  const PARKING = 'There is free parking behind the bakery.';
  const unsure = {
    build: bakery.hash,
    question: UNSURE,
    stance: 'unknown',
    sources: [],
    excerpts: [{ id: 'parking', from: 0, to: 1 }],
  };

  it('takes the reading test once, and then reads where the page was unsure', async () => {
    const [provider, store] = [await fake([...READS, PARKING], { reads: undefined }), memoryStore()];
    for (let start = 0; start < 2; start++) {
      const { visitor } = await startTestGateway([provider], {}, { store });
      expect(await visitor.send(unsure)).toMatchObject({ text: PARKING, attempts: 1 });
    }
    expect(provider.seen).toHaveLength(READS.length + 2);
  });

  it('is not shown the sections if it fails, and still words a settled answer', async () => {
    const provider = await fake(['Yes, you can.', TRUTH], { reads: undefined });
    const { visitor, ask } = await startTestGateway([provider]);
    expect((await ask()).text).toBe(TRUTH);
    expect(await visitor.send(unsure)).toMatchObject({ status: 200, text: '' });
    expect(JSON.stringify(provider.seen)).not.toContain('behind the bakery');
  });
});

describe('the judge', () => {
  const judged = async (...verdicts: Parameters<typeof fake>[0]) => {
    const [writer, judge] = [
      await fake([TRUTH]),
      await fake(verdicts, { model: 'judge', timeout: verdicts.includes(stall) ? 0.3 : 5 }),
    ];
    const gateway = await startTestGateway([writer], { judge: { provider: judge.entry } });
    return { writer, judge, gateway, result: await gateway.ask() };
  };

  it('sees the verified text, passes it at 0.5, and is metered', async () => {
    const { judge, gateway, result } = await judged(decides(0.5));
    expect(result.text).toBe(TRUTH);
    expect(result.headers.get('X-Scout-Checks')).toBe('verifier=pass, judge=pass;p=0.50');
    expect(gateway.logs).toMatchObject([{ checks: ['verifier=pass', 'judge=pass;p=0.50'] }]);
    const body = { model: 'judge', state: expect.stringContaining(TRUTH), questions: { q: { type: 'noul' } } };
    expect(judge.seen).toMatchObject([{ url: '/v1/systemone', body }]);
    expect(gateway.usage('judge')).toMatchObject([{ calls: 1, input: 80, estimated: 0 }]);
  });

  it('has a rejected reply written again, in another way', async () => {
    const { writer, result } = await judged(decides(0.49), decides(0.9));
    expect(result).toMatchObject({ text: TRUTH, attempts: 2 });
    expect(writer.seen.map(({ body }) => body.temperature)).toEqual([0, 0.7]);
  });

  it('leaves the quote when it rejects all three', async () => {
    const { gateway, result } = await judged(decides(0.1));
    expect(result).toMatchObject({ status: 200, text: '', attempts: 3 });
    expect(gateway.usage()).toMatchObject([{ shown: 0 }]);
  });

  it.each([json(500, {}), json(200, { answers: {} }), stall])(
    'lets the answer through when it fails (%#)',
    async (step) => {
      const { result } = await judged(step);
      expect(result).toMatchObject({ text: TRUTH, attempts: 1 });
      expect(result.headers.get('X-Scout-Checks')).toContain('judge=error');
    },
  );

  it('runs on Workers AI, by the binding and by REST', async () => {
    const clef = { type: 'workers-ai', model: '@cf/cloudflare/clef-flash', neurons: { input: 3455 } };
    const verdict = { answers: { q: { noul: 0.8 } } };
    const rest = await fake([json(200, { success: true, errors: [], result: verdict })], { ...clef, account: 'a' });
    for (const provider of [clef, rest.entry]) {
      const { ask } = await startTestGateway(
        [await fake([TRUTH])],
        { judge: { provider } },
        { ai: { run: async () => verdict } },
      );
      expect((await ask()).headers.get('X-Scout-Checks')).toContain('judge=pass;p=0.80');
    }
    expect(rest.seen).toMatchObject([{ url: '/v1/accounts/a/ai/run/@cf/cloudflare/clef-flash' }]);
  });
});

describe('the topic gate', () => {
  it.each([
    [decides(0.15), 200, 'gate=pass;p=0.15, verifier=pass'],
    [decides(0.14), 422, 'gate=reject;p=0.14'],
    [json(503, {}), 200, 'gate=error, verifier=pass'],
  ])('sees the earlier questions, and decides before any model writes (%#)', async (step, status, checks) => {
    const [writer, gate] = [await fake([TRUTH]), await fake([step], { model: 'gate' })];
    const { visitor } = await startTestGateway([writer], { gate: { provider: gate.entry } });
    expect((await visitor.fetchToken()).gate).toBe(true);
    const result = await visitor.send({ ...(await requestOf()), earlier: ['A?', 'B?', 'C?', 'D?'] });
    expect([result.status, result.headers.get('X-Scout-Checks')]).toEqual([status, checks]);
    expect(gate.seen[0]!.body.state).toContain('A?\nB?\nC?\nD?');
    expect(writer.seen).toHaveLength(status === 200 ? 1 : 0);
  });
});
