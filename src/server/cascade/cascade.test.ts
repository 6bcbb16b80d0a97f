import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Ledger } from '../gateway/ledger/ledger.ts';
import { Refusal } from '../gateway/refusal.ts';
import { memoryStore } from '../node/sqlite.ts';
import { simulate } from '../research/simulated/days.ts';
import { simulated } from '../research/simulated/mock.ts';
import { CallLimit, CallBudget } from './call-budget.ts';
import { Cascade, type CascadeSettings } from './cascade.ts';
import { lastMessageOf, type CascadeModels, type ChatRequest } from './chat-model.ts';
import { clientTask } from './task.ts';
import { redactMessage } from './training-rows.ts';
import { advanceTrial } from './trial.ts';
import { countVotes } from './vote.ts';

const task = clientTask('mood');
const signal = new AbortController().signal;
const fail = (): never => {
  throw new Refusal('upstream');
};

/** A cascade whose teacher says "good", and whose models can be told what to say next. */
function setUp(settings: Partial<CascadeSettings> = {}, role: 'student' | 'fallback' = 'student') {
  const replies = { teacher: (): string => 'good', student: (): string => 'good' };
  const requests: ChatRequest[] = [];
  const [teacher, student] = (['teacher', 'student'] as const).map((name) => {
    const model = simulated(name, (request) => (requests.push(request), replies[name]()));
    return { ...model, complete: async (request: ChatRequest, budget: CallBudget) => model.complete(request, budget) };
  });
  const models: CascadeModels = {
    teacher: teacher!,
    student: () => student,
    ...(role === 'fallback' && { fallback: student }),
  };
  const all = { pinned: [], store: true, mostRows: 5000, audit: 0, ...settings };
  const cascade = new Cascade(new Ledger(memoryStore()), all);
  let count = 0;
  const ask = async (content = `review ${++count}`, spare = 9) => {
    const budget = new CallBudget(new CallLimit(spare), 1);
    const prompt = { messages: [{ role: 'user' as const, content }], maxTokens: 5 };
    return { ...(await cascade.answer({ task, prompt }, { models, fund: 'public', budget, signal })), budget };
  };
  const askMany = async (rows: number) => {
    while (rows-- > 0) await ask();
  };
  const register = (calls = Infinity, who = student!) =>
    advanceTrial(cascade, task, who, { budget: new CallBudget(new CallLimit(calls)), signal });
  return { cascade, models, replies, requests, settings: all, student: student!, ask, askMany, register };
}

describe('confidence', () => {
  const of = (...samples: [string, number?][]) => {
    const tokens = { input: 0, output: 0 };
    return countVotes(
      samples.map(([text, logProbability]) => ({ text, logProbability, model: '', tokens, cut: false })),
      task,
    );
  };

  it('is the majority’s share, with its likelihood where there is one', () => {
    expect(of(['Good.'], ['bad'], ['good'])).toMatchObject({ confidence: 2 / 3, winner: { label: 'good' } });
    expect(of(['{"a":1,"b":2}'], ['{ "b": 2, "a": 1 }'], [' ']).confidence).toBe(2 / 3);
    expect(of(['good', -0.1], ['good', -0.3], ['bad', -9]).confidence).toBeCloseTo(
      0.6 * (2 / 3) + 0.4 * Math.exp(-0.2),
    );
    expect([of(['good'], ['bad']), of([''], [''], [''])]).toEqual([{ confidence: 1 / 3 }, { confidence: 0 }]);
  });
});

