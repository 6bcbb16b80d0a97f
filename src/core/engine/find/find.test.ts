import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { converse, openExample } from '../../../../test/support/packages.ts';
import { fuse, type Candidate } from './retriever.ts';

it('finds with the encoder a passage that shares no word with the question', async () => {
  const question = 'can someone haul my broken down vehicle';
  const [lexical, encoded] = [await openExample('shop'), await openExample('shop', { lexical: false })];
  expect((await lexical.ask(question)).plan.retrieved[0]?.id).not.toBe('towing');
  expect((await encoded.ask(question)).plan.retrieved[0]?.id).toBe('towing');
});

it('finds a section by a heading above its own', async () => {
  const { plan } = await (await openExample('manual')).ask('what is for enterprise only');
  expect(plan.retrieved[0]?.id).toBe('editions/single-sign-on');
});

describe.each([
  ['without models', true],
  ['with the search models', false],
])('on a site with no entities, %s', (_, lexical) => {
  it.each([
    ['keeps the topic for a pronoun', ['where is the cache', 'how long does it last'], 'rules/the-cache'],
    [
      'keeps it through a chain',
      ['where is the cache', 'how long does it last', 'how do I clear it'],
      'rules/the-cache',
    ],
    ['swaps one phrase for another', ['how do i install on macos', 'and on windows?'], 'install/install-on-windows'],
    ['drops it for a new question', ['where is the cache', 'how long are reports kept'], 'rules/reports'],
    ['drops it after a decline', ['do you sell mugs', 'when are invoices due'], 'editions/terms-of-support'],
  ])('a conversation %s', async (_, questions, source) => {
    const answers = await converse(await openExample('manual', { lexical }), questions);
    expect(answers.at(-1)).toMatchObject({ stance: 'stated', sources: [{ id: source }] });
  });

  it('does not give the last answer again to "what about" something else', async () => {
    const questions = ['how do i install on macos', 'what about windows?'];
    const [, { sources, related }] = await converse(await openExample('manual', { lexical }), questions);
    const shown = [...sources, ...related!];
    expect(shown.length).toBeGreaterThan(0);
    for (const { title, text } of shown) expect(title + text).toContain('Windows');
  });

  it('takes a pronoun for the message’s own subject, where it has one', async () => {
    const scout = await openExample('manual', { lexical });
    const { memory } = await scout.ask('how long are reports kept');
    const { plan } = await scout.ask('my cache is huge, can I delete it', { memory });
    expect([plan.search!.earlier, plan.retrieved[0]!.id]).toEqual([[], 'rules/the-cache']);
  });
});

it('fuses views into the first one’s candidates, and keeps in front what leads them all', () => {
  const all = Array.from({ length: 8 }, (_, from) => ({ unit: { from } }) as Candidate);
  const view = fc.shuffledSubarray(all.slice(1));
  fc.assert(
    fc.property(view, view, (a, b) => {
      const fused = fuse([
        [all[0], ...a],
        [all[0], ...b],
      ]);
      expect(fused[0]).toBe(all[0]);
      expect(new Set(fused.slice(1))).toEqual(new Set(a));
    }),
    { seed: 1 },
  );
  expect(fuse([all.slice(0, 2), all.slice(1, 3)])).toEqual([all[1], all[0]]);
});
