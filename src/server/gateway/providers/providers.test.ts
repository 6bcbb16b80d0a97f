import { describe, expect, it } from 'vitest';
import { requestOf, fake, LIE, startTestGateway, TRUTH } from '../../../../test/support/gateway/harness.ts';
import { decides, events, json, says, stall, USAGE, type Step } from '../../../../test/support/gateway/provider.ts';
import type { Ai } from './metered.ts';

const GRANITE = { type: 'workers-ai', model: '@cf/granite', neurons: { input: 1542, output: 10_158 }, reads: true };
const REST = { ...GRANITE, account: 'acct' };
const ROUTER = { type: 'openrouter', model: undefined };

const failure = (code: number, message = 'It failed.') => ({ error: { code, message } });
const delta = (content: string, finish_reason: string | null = null) => ({
  choices: [{ delta: { content }, finish_reason }],
});

function binding(reply: (model: string) => unknown): Ai & { runs: [string, object][] } {
  const runs: [string, object][] = [];
  return { runs, run: async (model, input) => (runs.push([model, input]), reply(model)) };
}

describe('requests', () => {
  it('asks OpenRouter’s free router for no reasoning, with room for some, and names the model that answered', async () => {
    const router = await fake([says(TRUTH, { model: 'lab/lucky:free', usage: USAGE })], ROUTER);
    const { ask } = await startTestGateway([router], {}, { secrets: { OPENROUTER_API_KEY: 'sk-1' } });
    expect(await ask()).toMatchObject({ text: TRUTH, model: 'lab/lucky:free', attempts: 1 });
    expect(router.seen).toMatchObject([
      {
        url: '/v1/chat/completions',
        authorization: 'Bearer sk-1',
        body: { model: 'openrouter/free', temperature: 0, reasoning: { enabled: false, exclude: true } },
      },
    ]);
    expect(router.seen[0]!.body.max_tokens).toBeGreaterThan(512);
  });

  it('calls Workers AI by REST', async () => {
    const rest = await fake([TRUTH], REST);
    const { ask, usage } = await startTestGateway([rest], {}, { secrets: { CLOUDFLARE_API_TOKEN: 'cf' } });
    expect((await ask()).text).toBe(TRUTH);
    expect(rest.seen).toMatchObject([{ url: '/v1/accounts/acct/ai/v1/chat/completions', authorization: 'Bearer cf' }]);
    expect(usage()).toMatchObject([{ neurons: 60 * 1542 + 12 * 10_158, micros: 3, estimated: 0, shown: 1 }]);
  });

  it.each([
    ['Granite’s form', () => ({ response: TRUTH, usage: USAGE })],
    ['OpenAI’s form', () => ({ choices: [{ message: { content: TRUTH }, finish_reason: 'stop' }], usage: USAGE })],
    [
      'a stream',
      () => new Response(`data: ${JSON.stringify({ response: TRUTH, usage: USAGE })}\n\ndata: [DONE]\n\n`).body,
    ],
  ])('reads the binding’s reply in %s', async (_, reply) => {
    const ai = binding(reply);
    const { ask, usage } = await startTestGateway([{ entry: GRANITE }], {}, { ai });
    expect((await ask()).text).toBe(TRUTH);
    expect(ai.runs).toMatchObject([['@cf/granite', { chat_template_kwargs: { enable_thinking: false } }]]);
    expect(usage()).toMatchObject([{ input: 60, output: 12 }]);
  });

  it('reads a stream past its comments, and takes usage and cost from its last chunk', async () => {
    const last = { choices: [], usage: { ...USAGE, cost: 0.0012341 } };
    const stream = events(
      ': OPENROUTER PROCESSING',
      delta('Yes, we'),
      delta(TRUTH.slice(7), 'stop'),
      last,
      'data: [DONE]',
    );
    const { ask, usage } = await startTestGateway([await fake([stream], { ...ROUTER, stream: true })]);
    expect((await ask()).text).toBe(TRUTH);
    expect(usage()).toMatchObject([{ micros: 1235, estimated: 0 }]);
  });

  it('marks usage that was not reported as an estimate', async () => {
    const { ask, usage } = await startTestGateway([await fake([says(TRUTH, {})])]);
    await ask();
    expect(usage()).toMatchObject([{ estimated: 1, output: Math.ceil(TRUTH.length / 3.5) }]);
  });

  it('adds and leaves out the fields that the owner sets, with their types, and keeps its limit', async () => {
    const fields = { reasoning_effort: 'null', max_tokens: 'null', max_completion_tokens: '9999', top_p: '0.5' };
    const server = await fake([TRUTH], {
      fields: { ...fields, chat_template_kwargs: { think: 'false', as: ['low'] } },
    });
    expect((await (await startTestGateway([server])).ask()).text).toBe(TRUTH);
    expect(server.seen[0]!.body).toEqual({
      model: 'small',
      messages: expect.any(Array),
      stream: false,
      temperature: 0,
      top_p: 0.5,
      chat_template_kwargs: { think: false, as: ['low'] },
      max_completion_tokens: expect.toSatisfy((limit) => limit < 1000),
    });
  });

  it('names a decision model to Workers AI by the last segment of its path', async () => {
    const gate = await fake([decides(0)], { ...REST, model: '@cf/cloudflare/clef-flash' });
    const { ask } = await startTestGateway([await fake([TRUTH])], { gate: { provider: gate.entry } });
    expect((await ask()).error?.code).toBe('off-topic');
  });

  it.each([
    ['a'.repeat(64), 200, 3],
    ['b'.repeat(64), 503, 2],
  ])('calls a pinned Ollama model only if its digest matches', async (digest, status, requests) => {
    const tags = json(200, { models: [{ name: 'small:latest', digest }] });
    const ollama = await fake(status === 200 ? [tags, TRUTH] : [tags], { digest: `sha256:${'a'.repeat(12)}` });
    const { ask, usage } = await startTestGateway([ollama]);
    expect([await ask(), await ask()]).toMatchObject([{ status }, { status }]);
    expect(ollama.seen).toHaveLength(requests);
    expect(ollama.seen[0]!.url).toBe('/api/tags');
    expect(usage('digest')).toHaveLength(1);
  });
});

