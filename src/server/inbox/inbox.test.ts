import { expect, it, onTestFinished, vi } from 'vitest';
import { startTestGateway } from '../../../test/support/gateway/harness.ts';
import { Visitor } from '../../../test/support/gateway/visitor.ts';
import { DAY } from '../gateway/time.ts';

const QUESTION = { format: 1, type: 'unanswered', question: 'Do you rent kayaks?' };
const MESSAGE = { format: 1, type: 'message', question: '', message: 'Ring 555 0100 200.', email: 'ann@home.example' };

async function start(settings = {}) {
  const gateway = await startTestGateway([], settings, { secrets: { SCOUT_OWNER_KEY: 'key' } });
  const get = (key: string) => fetch(`${gateway.url}/v1/inbox`, { headers: { Authorization: `Bearer ${key}` } });
  return {
    ...gateway,
    get,
    post: async (body: object, visitor = gateway.visitor) =>
      (await visitor.post('inbox', { body: JSON.stringify(body) })).status,
    read: async () => (await (await get('key')).text()).split('\n').flatMap((line) => (line ? JSON.parse(line) : [])),
  };
}

it('gives the owner alone what was posted, with contact details only in a message', async () => {
  const { post, read, get, logs } = await start();
  await post({ ...QUESTION, question: 'Kayaks? I am ann@home.example', email: 'ann@home.example', extra: 1 });
  await post(MESSAGE);
  expect(await read()).toEqual([
    { format: 1, type: 'unanswered', question: 'Kayaks? I am [email]', at: expect.any(String) },
    { ...MESSAGE, at: expect.any(String) },
  ]);
  expect((await get('other')).status).toBe(404);
  expect(logs).toEqual([]);
});

it('refuses another origin, a large body, and what is no report', async () => {
  const { post, read, url } = await start();
  expect(await post(QUESTION, new Visitor(url, { Origin: 'https://other.test' }))).toBe(403);
  expect(await post({ ...MESSAGE, message: 'a'.repeat(20_000) })).toBe(413);
  for (const body of [{}, { ...MESSAGE, message: ' ' }, { ...QUESTION, format: 9 }]) expect(await post(body)).toBe(400);
  expect(await read()).toEqual([]);
});

it.each([{ limits: { visitorReportsPerHour: 2 } }, { limits: { perHour: 2 } }, { inbox: { most: 2 } }])(
  'takes a message after the reports have met their limit (%j)',
  async (settings) => {
    const { post } = await start(settings);
    const statuses = [];
    for (const body of [QUESTION, QUESTION, QUESTION, MESSAGE]) statuses.push(await post(body));
    expect(statuses).toEqual([204, 204, 429, 204]);
  },
);

it('deletes what is past its days, and takes nothing with none', async () => {
  const { post, read, store } = await start({ inbox: { days: 2 } });
  await post(MESSAGE);
  onTestFinished(() => void vi.useRealTimers());
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + DAY });
  await post(QUESTION);
  vi.setSystemTime(Date.now() + 1.5 * DAY);
  expect(await read()).toMatchObject([{ type: 'unanswered' }]);
  expect(store.all('SELECT * FROM inbox')).toHaveLength(1);
  expect(await (await start({ inbox: { days: 0 } })).post(MESSAGE)).toBe(404);
});
