import { once } from 'node:events';
import { request, type ServerResponse } from 'node:http';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { folderOf, serve } from '../../../test/support/documents.ts';
import { runCli, startServe } from '../../../test/support/gateway/cli.ts';
import { requestOf, BAKERY, bakery, fake, TRUTH } from '../../../test/support/gateway/harness.ts';
import { says, stall, USAGE } from '../../../test/support/gateway/provider.ts';
import { ORIGIN, Visitor } from '../../../test/support/gateway/visitor.ts';
import { fakeAgents, fakeSearch, WEB_QUESTION, WRITTEN } from '../../../test/support/gateway/web.ts';
import { startWorker, workerUrl } from '../../../test/support/gateway/worker.ts';
import type { UsageRow } from './ledger/usage.ts';

const BUILT = resolve('node_modules/.gateway');
const CLI = join(BUILT, 'cli/main.js');
const OWNER = { SCOUT_OWNER_KEY: 'owner' };
const ask = await requestOf();

beforeAll(async () => {
  await build({ mode: 'cli', build: { outDir: join(BUILT, 'cli'), sourcemap: false } });
  await build({ mode: 'worker', build: { outDir: join(BUILT, 'worker') } });
});

interface Started {
  url: string;
  /** With SIGKILL, which is also how miniflare ends workerd. */
  kill(): Promise<unknown>;
}

const configured = (settings: object): Promise<string> =>
  folderOf({ 'gateway.yaml': stringify({ format: 1, origins: [ORIGIN], token: { wait: 0 }, ...settings }) });

async function onNode(folder: string): Promise<Started> {
  const args = [BAKERY, '--config', join(folder, 'gateway.yaml'), '--ledger', join(folder, 'ledger.sqlite')];
  const { url, child } = await startServe(CLI, args, OWNER);
  const exited = once(child, 'exit');
  const kill = () => (child.kill('SIGKILL'), exited);
  onTestFinished(async () => void (await kill()));
  return { url, kill };
}

async function inWorker(folder: string, ai?: string): Promise<Started> {
  await runCli(CLI, ['worker', BAKERY, '--config', join(folder, 'gateway.yaml'), '--out', folder]);
  const worker = startWorker(folder, { ai, bindings: OWNER });
  let disposed: Promise<void> | undefined;
  const kill = () => (disposed ??= worker.dispose());
  onTestFinished(kill);
  return { url: await workerUrl(worker), kill };
}

const read = async (url: string, key = 'owner') =>
  (await fetch(url, { headers: { Authorization: `Bearer ${key}` } })).json();

describe.each([
  ['on Node', onNode],
  ['in a Worker', inWorker],
])('%s', (_, start) => {
  it('admits exactly 50 of 200 concurrent questions, holds the count when killed, and books a disconnect', async () => {
    const provider = await fake([stall, TRUTH]);
    const limits = { perHour: 51, visitorPer10Minutes: 999, visitorPerDay: 999 };
    const folder = await configured({ providers: [provider.entry], limits });
    const first = await start(folder);
    const visitor = new Visitor(first.url);
    const calls = async (url: string) =>
      (await read(`${url}/v1/ledger`)).usage.find((row: { model: string }) => row.model === 'small');

    const headers = { Origin: ORIGIN, Authorization: `Bearer ${(await visitor.fetchToken()).token}` };
    const leaving = request(`${first.url}/v1/answer`, { method: 'POST', headers, agent: false }).end(
      JSON.stringify(ask),
    );
    await expect.poll(() => provider.seen.length, { timeout: 10_000 }).toBe(1);
    // A local workerd notices a connection that is reset, and not one that is closed.
    leaving.socket!.resetAndDestroy();
    await once(leaving, 'error');
    await expect.poll(() => calls(first.url), { timeout: 10_000 }).toMatchObject({ calls: 1, failed: 1 });
    await expect.poll(() => provider.abandoned).toBe(1);
    expect(await read(`${first.url}/status`)).toMatchObject({ health: 'ok', left: { questionsThisHour: 50 } });

    const results = await Promise.all(Array.from({ length: 200 }, () => visitor.send(ask)));
    expect(results.filter(({ text }) => text === TRUTH)).toHaveLength(50);
    expect(results.filter(({ error }) => error?.code === 'busy')).toHaveLength(150);
    const status = await read(`${first.url}/status`);
    expect(status).toMatchObject({
      health: 'quoting',
      builds: [{ hash: bakery.hash }],
      left: { questionsThisHour: 0 },
    });
    await first.kill();

    const { url } = await start(folder);
    expect(await read(`${url}/status`)).toEqual(status);
    const returning = Object.assign(new Visitor(url), { token: visitor.token });
    expect((await returning.send(ask)).error?.code).toBe('busy');
    expect(provider.seen).toHaveLength(51);
    expect(await calls(url)).toMatchObject({ calls: 51, shown: 50 });
    expect((await read(`${url}/v1/ledger`, 'guess')).error.code).toBe('not-found');
    expect(await runCli(CLI, ['report', BAKERY, '--ledger', url], OWNER)).toMatch(/small \(answer\): .* 50 shown/);
  });

  it('streams research, ends a run that its visitor has left, and loses no spend when killed', async () => {
    const [prompt, waiting] = [[WRITTEN], [] as ServerResponse[]];
    const teacher = fakeAgents({ writer: () => prompt.pop() ?? ((response) => waiting.push(response)) });
    const model = { type: 'openai', model: 'large', url: await serve(teacher.listener) };
    const research = { search: { type: 'searxng', url: await serve(fakeSearch().listener) } };
    const folder = await configured({ providers: [model], research, cascade: { store: true, student: model } });
    const first = await start(folder);
    const scout = (...args: string[]) => runCli(CLI, [...args, '--ledger', first.url], OWNER);
    expect(await scout('research', WEB_QUESTION)).toContain(WRITTEN);
    expect(await scout('cascade', 'status')).toMatch(/^reader: 6 rows.*\ntriage: 12 rows/);

    const headers = { Origin: ORIGIN, Authorization: `Bearer ${(await new Visitor(first.url).fetchToken()).token}` };
    const untilWriting = async () => {
      const sent = request(`${first.url}/v1/research/stream`, { method: 'POST', headers, agent: false });
      const [response] = await once(
        sent.on('error', () => {}).end(JSON.stringify({ question: WEB_QUESTION })),
        'response',
      );
      expect(
        String(
          await once(
            response.on('error', () => {}),
            'data',
          ),
        ),
      ).toContain('"event":"start"');
      await expect.poll(() => waiting.length, { timeout: 10_000 }).toBe(1);
      return sent;
    };
    (await untilWriting()).socket!.resetAndDestroy();
    // A local workerd sees the disconnect at its next write. A rejected draft causes one, and the repair is cancelled.
    // cancelled.
    says('It is tall.')(waiting[0]!);
    const writer = async () =>
      (await read(`${first.url}/v1/ledger`)).usage.find(
        (row: UsageRow) => row.purpose === 'writer' && row.fund === 'public',
      );
    await expect.poll(writer, { timeout: 10_000 }).toMatchObject({ failed: 1 });

    waiting.length = 0;
    await untilWriting();
    const status = await read(`${first.url}/status`);
    expect(status.research.runs.left.public).toBe(27);
    await first.kill();
    expect(await read(`${(await start(folder)).url}/status`)).toEqual(status);
  });
});

