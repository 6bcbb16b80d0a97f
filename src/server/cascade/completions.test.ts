import OpenAI from 'openai';
import { expect, it } from 'vitest';
import { fake, startTestGateway } from '../../../test/support/gateway/harness.ts';
import { json, USAGE } from '../../../test/support/gateway/provider.ts';

const secrets = { SCOUT_CASCADE_KEY: 'key', SCOUT_OWNER_KEY: 'owner' };
const request = { model: 'any', messages: [{ role: 'user' as const, content: 'Mood of: lovely soup' }] };
const scored = (content: string, logprob: number) =>
  json(200, {
    choices: [{ message: { content }, finish_reason: 'stop', logprobs: { content: [{ logprob }] } }],
    usage: USAGE,
  });

const clientOf = (url: string, task?: string, apiKey = 'key') =>
  new OpenAI({ baseURL: `${url}/v1`, apiKey, defaultHeaders: { 'X-Scout-Task': task } }).chat.completions;

it('serves the official client from the student, or from the teacher where the operator has pinned', async () => {
  const [teacher, student] = [await fake(['Pleased'], { model: 'large' }), await fake([scored('Happy', -0.1)])];
  const { url, usage } = await startTestGateway(
    [teacher],
    { cascade: { fallback: student.entry, pinned: ['legal'], audit: 0 } },
    { secrets },
  );

  const reply = await clientOf(url, 'mood').create({ ...request, model: 'large', temperature: 2 });
  expect(reply).toMatchObject({
    object: 'chat.completion',
    model: 'small',
    choices: [{ message: { role: 'assistant', content: 'Happy' }, finish_reason: 'stop' }],
    usage: { total_tokens: 72 },
    scout: { servedBy: 'student', certified: false, confidence: 0.6 + 0.4 * Math.exp(-0.1), cost: 33 },
  });
  expect(student.seen.map(({ body }) => [body.temperature, body.logprobs])).toEqual(Array(3).fill([0.7, true]));
  expect(usage('api:mood')).toMatchObject([{ calls: 3, micros: 33, fund: 'public' }]);

  const stream = clientOf(url, 'legal').stream({ ...request, stream_options: { include_usage: true } });
  const streamed = await stream.finalChatCompletion();
  expect(streamed).toMatchObject({ model: 'large', choices: [{ message: { content: 'Pleased' } }], usage: USAGE });
  expect(student.seen).toHaveLength(3);
});

it('is behind its key and the spending cap, and names what is wrong with a request', async () => {
  const teacher = await fake(['Pleased']);
  const { url } = await startTestGateway([teacher], { limits: { researchDollarsPerDay: 0.0001 } }, { secrets });
  await expect(clientOf(url, 'mood', 'owner').create(request)).rejects.toThrow(OpenAI.AuthenticationError);
  await expect(clientOf(url).create(request)).rejects.toThrow('X-Scout-Task must name the task');
  await expect(clientOf(url, 'mood').create({ ...request, tools: [] })).rejects.toThrow('tools: is not supported');
  await expect(clientOf(url, 'mood').create(request)).rejects.toMatchObject({ status: 429, code: 'quota' });
  await expect(clientOf((await startTestGateway([teacher])).url, 'mood', 'undefined').create(request)).rejects.toThrow(
    OpenAI.NotFoundError,
  );
  expect(teacher.seen).toEqual([]);
});

it('lets only the owner export and delete the teacher’s answers', async () => {
  const settings = { cascade: { store: true, fallback: (await fake(['a', 'b', 'c'])).entry, audit: 0 } };
  const { url } = await startTestGateway([await fake(['Pleased'])], settings, { secrets });
  await clientOf(url, 'triage').create({ ...request, messages: [{ role: 'user', content: 'From ann@mail.test' }] });
  const rows = (key: string, method = 'GET') =>
    fetch(`${url}/v1/cascade/rows?task=api:triage`, { method, headers: { Authorization: `Bearer ${key}` } });
  expect([(await rows('key')).status, (await rows('key', 'DELETE')).status]).toEqual([404, 404]);
  expect(await (await rows('owner')).json()).toMatchObject({
    messages: [{ content: 'From [email]' }, { role: 'assistant', content: 'Pleased' }],
    provenance: { teacher: 'small', why: 'escalated' },
  });
  await rows('owner', 'DELETE');
  expect(await (await rows('owner')).text()).toBe('');
});
