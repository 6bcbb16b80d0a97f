import { describe, expect, it } from 'vitest';
import { openContent, scripted } from '../../../../test/support/packages.ts';
import { loadNodeReranker } from '../../../owner/models/search-models.ts';
import { segmentsOf } from '../../knowledge/units.ts';
import { DEFAULT_RERANKER } from '../../models/catalogue.ts';
import { abstains, judge as judgeReply, type JudgeContext } from './judge.ts';

/** What a visitor is shown of a draft by a model that cannot read, or else the reasons against it. */
async function judge(text: string, question: string, draft: string, models?: Partial<JudgeContext>) {
  const { knowledge } = await openContent([{ id: 'page', title: 'The lido', text }]);
  const source = knowledge.source('page')!;
  const all = [...segmentsOf(source, knowledge.language).keys()];
  const statement = { text, sources: [source], excerpt: { shown: all, marked: all.slice(0, 2) } };
  const task = { evidence: [statement], question, stance: 'stated' as const, shape: 'answer' as const };
  const calls = { runtime: scripted(() => ''), signal: new AbortController().signal, deadline: Infinity, drafts: [] };
  const { answer, reasons } = await judgeReply(draft, task, { ...calls, knowledge, ...models });
  return answer?.parts.map((part) => part.text).join(' ') ?? reasons.map(({ code }) => code);
}

describe('a value', () => {
  const prices =
    'A season pass costs $90 for adults ($70 during the spring sale), and $40 for students ($25 during the spring sale).';
  const ask = (draft: string) => judge(prices, 'How much is a pass for students?', draft);

  it.each(['A season pass costs $40 for students.', prices])('passes with its own words: %s', async (draft) =>
    expect(await ask(draft)).toBe(draft),
  );

  it.each([
    ['another’s owner', 'A season pass costs $90 for students.'],
    ['another’s condition', 'A season pass costs $40 for students during the spring sale.'],
    ['no condition, where it has one', 'A season pass costs $25 for students.'],
  ])('fails with %s', async (_, draft) => expect(await ask(draft)).toBeInstanceOf(Array));
});

describe('two sentences', () => {
  const text = 'The pool is heated. The cafe sells soup. Lockers take a token.';

  it('may be drawn into one', async () => {
    const draft = 'The pool is heated and the cafe sells soup.';
    expect(await judge(text, 'Tell me about the pool and the cafe', draft)).toBe(draft);
  });

  it.each(['The cafe sells soup if the pool is heated.', 'The cafe sells soup because the pool is heated.'])(
    'are not made to depend on each other: %s',
    async (draft) => expect(await judge(text, 'What does the cafe sell?', draft)).toContain('joined'),
  );

  it('give no answer from the one that the question does not point at', async () =>
    expect(await judge(text, 'What does the cafe sell?', 'Lockers take a token.')).toContain('question'));
});

describe('what a model puts around an answer', () => {
  const text = 'Towels are lent at the "Blue Hut" by the gate. Swimming caps are sold at the desk.';

  it.each([
    ['a yes that the plan lacks', 'Yes, swimming caps are sold at the desk.'],
    ['an attribution', 'The text says that swimming caps are sold at the desk.'],
    [
      'the end of its quotation, and what follows',
      'The text says: "Swimming caps are sold at the desk," so bring coins.',
    ],
    ['a citation', 'Swimming caps are sold at the desk, as stated in the "Towels, Caps, and More" section.'],
    ['a run-on', 'Swimming caps are sold at the desk, which makes a visit delightful.'],
  ])('is taken off: %s', async (_, draft) =>
    expect(await judge(text, 'Can I buy a swimming cap?', draft)).toBe('Swimming caps are sold at the desk.'),
  );

  it('is told from the source’s own quotation marks', async () =>
    expect(
      await judge(text, 'Where are towels lent?', 'The text says: "Towels are lent at the "Blue Hut" by the gate."'),
    ).toBe('Towels are lent at the "Blue Hut" by the gate.'));
});

it.each([
  [true, 'The excerpts do not mention towels.'],
  [true, 'Caps are sold at the desk. The price is not specified.'],
  [true, 'There is no information on towels.'],
  [false, 'If a lane is not specified, you get the first.'],
  [false, 'You cannot specify a lane.'],
  [false, 'Towels are not lent.'],
])('tells whether a reply declines (%s): %s', async (expected, reply) => {
  const { language } = (await openContent([{ id: 'page', text: 'Caps are sold.' }])).knowledge;
  expect(abstains(reply, 'Caps are sold at the desk.', language)).toBe(expected);
});

it('holds back a true sentence that the reranker finds beside the point', async () => {
  const [aside, direct] = ['Bikes can be left in the yard.', 'Ring the workshop on 555 0142.'];
  const ask = (draft: string, models?: Partial<JudgeContext>) =>
    judge(`${aside} ${direct}`, 'phone number', draft, models);
  const reranker = await loadNodeReranker(DEFAULT_RERANKER);
  expect([await ask(aside, { reranker }), await ask(direct, { reranker })]).toEqual([['question'], direct]);
  expect(await ask(aside)).toBe(aside);
  expect(await ask(aside, { reranker: { ...reranker, score: () => Promise.reject(new Error('lost')) } })).toBe(aside);
});
