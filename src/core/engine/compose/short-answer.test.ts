import { describe, expect, it } from 'vitest';
import { openContent } from '../../../../test/support/packages.ts';
import { loadNodeReranker } from '../../../owner/models/search-models.ts';
import { segmentsOf } from '../../knowledge/units.ts';
import { DEFAULT_RERANKER } from '../../models/catalogue.ts';
import { draftCheckerFor, type SearchModels } from './short-answer.ts';

/** What a visitor is shown of a draft, or else the reasons against it. */
async function judge(text: string, question: string, draft: string, models?: SearchModels) {
  const { knowledge } = await openContent([{ id: 'page', title: 'The lido', text }]);
  const source = knowledge.source('page')!;
  const all = [...segmentsOf(source, knowledge.language).keys()];
  const statement = { text, sources: [source], excerpt: { shown: all, marked: all } };
  const task = { statement, question, requirements: { stance: 'stated' as const, entities: [] } };
  const { answer, reasons } = await draftCheckerFor(task, knowledge, models)(draft, false);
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

describe('who does what', () => {
  const text = 'You can borrow two floats at the desk. We wash the floats every evening.';

  it.each(['You can borrow two floats at the desk.', 'We wash the floats every evening.'])(
    'passes: %s',
    async (draft) => expect(await judge(text, 'What about floats?', draft)).toBe(draft),
  );

  it.each(['We borrow two floats at the desk.', 'You wash the floats every evening.'])('fails: %s', async (draft) =>
    expect(await judge(text, 'What about floats?', draft)).toEqual(['voice']),
  );
});

describe('what a model puts around an answer', () => {
  const text = 'Towels are lent at the "Blue Hut" by the gate. Swimming caps are sold at the desk.';

  it.each([
    ['a yes that the plan lacks', 'Yes, swimming caps are sold at the desk.'],
    ['an attribution', 'The text says that swimming caps are sold at the desk.'],
    ['the end of its quotation, and what follows', 'Swimming caps are sold at the desk," so bring coins.'],
    ['a run-on', 'Swimming caps are sold at the desk, which makes a visit delightful.'],
  ])('is taken off: %s', async (_, draft) =>
    expect(await judge(text, 'Can I buy a swimming cap?', draft)).toBe('Swimming caps are sold at the desk.'),
  );

  it('is told from the source’s own quotation marks', async () =>
    expect(await judge(text, 'Where are towels lent?', 'Towels are lent at the "Blue Hut" by the gate."')).toBe(
      'Towels are lent at the "Blue Hut" by the gate.',
    ));
});

it('holds back a true sentence that the reranker finds beside the point', async () => {
  const [aside, direct] = ['Bikes can be left in the yard.', 'Ring the workshop on 555 0142.'];
  const ask = (draft: string, models?: SearchModels) => judge(`${aside} ${direct}`, 'phone number', draft, models);
  const reranker = await loadNodeReranker(DEFAULT_RERANKER);
  expect([await ask(aside, { reranker }), await ask(direct, { reranker })]).toEqual([['question'], direct]);
  expect(await ask(aside)).toBe(aside);
  expect(await ask(aside, { reranker: { ...reranker, score: () => Promise.reject(new Error('lost')) } })).toBe(aside);
});