describe('a version', () => {
  it('goes live only with a certificate, is tried across requests, and is rolled back by its audits', async () => {
    const { cascade, replies, requests, settings, ask, askMany, register } = setUp();
    await askMany(50);
    await expect(register()).rejects.toThrow('too few held-out rows');
    await askMany(350);
    expect(requests.some(({ isSample }) => isSample)).toBe(false);

    expect((await register(50)).trial?.outcomes).toHaveLength(16);
    replies.student = fail;
    await expect(register()).rejects.toThrow('A model failed');
    expect((await ask()).servedBy).toBe('teacher');
    replies.student = () => 'good';
    expect(await register()).toMatchObject({ number: 1, state: 'certified', certificate: { threshold: 1 } });
    const tried = requests.filter(({ isSample }) => isSample);
    const shown = new Set(tried.flatMap(({ messages }) => messages.slice(0, -1).map(({ content }) => content)));
    expect(tried.filter((request) => shown.has(lastMessageOf(request)))).toEqual([]);
    await expect(register()).rejects.toThrow('0 of the 59');

    const rows = cascade.trainingRows.newest(task.name);
    expect(await ask()).toMatchObject({
      servedBy: 'student',
      certified: true,
      allTeacherMicros: 2000,
      budget: { micros: 300 },
    });
    expect(await ask('short of calls', 2)).toMatchObject({
      servedBy: 'teacher',
      escalated: false,
      budget: { calls: 1 },
    });
    expect(cascade.trainingRows.newest(task.name)).toBe(rows + 1);

    settings.audit = 1;
    replies.teacher = fail;
    expect(await ask()).toMatchObject({ servedBy: 'student', audited: false });
    replies.teacher = () => 'bad';
    expect(await ask()).toMatchObject({ servedBy: 'student', audited: true, budget: { micros: 2300 } });
    await askMany(3);
    expect(await ask()).toMatchObject({ servedBy: 'teacher', value: 'bad', escalated: false });
    expect(cascade.versions.of(task.name)).toMatchObject([{ state: 'rolled-back' }]);
  });

  it('is refused if it is sure and wrong, and leaves the live one as it is', async () => {
    const { cascade, models, student, askMany, register } = setUp();
    await askMany(400);
    await register();
    const tuned = {
      ...simulated('student', (request) => (lastMessageOf(request).endsWith('7') ? 'bad' : 'good')),
      model: 'tuned',
    };
    expect(await register(Infinity, tuned)).toMatchObject({ number: 2, state: 'refused' });
    expect(cascade.candidates(task.name, models)).toMatchObject([{ student }]);
    expect(cascade.candidates(task.name, { ...models, student: () => ({ ...student, server: 'another' }) })).toEqual(
      [],
    );
  });
});

describe('a fallback student', () => {
  it('is held to the default threshold, and is shown what the teacher said when it escalated', async () => {
    const { cascade, replies, requests, ask } = setUp({}, 'fallback');
    expect(await ask()).toMatchObject({ servedBy: 'student', certified: false });
    replies.student = () => (requests.length % 3 ? 'bad' : 'good');
    for (const text of ['the soup was cold', 'lovely staff']) {
      const served = await ask(text);
      expect(served).toMatchObject({ servedBy: 'teacher', value: 'good', escalated: true, confidence: 2 / 3 });
    }
    expect(cascade.trainingRows.training(task.name).map(({ provenance }) => provenance)).toMatchObject(
      Array(2).fill({ teacher: 'simulated-teacher', why: 'escalated' }),
    );
    await ask('cold soup again');
    const [sample, teacher] = requests.slice(-2).map(({ messages }) => messages.map(({ content }) => content));
    expect([sample, teacher]).toEqual([['the soup was cold', 'good', 'cold soup again'], ['cold soup again']]);

    replies.student = fail;
    expect(await ask()).toMatchObject({ servedBy: 'teacher', value: 'good' });
  });

  it('is rolled back by its audits too', async () => {
    const { replies, ask, askMany } = setUp({ audit: 1 }, 'fallback');
    replies.student = () => 'bad';
    await askMany(4);
    expect((await ask()).servedBy).toBe('teacher');
  });
});

describe('stored rows', () => {
  it.each([{ store: false }, { pinned: ['mood'] }])('are not kept with %j', async (settings) => {
    const { cascade, askMany } = setUp(settings);
    await askMany(3);
    expect(cascade.trainingRows.counts()).toEqual([]);
  });

  it('are kept once, up to a number, and not if they hold a secret', async () => {
    const { cascade, ask, askMany } = setUp({ mostRows: 5 });
    for (const text of ['same', 'same', 'my password is hunter22!x']) await ask(text);
    expect(cascade.trainingRows.counts()).toMatchObject([{ rows: 1 }]);
    await askMany(9);
    expect(cascade.trainingRows.counts()).toMatchObject([{ rows: 5 }]);
  });

  it('lose addresses and numbers, and JSON stays JSON', () => {
    const words = fc.string({ unit: fc.constantFrom('a', ' ', '"', '\\', '\n', '{', 'é') });
    const property = fc.property(words, words, (before, after) => {
      const text = `${before} ann@mail.test, +1 (555) 010-9999 ${after}`;
      const stored = redactMessage(JSON.stringify({ text, phone: 5550109999, year: 1903, 'ann@mail.test': 1 }))!;
      expect(JSON.parse(stored)).toEqual({ text: redactMessage(text), phone: '[phone]', year: 1903, '[email]': 1 });
      expect(stored).not.toMatch(/ann|555/);
    });
    fc.assert(property, { seed: 1 });
  });
});

it('in the simulation the student takes over, and pays for its samples, audits and trials', async () => {
  const [first, , last] = await simulate({ days: 3, requests: 1500, seed: 2 }, new Ledger(memoryStore()));
  expect(first).toMatchObject({ studentShare: 0, agreement: null, saved: 0 });
  expect(last!.studentShare).toBeGreaterThan(0.65);
  expect(last!.agreement).toBeGreaterThan(0.95);
  expect(last!.saved).toBeLessThan(last!.studentShare - 0.15);
});