it('a Worker calls its AI binding, and knows a visitor by Cloudflare’s header alone', async () => {
  const granite = { type: 'workers-ai', model: '@cf/granite', neurons: { input: 100_000, output: 0 }, reads: true };
  const folder = await configured({ providers: [granite], limits: { visitorPer10Minutes: 1 } });
  const reply = JSON.stringify({ response: TRUTH, usage: USAGE });
  const { url } = await inWorker(folder, `export default () => ({ run: async () => (${reply}) });`);
  const from = async (address: string, claimed: string) =>
    (await new Visitor(url, { 'CF-Connecting-IP': address, 'X-Forwarded-For': claimed }).send(ask)).text;
  expect(await from('203.0.113.1', '192.0.2.1')).toBe(TRUTH);
  expect(await from('203.0.113.1', '192.0.2.2')).toBe('');
  expect(await from('203.0.113.2', '192.0.2.1')).toBe(TRUTH);
  const large = await new Visitor(url).send({ ...ask, question: 'x'.repeat(20_000) });
  expect([large.status, large.headers.get('Access-Control-Allow-Origin')]).toEqual([413, ORIGIN]);
  expect((await read(`${url}/status`)).left.neurons).toBe(10_000 - 12);
});

it('`scout serve` needs only its arguments, and `scout report` finds its ledger', async () => {
  const [provider, env] = [await fake([TRUTH]), { XDG_STATE_HOME: await folderOf() }];
  await expect(runCli(CLI, ['report', BAKERY], env)).rejects.toThrow('There is no ledger');
  const server = (provider.entry as { url: string }).url;
  const { url, child } = await startServe(
    CLI,
    [BAKERY, '--origin', ORIGIN, '--server', server, '--model', 'small'],
    env,
  );
  onTestFinished(() => void child.kill('SIGKILL'));
  const visitor = new Visitor(url);
  await expect.poll(async () => (await visitor.send(ask)).text, { interval: 500, timeout: 10_000 }).toBe(TRUTH);
  const { costs } = JSON.parse(await runCli(CLI, ['report', BAKERY, '--json'], env));
  expect(costs.lines[0]).toMatchObject({ model: 'small', shown: 1, perShown: 11 });
  child.kill();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

it('`scout research --mock` and `scout cascade simulate` need nothing else, and say that they are simulated', async () => {
  const env = { XDG_STATE_HOME: await folderOf() };
  const lines = await runCli(CLI, ['research', 'What is knowledge distillation?', '--mock', '--json'], env);
  const events = lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(events.filter(({ simulated }) => !simulated)).toEqual([]);
  expect(new Set(events.map(({ servedBy }) => servedBy))).toEqual(new Set([undefined, 'teacher', 'tool', 'student']));
  expect(events.at(-1)).toMatchObject({ outcome: 'written', answer: expect.stringMatching(/\[3\]\. Simulated/) });
  await expect(runCli(CLI, ['research', 'Why?'], env)).rejects.toThrow('needs a search service');

  const figures = JSON.parse(
    await runCli(CLI, ['cascade', 'simulate', '--days', '1', '--requests', '9', '--json'], env),
  );
  expect(figures).toMatchObject({ simulated: true, seed: 1, studentShare: 0, agreement: null, saved: 0 });
});