describe('thinking', () => {
  it.each([
    `<think>They deliver 900 miles?</think>\n${TRUTH}`,
    `Perhaps by zeppelin.</think>${TRUTH}`,
    `${TRUTH} <think>Should I add zeppelins`,
  ])('is stripped from %j', async (reply) => {
    expect(await (await startTestGateway([await fake([reply])])).ask()).toMatchObject({ text: TRUTH, attempts: 1 });
  });

  it.each(['<think>The user wants', `Okay, the user asks about delivery. ${TRUTH}`])(
    'is no answer: %j',
    async (reply) => {
      expect(await (await startTestGateway([await fake([reply, TRUTH])])).ask()).toMatchObject({
        text: TRUTH,
        attempts: 2,
      });
    },
  );
});

const cloudflare = (status: number, code: number) =>
  json(status, { success: false, errors: [{ code, message: 'No.' }] });

/** Each failure, and how many calls a lone model gets before the question is given up. */
const FAILURES: [string, Step, calls: number, object?][] = [
  ['moderation', json(403, failure(403)), 1],
  ['a wrong key', json(401, failure(401)), 1],
  ['a model that is down', json(502, failure(502)), 3],
  ['no provider', json(503, failure(503)), 3],
  ['an overflowing context', json(400, { error: { code: 400, type: 'exceed_context_size_error' } }), 1],
  ['an error at the top of a 200', json(200, failure(502)), 3],
  ['an error in a choice, with text', json(200, { choices: [{ message: { content: TRUTH }, ...failure(502) }] }), 3],
  ['an error in a chunk', events(delta(TRUTH), failure(502)), 3],
  ['a stream that ends early', events(delta(TRUTH)), 3],
  ['empty content', json(200, { choices: [{ message: { content: null }, finish_reason: 'stop' }] }), 3],
  ['a page that is not JSON', (response) => response.end('<html>'), 3],
  ['a dropped connection', (response) => response.destroy(), 3],
  ['a redirect', json(307, {}, { Location: '/elsewhere' }), 3],
  ['a reply without end', (response) => response.end('x'.repeat(2e6)), 1],
  ['no capacity by REST', cloudflare(429, 3040), 3, REST],
  ['a retired model by REST', cloudflare(410, 5028), 1, REST],
];

