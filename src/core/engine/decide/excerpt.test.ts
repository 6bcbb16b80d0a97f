import fc from 'fast-check';
import { beforeAll, expect, it } from 'vitest';
import { openContent, openExample } from '../../../../test/support/packages.ts';
import { plainText, runsOf, type Block } from '../../knowledge/blocks.ts';
import type { Scout } from '../scout.ts';
import { ANSWER_SIZE } from './excerpt.ts';
import { linkTo } from './present.ts';

let manual: Scout;
beforeAll(async () => void (manual = await openExample('manual')));

const markedIn = (blocks: Block[]): string[] =>
  blocks.flatMap((block) => ('text' in block ? runsOf(block).flatMap(({ text, marked }) => (marked ? text : [])) : []));

it('has all the steps, with their code, under the path of headings', async () => {
  const { text, sources } = (await manual.ask('how do i install on macos')).answer;
  expect(text).toBe(
    'Installing › Install on macOS\n1. Open a terminal.\n2. Install the package with Homebrew:\n  brew install tidewater\n' +
      '3. Run tidewater doctor to see that it works.',
  );
  expect(sources[0]!.blocks).toMatchObject([
    { kind: 'steps', items: [[{}], [{}, { kind: 'code', text: 'brew install tidewater' }], [{}]] },
  ]);
});

it('has the row that was asked for, with its column names, and the rest of the table behind it', async () => {
  const [{ text, blocks, section }] = (await manual.ask('what does exit code 2 mean')).answer.sources;
  expect(text).toBe('2 – Meaning: The configuration cannot be read; Fails a build: yes');
  expect(blocks).toMatchObject([{ kind: 'table', head: [{ text: 'Code' }, {}, {}], rows: [[{}, {}, {}]] }]);
  expect(section).toMatchObject([{ rows: [{}, {}, {}] }]);
});

it('marks the sentence that answers, links to it, and folds the rest of a long section', async () => {
  const [{ blocks, section, url, link }] = (await manual.ask('when are invoices due')).answer.sources;
  expect(markedIn(blocks!)).toEqual(['Invoices are sent each January, and are due within thirty days.']);
  expect(url).toBe('/editions#terms-of-support');
  expect(link).toBe(`${url}:~:text=Invoices%20are%20sent%20each,due%20within%20thirty%20days.`);
  expect(plainText(blocks!)).not.toContain('Support is given by email');
  expect(plainText(section!)).toContain('Support is given by email');
});

it('marks the opening of a section whose heading was asked for, not the sentence that repeats the heading', async () => {
  const text = 'Staff get five paid days after a death.\n\nAsk your manager first. See the compassionate leave form.';
  const scout = await openContent([{ id: 'leave', title: 'Compassionate leave', text }]);
  const [{ blocks }] = (await scout.ask('what is the compassionate leave')).answer.sources;
  expect(markedIn(blocks!)).toEqual(['Staff get five paid days after a death.']);
});

it('lists the subsections that a section introduces', async () => {
  expect((await manual.ask('what python version do I need')).answer.text).toMatch(
    /3\.10 or later\.\n- Install on macOS\n- Install on Windows\n- Uninstalling$/,
  );
});

it('gives a fact as a sentence, or else as a card', async () => {
  const scout = await openContent([], [{ id: 'van', name: 'Van hire', facts: { price: '$40', seats: 3 } }]);
  expect((await scout.ask('how much is van hire')).answer.text).toBe('Van hire costs $40.');
  expect((await scout.ask('van hire seats')).answer.sources).toMatchObject([
    { title: 'Van hire', blocks: [{ kind: 'table', rows: [[{ text: 'Seats' }, { text: '3' }]] }] },
  ]);
});

it('shows whichever sentence is asked for, in an unbroken stretch of bounded length', async () => {
  const filler = fc.array(fc.constantFrom('crate', 'shelf', 'label', 'trolley'), { minLength: 3, maxLength: 30 });
  const sentence = filler.map((words) => `The ${words.join(' ')} stays.`);
  const paragraphs = fc.array(fc.array(sentence, { minLength: 1, maxLength: 8 }), { minLength: 1, maxLength: 12 });
  const wanted = 'Forklift batteries charge overnight.';
  await fc.assert(
    fc.asyncProperty(paragraphs, fc.nat(), async (all, place) => {
      const text = all.map((own, at) => (at === place % all.length ? [...own, wanted] : own).join(' ')).join('\n\n');
      const scout = await openContent([{ id: 'store', title: 'Store', text }]);
      const [source] = (await scout.ask('when do forklift batteries charge')).answer.sources;
      expect(source!.text).toContain(wanted);
      expect(text.replaceAll('\n\n', '\n')).toContain(source!.text);
      expect(source!.text.length).toBeLessThanOrEqual(ANSWER_SIZE.most * 1.05);
    }),
    { seed: 4, numRuns: 25 },
  );
});

it('puts any sentence in a link as one directive of one or two terms', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.constantFrom('/a', '/a#b', '/a#b:~:text=old'), (sentence, url) => {
      expect(linkTo(url, sentence)).toMatch(/^\/a#b?:~:text=[^,&#\s-]*(,[^,&#\s-]*)?$/);
    }),
    { seed: 5 },
  );
});
