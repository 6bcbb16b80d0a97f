import fc from 'fast-check';
import { expect, it } from 'vitest';
import { openContent } from '../../../test/support/packages.ts';
import { readWords } from '../language/words.ts';

const passage = (url: string, title: string, at = 0) => ({
  id: `p/${url}/${title}/${at}`,
  url,
  title,
  text: 'Some words.',
});
const SITE = [
  passage('/boats/otter', 'Otter'),
  passage('/boats/otter#a', 'Otter › Overview'),
  passage('/boats/otter#b', 'Otter › Rigging'),
  passage('/boats/grey-heron', 'The Heron'),
  passage('/boats/grey-heron#a', 'The Heron › Overview'),
  passage('/faq', 'Help › Can I bring a dog?'),
];

async function namedIn(text: string): Promise<string[]> {
  const { outline, language } = (await openContent(SITE)).knowledge;
  return outline.find(readWords(text, language)).map(({ subject }) => subject.name);
}

it.each([
  ['what boats are there', ['Boats']],
  ['is the otter bigger than a heron', ['Otter', 'The Heron']],
  ['grey heron', ['The Heron']],
  ['rigging', ['Rigging']],
  ['overview', []],
  ['bring a dog', []],
])('finds the subjects in "%s"', async (text, names) => expect(await namedIn(text)).toEqual(names));

it('takes a section of an item for that item', async () => {
  const { outline, sources } = (await openContent(SITE)).knowledge;
  expect(outline.subjectOf(sources[2]!)?.name).toBe('Otter');
});

it('gives any outline subjects whose passages and members exist', () => {
  const path = fc.array(fc.constantFrom('a', 'kiln', '2020', 'index.html'), { maxLength: 3 });
  const headings = fc.array(fc.constantFrom('Kiln', 'About', 'Skills', 'Why?', 'Clay, Glaze'), {
    minLength: 1,
    maxLength: 3,
  });
  return fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(path, headings), { maxLength: 14 }), async (parts) => {
      const { knowledge } = await openContent(
        parts.map(([url, title], at) => passage(`/${url.join('/')}`, title.join(' › '), at)),
      );
      for (const subject of knowledge.outline.subjects) {
        const { members = [], range } = subject;
        expect(knowledge.sourcesOf(subject)).toHaveLength(range[1] - range[0]);
        expect(knowledge.subjectsOf(members)).toHaveLength(members.length);
      }
    }),
    { seed: 5, numRuns: 60 },
  );
});
