import { beforeAll, describe, expect, it, vi } from 'vitest';
import { openContent, openExample } from '../../../../test/support/packages.ts';
import { TOP_K } from '../find/search.ts';
import type { Scout } from '../scout.ts';
import type { Reranker } from '../types/runtime.ts';

const QUESTION = 'how do I get rid of the program';

let scout: Scout;
beforeAll(async () => void (scout = await openExample('manual', { lexical: false })));

const faulty = (score: Reranker['score']) => ({ name: 'faulty', score: vi.fn(score) });

it('has the real model put first a section that shares no word with the question', async () => {
  const { search, contract } = await scout.plan(QUESTION);
  expect([search!.ranker, contract.stance]).toEqual(['reranker', 'stated']);
  const [first, ...rest] = search!.candidates;
  expect(first!.source.id).toBe('install/uninstalling');
  expect(first!.signals.logit).toBeGreaterThan(Math.max(...rest.map(({ signals }) => signals.logit!)));
});

it('reads fewer candidates when the first is far ahead', async () => {
  const read = async (question: string) => (await scout.plan(question)).search!.candidates.length;
  expect([await read(QUESTION), await read('can I turn things off')]).toEqual([3, TOP_K]);
});

it('gives the model the site’s own word for one that the site lacks, and only with a text that has it', async () => {
  const reranker = faulty(() => Promise.resolve(0));
  await scout.plan('how do I erase the program', { reranker });
  const read = reranker.score.mock.calls.map(([question, text]) => [question, text.toLowerCase()] as const);
  const changed = read.filter(([question]) => !question.includes('erase'));
  expect(changed.length).toBeGreaterThan(0);
  for (const [question, text] of changed) expect(text).toContain(question.split(' ')[3]);
});

it('is a stage of the trace only where it ran', async () => {
  const stagesOf = async (question: string) => (await scout.ask(question)).answer.trace.stages.map(({ name }) => name);
  expect([await stagesOf(QUESTION), await stagesOf('hello')]).toEqual([['plan', 'rerank'], ['plan']]);
});

describe('keeps the earlier ranking', () => {
  const expectEarlier = async (options: object): Promise<void> => {
    const [plan, earlier] = [await scout.plan(QUESTION, options), await scout.plan(QUESTION, { reranker: undefined })];
    expect(plan.search!.ranker).toBe('encoder');
    expect([plan.retrieved, plan.confidence]).toEqual([earlier.retrieved, earlier.confidence]);
  };

  it('if the model fails', () => expectEarlier({ reranker: faulty(() => Promise.reject(new Error('no memory'))) }));

  it('if the model never answers', () =>
    expectEarlier({ reranker: faulty(() => new Promise(() => undefined)), deadline: performance.now() + 200 }));

  it('if the visitor has stopped', async () => {
    const reranker = faulty(() => Promise.resolve(0));
    await expectEarlier({ reranker, signal: AbortSignal.abort() });
    expect(reranker.score).not.toHaveBeenCalled();
  });

  it('as soon as the first pair shows that the rest would be late', async ({ onTestFinished }) => {
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => void vi.useRealTimers());
    const reranker = faulty(() => (vi.advanceTimersByTime(6000), Promise.resolve(0)));
    await expectEarlier({ reranker, deadline: performance.now() + 15_000 });
    expect(reranker.score).toHaveBeenCalledOnce();
  });
});

it('is not loaded for a package of facts and questions', async () => {
  expect((await openExample('software', { lexical: false })).reranker).toBeUndefined();
});

it.each([
  ['', 'cross-encoder/ms-marco-MiniLM-L6-v2'],
  ['models: { reranker: acme/other }', 'acme/other'],
  ['models: { reranker: none }', undefined],
  ['models: { encoder: none }', undefined],
])('is chosen by the settings %j', async (more, reranker) => {
  const { knowledge } = await openContent([{ id: 'a', text: 'Open daily.' }], [], more);
  expect(knowledge.settings.models.reranker).toBe(reranker);
});
