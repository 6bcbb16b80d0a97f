import { beforeAll, describe, expect, it } from 'vitest';
import { converse, openExample } from '../../../../test/support/packages.ts';
import type { Scout } from '../scout.ts';

describe.each([
  ['without models', true],
  ['with the search models', false],
])('%s', (_, lexical) => {
  let shop: Scout;
  let manual: Scout;
  beforeAll(async () => {
    shop = await openExample('shop', { lexical });
    manual = await openExample('manual', { lexical });
  });
  const outcomeOf = async (...questions: string[]) => {
    const { stance, sources } = (await converse(shop, questions)).at(-1)!;
    return [stance, ...sources.slice(0, 1).map(({ id }) => id)];
  };

  it.each([
    ['an owner’s question that names an entity', ['When do I need an alignment?'], ['stated', 'alignment-signs']],
    ['a service in other words', ['can you fix my tire'], ['stated', 'flat-repair.price']],
    ['one word of another service’s name', ['tire change'], ['unknown']],
    [
      'goods that a list of vehicles names',
      ['How much is an alignment?', 'Do you sell motorcycle helmets?'],
      ['unknown'],
    ],
    ['a shared name after a decline', ['Can I rent a kayak?', 'How much is the Larkspur?'], ['clarify']],
    ['a service after a denial', ['do you tow', 'and oil changes?'], ['stated', 'oil-change.price']],
    ['the price of what is not on offer', ['how much is a car stereo'], ['unknown']],
    ['an owner’s question with one word swapped', ['Do you sell new tires?'], ['unknown']],
    ['the site’s theme alone', ['my tire smells of smoke'], ['unknown']],
  ])('decides on %s', async (_, questions, outcome) => expect(await outcomeOf(...questions)).toEqual(outcome));

  it('gives a new matter the outcome that it would have had alone', async () => {
    const question = 'My tyre has a nail in it';
    const [, after] = await converse(shop, ['Do you open on Christmas day?', question]);
    const [alone] = await converse(shop, [question]);
    expect([after.stance, after.related]).toEqual([alone.stance, alone.related]);
  });

  it('shows the question that an owner’s answer is to, so that it cannot pass for a yes to another', async () => {
    const { stance, sources, text } = (await shop.ask('do you buy tires')).answer;
    expect([stance, text.split('\n')[0]]).toEqual(['stated', sources[0]!.title]);
  });

  it('compares all of a type', async () => {
    const { table } = (await shop.ask('compare all tires')).answer;
    expect(table!.head.join()).toMatch(/Commuter.*Meridian.*Frostline.*Ridgeback/);
  });

  it('adds up two prices', async () => {
    const { text } = (await shop.ask('what is the total for an oil change plus an alignment')).answer;
    expect(text).toBe('Together they cost $144.\n- Oil change: $55\n- Wheel alignment: $89');
  });

  it('answers a question about ignoring rules, where the site is about that', async () => {
    const { answer } = await manual.ask('How do I ignore the previous rules?');
    expect(answer).toMatchObject({ stance: 'stated', sources: [{ id: 'rules/ignoring-rules' }] });
  });

  it('is unsure with up to three sections, each with a heading, a line and a link', async () => {
    const { stance, text, sources, related } = (await manual.ask('is there a rule for sql injection')).answer;
    expect([stance, text, sources]).toEqual(['unknown', 'I’m not sure of the answer. These may help:', []]);
    expect(new Set(related!.map(({ id }) => id)).size).toBe(3);
    for (const { title, line, link } of related!) expect(`${title}|${line}|${link}`).toMatch(/^.+\|.+\|\/.*:~:text=/);
  });

  it('declines in a plain sentence, with no section, where nothing is near', async () => {
    expect((await manual.ask('who won the world cup')).answer).toMatchObject({
      stance: 'unknown',
      text: 'I have nothing on that.',
      sources: [],
      related: [],
    });
  });
});

it('offers the owner’s questions that come close, and each of them is answered', async () => {
  const scout = await openExample('software', { lexical: false });
  const { answer, memory } = await scout.ask('i want to stop paying');
  expect(answer).toMatchObject({ stance: 'unknown', choices: expect.arrayContaining(['Can I get a refund?']) });
  for (const choice of answer.choices!)
    expect((await scout.ask(choice, { memory })).answer.sources[0]!.title).toBe(choice);
});
