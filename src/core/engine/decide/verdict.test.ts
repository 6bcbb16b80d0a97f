import { beforeAll, describe, expect, it } from 'vitest';
import { openExample, openContent, type Example } from '../../../../test/support/packages.ts';
import type { Scout } from '../scout.ts';

type Case = [what: string, example: Example, question: string, stance: string, source: string];

const FROM_STRUCTURE: Case[] = [
  ['a flag', 'guesthouse', 'is the bunk room wheelchair accessible', 'no', 'bunk.wheelchair accessible'],
  ['a value', 'guesthouse', 'does the attic have a sea view', 'yes', 'attic.view'],
  ['an item of a list', 'shop', 'does marcus speak spanish', 'yes', 'marcus.languages'],
  ['a complete list', 'guesthouse', 'does the galley have vegan diets', 'no', 'cafe.diets'],
  ['the price', 'shop', 'is rotation $25', 'yes', 'rotation.price'],
  ['another price', 'shop', 'is rotation $30', 'no', 'rotation.price'],
  ['a bound', 'guesthouse', 'are the attic room and the garden suite under £100?', 'mixed', 'attic.price'],
  ['hours', 'shop', 'are you open on sunday', 'no', 'hours'],
  ['the graph', 'shop', 'does installation include balancing', 'yes', 'installation.includes'],
  ['a table’s no', 'manual', 'does the community edition have an audit log', 'no', 'editions/what-each-edition-has'],
  ['a table’s yes', 'manual', 'does enterprise have an audit log', 'yes', 'editions/what-each-edition-has'],
  ['the owner’s own question', 'guesthouse', 'can i swap my room', 'no', 'swap'],
];

/** Each source is on the matter, and is shown for the visitor to judge. */
const WITHOUT_VERDICT: Case[] = [
  ['prose that agrees', 'guesthouse', 'is parking free', 'stated', 'parking'],
  ['prose that denies', 'guesthouse', 'can i bring a cat', 'stated', 'dogs'],
  ['prose with another time', 'guesthouse', 'is check out at noon', 'stated', 'checkin'],
  ['an owner’s answer that opens with neither', 'shop', 'do you sell used tires', 'stated', 'used-tires'],
  ['the owner’s answer to a wider question', 'guesthouse', 'can I swap my room for a tent', 'stated', 'swap'],
  ['another value', 'guesthouse', 'does the attic room have a private bathroom', 'stated', 'attic.bathroom'],
  ['a price with a unit', 'guesthouse', 'is the attic room £100?', 'stated', 'attic.price'],
  ['a list that may be incomplete', 'shop', 'does marcus speak french', 'stated', 'marcus.languages'],
  ['an edge that is not there', 'shop', 'does installation include alignment', 'stated', 'installation.includes'],
  ['a question in the negative', 'shop', 'so you don’t open on sunday?', 'stated', 'hours'],
  [
    'a cell that leaves a word unexplained',
    'manual',
    'does the community edition have an audit log for oracle',
    'stated',
    'editions/what-each-edition-has',
  ],
];

describe.each([
  ['without models', true],
  ['with the search models', false],
])('%s', (_, lexical) => {
  const scouts: Partial<Record<Example, Scout>> = {};
  beforeAll(async () => {
    for (const example of ['guesthouse', 'shop', 'manual'] as const)
      scouts[example] = await openExample(example, { lexical });
  });
  const expectOutcome = async (...[, example, question, stance, source]: Case) => {
    const { answer } = await scouts[example]!.ask(question);
    expect([answer.stance, answer.sources[0]?.id]).toEqual([stance, source]);
  };

  it.each(FROM_STRUCTURE)('gives a verdict from %s', expectOutcome);
  it.each(WITHOUT_VERDICT)('gives none from %s', expectOutcome);

  it('gives the true value to a question that tries out another', async () => {
    const { answer } = await scouts.shop!.ask('is the ridgeback a winter tire');
    expect(answer).toMatchObject({ stance: 'stated', text: expect.stringContaining('all-season') });
  });

  it('adds the boundary to what could be taken for a yes', async () => {
    const { answer } = await scouts.shop!.ask('do u fix flats');
    expect(answer.sources.map(({ id }) => id)).toContain('flat-repair.boundary');
  });
});

it('shows a warning, and no yes, to whoever asks whether something is safe', async () => {
  const text = 'Our cakes may hold traces of nuts, so take care if you have a nut allergy.';
  const scout = await openContent([{ id: 'nuts', title: 'Allergies', text }]);
  expect((await scout.ask('Is it safe for nut allergies?')).answer).toMatchObject({
    stance: 'stated',
    text: `Allergies\n${text}`,
  });
});

it('does not take a figure in the question for the same figure in a fact', async () => {
  const scout = await openContent([], [{ id: 'tour', name: 'Cave tour', facts: { seats: 8, 'minimum age': 10 } }]);
  const { answer } = await scout.ask('can my 8 year old come', { about: 'tour' });
  expect(answer).toMatchObject({ stance: 'unknown', sources: [] });
});

it.each([
  ['can I hire a locker?', 'yes'],
  ['can i hire lockers please', 'yes'],
  ['can I hire a heated locker?', 'stated'],
  ['must I hire a locker?', 'stated'],
  ['can I not hire a locker?', 'stated'],
])('lends the owner’s yes to "%s" only if it is the same question', async (question, stance) => {
  const scout = await openContent([
    { id: 'lockers', title: 'Can I hire a locker?', text: 'Yes, ask at the gate.' },
    { id: 'heat', title: 'Heating', text: 'The office is heated.' },
  ]);
  expect((await scout.ask(question)).answer).toMatchObject({ stance, sources: [{ id: 'lockers' }] });
});

it('gives the same facts with no label to an owner who turns verdicts off', async () => {
  const passages = [
    { id: 'lockers', title: 'Can I hire a locker?', text: 'Yes, ask at the gate.' },
    { id: 'hours', title: 'Opening hours', text: 'We are open Mon-Fri 8am-6pm, and closed on Sunday.' },
  ];
  const entities = [{ id: 'van', name: 'Van hire', facts: { insured: true, price: '$40' } }];
  const questions = ['Can I hire a locker?', 'are you open on sunday', 'is van hire insured', 'is van hire under $50'];
  const outcomes = async (more: string) => {
    const scout = await openContent(passages, entities, more);
    const answers = await Promise.all(questions.map((question) => scout.ask(question)));
    return answers.map(({ answer }) => `${answer.stance} ${answer.sources[0]?.id}`);
  };
  expect(await outcomes('')).toEqual(['yes lockers', 'no hours', 'yes van.insured', 'yes van.price']);
  expect(await outcomes('verdicts: false')).toEqual([
    'stated lockers',
    'stated hours',
    'stated van.insured',
    'stated van.price',
  ]);
});
