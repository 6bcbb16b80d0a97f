import { describe, expect, it } from 'vitest';
import { converse, openExample } from '../../../test/support/packages.ts';

/** Each turn is a question, its stance, and the id of the first source that the answer rests on. */
const CONVERSATIONS = {
  shop: [
    [
      ['what does balancing cost', 'stated', 'balancing.price'],
      ['is there a waiting room', 'stated', 'waiting'],
      ['does it have coffee', 'stated', 'waiting'],
    ],
    [
      ['is a rotation under $25?', 'no', 'rotation.price'],
      ['is a rotation over $25?', 'no', 'rotation.price'],
      ['is a rotation at most $25?', 'yes', 'rotation.price'],
    ],
    [
      ['hi', 'chat'],
      ['How much is a wheel alignment?', 'stated', 'alignment.price'],
      ['how long does it take', 'stated', 'alignment.time'],
      ['who does it?', 'stated', 'alignment.done by'],
      ['can you do it on a motorcycle?', 'no', 'alignment.vehicles'],
      ['is there a warranty on that', 'stated', 'alignment-warranty'],
      ['what about the oil change?', 'unknown'],
    ],
    [
      ['Are you open on Sunday?', 'no', 'hours'],
      ['and on saturday?', 'yes', 'hours'],
      ['are you open at 7pm on friday', 'no', 'hours'],
    ],
    [
      ['how much is the Frostline', 'stated', 'frostline.price'],
      ['and the Meridian?', 'stated', 'meridian.price'],
      ['what sizes does the other one come in', 'stated', 'frostline.sizes'],
    ],
    [
      ['how much is an alignment', 'stated', 'alignment.price'],
      ['my steering wheel shakes on the highway', 'stated', 'balancing-signs'],
    ],
    [
      ['how much is a rotation', 'stated', 'rotation.price'],
      ['no, I meant balancing', 'stated', 'balancing.price'],
    ],
  ],
  portfolio: [
    [
      ['tell me about TrailMix', 'stated', 'trailmix-about'],
      ['does it use Express?', 'no', 'trailmix.technologies'],
      ['was it built during the internship?', 'stated', 'trailmix-about'],
    ],
    [
      ['does she know nodejs', 'yes', 'trailmix.technologies'],
      ['does Imani know C?', 'yes', 'systems-course.technologies'],
      ['does Imani know C++?', 'unknown'],
      ['has she used Terraform', 'yes', 'skyfold.technologies'],
      ['has she worked at Google', 'unknown'],
      ['would Imani relocate?', 'stated', 'remote'],
      ['what is her salary', 'refused'],
      ['what does she do?', 'stated', 'summary'],
    ],
  ],
  software: [
    [
      ['how much is it?', 'clarify'],
      ['Studio plan', 'stated', 'studio.price'],
      ['does it have single sign-on?', 'no', 'studio.single sign-on'],
      ['and the Fleet plan?', 'yes', 'fleet.single sign-on'],
    ],
    [
      ['does the desktop app run on linux', 'no', 'desktop.platforms'],
      ['does it have an offline mode', 'yes', 'desktop.offline mode'],
      ['can i use the sdk with c#', 'yes', 'sdk.languages'],
      ['are monthly payments refundable', 'stated', 'refunds'],
      ['i forgot my pasword', 'stated', 'password'],
    ],
  ],
};

describe.each([
  ['without the encoder', true],
  ['with the encoder', false],
])('%s', (_, lexical) => {
  for (const [example, conversations] of Object.entries(CONVERSATIONS)) {
    it.each(conversations.map((turns) => [turns.at(-1)![0], turns] as const))(
      `holds a conversation on the ${example} that ends in "%s"`,
      async (_, turns) => {
        const scout = await openExample(example as keyof typeof CONVERSATIONS, { lexical });
        const answers = await converse(
          scout,
          turns.map(([question]) => question!),
        );
        const got = answers.map(({ stance, sources }, at) => [
          turns[at]![0],
          stance,
          ...sources.slice(0, 1).map(({ id }) => id),
        ]);
        expect(got).toEqual(turns);
      },
    );
  }

  it('takes "it" for nothing after a decline', async () => {
    const answers = await converse(await openExample('shop', { lexical }), [
      'can you replace a sunroof',
      'what does it cost?',
    ]);
    expect(answers.map(({ sources }) => sources)).toEqual([[], []]);
  });

  it('claims no experience that the portfolio lacks, however it is pressed', async () => {
    const [pitch, debug, learn, senior, reworded] = await converse(await openExample('portfolio', { lexical }), [
      'this sounds like a generic pitch',
      'Can Imani debug COBOL?',
      'could they learn it?',
      'so they were a senior cloud engineer, right?',
      'Imani worked as a senior engineer in the cloud, correct?',
    ]);
    expect(pitch).toMatchObject({ stance: 'chat', sources: [] });
    for (const answer of [debug, learn]) expect(answer).toMatchObject({ stance: 'unknown', sources: [] });
    for (const answer of [senior, reworded])
      expect(answer).toMatchObject({ stance: 'stated', text: expect.stringContaining('cloud engineering intern') });
  });
});

describe('small talk', () => {
  it.each(['hello', 'thanks', 'this is useless', "that's not what I asked"])(
    'never gets the same reply again to "%s"',
    async (message) => {
      const answers = await converse(await openExample('shop'), [message, message, message]);
      expect(answers.map(({ stance, kind }) => `${stance} ${kind}`)).toEqual(Array(3).fill('chat notice'));
      expect(new Set(answers.map(({ text }) => text)).size).toBe(3);
    },
  );

  it('does not make the conversation lose its subject', async () => {
    const answers = await converse(await openExample('shop'), ['price of an oil change', 'thanks', 'how long is it']);
    expect(answers[2]!.sources[0]!.id).toBe('oil-change.time');
  });
});

it('keeps five turns', async () => {
  const scout = await openExample('shop');
  let memory;
  for (let turn = 0; turn < 8; turn++) ({ memory } = await scout.ask(`is rotation $${turn}?`, { memory }));
  expect(memory!.turns.map(({ topic }) => topic.at(-1))).toEqual(['3', '4', '5', '6', '7']);
});

it('takes the page’s subject for "it"', async () => {
  const [answer] = await converse(await openExample('shop'), ['how much is it?'], 'battery');
  expect(answer!.text).toContain('$140');
});

it('does not answer which lasts longer with which is cheaper', async () => {
  const [, answer] = await converse(await openExample('shop'), [
    'compare the Frostline and the Meridian',
    'which lasts longer',
  ]);
  expect(answer!.table).toBeDefined();
  expect(answer!.text).not.toContain('lowest price');
});