describe('failures', () => {
  it.each(FAILURES)('moves to the next model after %s', async (_, step, calls, settings) => {
    const [first, second] = [await fake([step], settings), await fake([TRUTH], { model: 'second' })];
    const both = await startTestGateway([first, second]);
    expect(await both.ask()).toMatchObject({ text: TRUTH, attempts: 2, model: 'second' });
    expect(both.usage().find(({ model }) => model !== 'second')).toMatchObject({ failed: 1, estimated: 1, shown: 0 });
    expect(both.usage().every(({ micros }) => micros > 0)).toBe(true);

    expect(await (await startTestGateway([first])).ask()).toMatchObject({
      status: 503,
      error: { code: 'unavailable' },
    });
    expect(first.seen).toHaveLength(1 + calls);
  });

  it.each([
    ...[3040, 3007, 3008].map((code) => [code, 'unavailable', 6]),
    ...[3006, 5007, 3042, 5028, 5035].map((code) => [code, 'unavailable', 2]),
    [3021, 'busy', 1],
    ...[3036, 4006].map((code) => [code, 'quota', 1]),
  ])('takes the binding’s error %i as %s', async (code, outcome, runs) => {
    const ai = binding(() => Promise.reject(new Error(`${code}: it failed`)));
    const { ask } = await startTestGateway([{ entry: GRANITE }], {}, { ai });
    for (const result of [await ask(), await ask()]) expect(result.error?.code).toBe(outcome);
    expect(ai.runs).toHaveLength(Number(runs));
  });

  it.each<[string, Step, string, string?]>([
    ['no credit', json(402, failure(402)), 'quota'],
    ['the day’s free requests', json(429, failure(429, 'Rate limit exceeded: free-models-per-day')), 'quota'],
    ['the same inside a 200', json(200, failure(429, 'free-models-per-day')), 'quota'],
    ['the minute’s', json(429, failure(429, 'Rate limit exceeded: free-models-per-min')), 'busy', '60'],
    ['Groq’s limit', json(429, { error: { message: 'on tokens per minute' } }, { 'retry-after': '7' }), 'busy', '7'],
  ])('makes no call to any model of an account after %s', async (_, step, code, retryAfter) => {
    const router = await fake([step], ROUTER);
    const { ask, url } = await startTestGateway([router, { entry: { ...router.entry, model: 'other:free' } }]);
    const [first, second] = [await ask(), await ask()];
    expect([first, second]).toMatchObject(Array(2).fill({ status: 429, error: { code } }));
    expect(first.headers.get('Retry-After')).toMatch(retryAfter ?? /^\d+$/);
    expect(router.seen).toHaveLength(1);
    expect(await (await fetch(`${url}/status`)).json()).toMatchObject({ health: 'quoting' });
  });

  it('takes one upstream model’s limit for that model’s alone', async () => {
    const upstream = { error: { code: 429, message: 'Provider returned error', metadata: { provider_name: 'Lab' } } };
    const router = await fake([json(429, upstream), TRUTH], { ...ROUTER, model: 'busy:free' });
    const { ask } = await startTestGateway([router, { entry: { ...router.entry, model: 'other:free' } }]);
    expect([await ask(), await ask()]).toMatchObject([{ text: TRUTH, model: 'other:free' }, { text: TRUTH }]);
  });

  it('goes on to an account that has a quota of its own', async () => {
    const spent = await fake([cloudflare(429, 3036)], REST);
    const { ask } = await startTestGateway([spent, await fake([TRUTH])]);
    expect([await ask(), await ask()]).toMatchObject([
      { text: TRUTH, attempts: 2 },
      { text: TRUTH, attempts: 1 },
    ]);
  });

  it('makes three calls at most, for failures and repairs together', async () => {
    const [down, vague] = [
      await fake([json(500, {})], { reads: false }),
      await fake(['Yes, we deliver.'], { model: 'vague', reads: false }),
    ];
    const result = await (await startTestGateway([down, vague])).ask();
    expect(result).toMatchObject({ status: 200, text: '', attempts: 3 });
    expect([down.seen.length, vague.seen.length]).toEqual([1, 2]);
  });

  it('does not retry a model that cannot read after a false claim, and passes on none of it', async () => {
    const result = await (await startTestGateway([await fake([LIE, TRUTH], { reads: false })])).ask();
    expect(result).toMatchObject({ status: 200, text: '', attempts: 1 });
    expect(JSON.stringify([result, ...result.headers])).not.toContain('zeppelin');
  });
});

describe('time', () => {
  it('hangs up on a stalled model, and asks the next', async () => {
    const slow = await fake([stall], { timeout: 0.8 });
    expect((await (await startTestGateway([slow, await fake([TRUTH], { model: 'second' })])).ask()).text).toBe(TRUTH);
    await expect.poll(() => slow.abandoned).toBe(1);
  });

  it('gives the last model the whole deadline, and then books all that it could have used', async () => {
    const slow = await fake([stall], { timeout: 0.01 });
    const { ask, usage } = await startTestGateway([slow], { deadline: 1.5 });
    expect(await ask()).toMatchObject({ status: 200, text: '', late: true, attempts: 1 });
    expect(usage()).toMatchObject([{ failed: 1, estimated: 1, output: slow.seen[0]!.body.max_tokens }]);
  });

  it('starts no call with too little time left', async () => {
    const [slow, next] = [await fake([stall], { timeout: 0.92 }), await fake([TRUTH], { model: 'second' })];
    expect(await (await startTestGateway([slow, next], { deadline: 1 })).ask()).toMatchObject({ text: '', late: true });
    expect(next.seen).toEqual([]);
  });

  it('cancels the call of a client that has gone, and books it', async () => {
    const slow = await fake([stall]);
    const { visitor, usage, logs } = await startTestGateway([slow]);
    const leaving = new AbortController();
    const sent = visitor.send(await requestOf(), leaving.signal).catch(() => 'left');
    await expect.poll(() => slow.seen.length).toBe(1);
    leaving.abort();
    expect(await sent).toBe('left');
    await expect.poll(() => [slow.abandoned, logs]).toMatchObject([1, [{ outcome: 'cancelled' }]]);
    expect(usage()).toMatchObject([{ calls: 1, failed: 1 }]);
  });
});
