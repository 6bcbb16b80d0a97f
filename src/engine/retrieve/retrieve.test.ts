import { describe, expect, it } from 'vitest';
import { openExample, openContent } from '../../eval/testing.ts';
import { fuse } from './retriever.ts';
import type { Hit } from './score.ts';

it('finds with the encoder a passage that shares no word with the question', async () => {
  const question = 'can someone haul my broken down vehicle';
  const [lexical, encoded] = [await openExample('shop'), await openExample('shop', { lexical: false })];
  expect((await lexical.ask(question)).plan.retrieved[0]?.id).not.toBe('towing');
  expect((await encoded.ask(question)).plan.retrieved[0]?.id).toBe('towing');
});

it.each([true, false])('says so when the package has nothing (lexical: %s)', async (lexical) => {
  const scout = await openExample('guesthouse', { lexical });
  for (const question of ['do you have a pool', 'wheres the nearest train station', 'who won the world cup'])
    expect((await scout.ask(question)).answer).toMatchObject({ stance: 'unknown', sources: [] });
});

it.each([true, false])('finds nothing by the site’s theme or a slight word alone (lexical: %s)', async (lexical) => {
  const scout = await openExample('shop', { lexical });
  for (const question of ['my tire smells of smoke', 'who works there'])
    expect((await scout.ask(question)).answer.sources, question).toEqual([]);
});

describe.each([true, false])('a question with words that no source has (lexical: %s)', (lexical) => {
  it('is not answered for the one word that it shares', async () => {
    const scout = await openExample('shop', { lexical });
    for (const question of [
      'how much is a car stereo',
      'do you sell Pirelli tyres',
      'do you do price lists in braille',
    ])
      expect((await scout.ask(question)).answer, question).toMatchObject({ stance: 'unknown', sources: [] });
  });

  it('gets no verdict, and is told which question the source answers', async () => {
    const scout = await openExample('shop', { lexical });
    expect((await scout.ask('do you repair radiators')).answer).toMatchObject({
      stance: 'stated',
      text: expect.stringMatching(/^The closest I have is “Do you repair engines\?”: We do not/),
    });
  });
});

it('offers the owner’s questions that come close, and each of them is answered', async () => {
  const scout = await openExample('software', { lexical: false });
  const { answer, memory } = await scout.ask('I want my money back');
  expect(answer).toMatchObject({ stance: 'unknown', choices: expect.arrayContaining(['Can I get a refund?']) });
  for (const choice of answer.choices!)
    expect((await scout.ask(choice, { memory })).answer.sources[0]!.title).toBe(choice);
  expect((await scout.ask('who won the cup final')).answer.choices).toBeUndefined();
});

describe('a long passage', () => {
  const text =
    'Parcels are held at our depot by the canal. We keep a parcel there for 14 days. We do this so that you have time ' +
    'to collect the parcel yourself. Lockers are painted green. They open with a code. The roof was renewed in 2019.';

  it.each([
    ['how long are parcels held for me to collect', /^(?!.*canal).*14 days/],
    ['do lockers open with a code', /^Lockers are painted green\. They open with a code\.$/],
    ['when was the roof renewed', /^The roof was renewed in 2019\.$/],
  ])('yields what answers "%s"', async (question, quoted) => {
    expect((await (await openContent([{ id: 'depot', text }])).ask(question)).answer.text).toMatch(quoted);
  });
});

it.each([
  ['If your town is on our list, you pay a delivery surcharge.', 'is there a delivery surcharge'],
  ['Damage can be reported at the desk.', 'will the person I report know'],
])('gives no yes from "%s" to "%s"', async (text, question) => {
  expect((await (await openContent([{ id: 'a', text }])).ask(question)).answer.stance).toBe('stated');
});

it('asks more of a passage among many than among few', async () => {
  const filler = (count: number) =>
    Array.from({ length: count }, (_, at) => ({ id: `p${at}`, text: `Shelf ${at} holds boxes.` }));
  const terms = {
    id: 'terms',
    text: 'You are responsible for keeping the password of your account safe, and for whatever is sent, stored or deleted by anyone with whom you choose to share those details.',
  };
  const stance = async (count: number, question: string) =>
    (await (await openContent([terms, ...filler(count)])).ask(question)).answer.stance;
  expect(await stance(5, 'how do I reset my password')).toBe('stated');
  expect(await stance(500, 'how do I reset my password')).toBe('unknown');
  expect(await stance(500, 'who is responsible for my password')).toBe('stated');
});

it('fuses views so that a source which both rank well comes first', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((id) => ({ source: { id }, margin: 0 }) as Hit) as [Hit, Hit, Hit];
  expect(
    fuse([
      [a, b],
      [c, b],
    ])[0],
  ).toBe(b);
});
