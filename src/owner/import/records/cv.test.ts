import fc from 'fast-check';
import { expect, it } from 'vitest';
import { importOf, type Files } from '../../../../test/support/documents.ts';
import type { Block } from '../document/reading.ts';
import { readCv } from './cv.ts';

const cv = (...lines: string[]): string => ['# Ida Brandt', '## Experience', ...lines].join('\n\n');
const FIRST = ['### Data Analyst, Norr Energy', '2021 – present · Lund'];

async function jobsOf(files: Files): Promise<string[]> {
  const { entities } = await importOf(files);
  return entities.slice(1).map(({ name, facts }) => [facts?.role, name, facts?.dates].join(' / '));
}

it.each([
  ['May – Aug 2020', 'from May 2020 to Aug 2020'],
  ['2018–20', 'from 2018 to 2020'],
  ['(03/2018 to June 2020)', 'from 03/2018 to June 2020'],
])('reads the dates %s', async (written, dates) =>
  expect(await jobsOf({ 'cv.md': cv(...FIRST, '### Editor, Kvist, Inc', written) })).toEqual([
    'Data Analyst / Norr Energy / since 2021',
    `Editor / Kvist, Inc / ${dates}`,
  ]),
);

it('reads on past a job that sounds like a section, and into a second section of jobs', async () => {
  const more = [
    '### Education Officer, Ely Museum',
    '2019 – 2020',
    '## Earlier employment',
    '### Editor, Kvist',
    '2017 – 2018',
  ];
  expect(await jobsOf({ 'cv.md': cv(...FIRST, ...more) })).toHaveLength(3);
});

it.each([
  ['a role that it does not know', ['### Thatcher, Reed Roofs', '2018 – 2020']],
  ['no employer', ['### Editor', '2018 – 2020']],
  ['a way of working for an employer', ['### Editor, Remote', '2018 – 2020']],
  ['two names that could be the employer', ['### Editor, Science Desk, Kvist', '2018 – 2020']],
  ['another layout', ['### Kvist Books', 'Editor | 2018 – 2020']],
  ['one year', ['### Editor, Kvist Books', 'Summer 2018']],
  ['no dates', ['### Editor, Kvist Books']],
  ['no year for its start', ['### Editor, Kvist Books', 'Nov – Feb 2020']],
  ['only a sentence', ['I was an editor at Kvist Books from 2018 to 2020.']],
  ['only a bullet', ['- Reports\n  - Editor, Kvist Books, 2018 – 2020']],
])('makes no entities if one job has %s', async (_, lines) => {
  const { entities, passages } = await importOf({ 'cv.md': cv(...FIRST, ...lines) });
  expect(entities).toEqual([]);
  expect(passages).not.toEqual([]);
});

it('leaves jobs with headings of their own to their sections, on a site of several pages', async () => {
  const home = { 'index.md': 'I edit books.' };
  expect(await jobsOf({ 'cv.md': cv(...FIRST) })).toHaveLength(1);
  expect(await jobsOf({ ...home, 'cv.md': cv(...FIRST) })).toEqual([]);
  expect(await jobsOf({ ...home, 'cv.md': cv('- Editor, Kvist Books, 2018 – 2020') })).toHaveLength(1);
});

it('leaves out the address of a CV whose jobs are uncertain', async () => {
  const text = cv(...FIRST, '### Thatcher', '2018 – 2020').replace('\n', '\n\n14 Mill Road, Ely\n');
  expect(JSON.stringify(await importOf({ 'a.md': text }))).not.toContain('Mill Road');
});

/** The lines of an entry, of its role, employer and dates. */
const LAYOUTS = [
  'R, E/D',
  'E — R/D',
  'R/E/D',
  'E/R/D',
  'D/R/E',
  'D/R at E',
  'R/D/E',
  'E/R | D',
  'R/E | D',
  'R, E, D',
  'D | E | R',
];
const ROLES = ['Editor', 'Data Analyst', 'Head Chef', 'Night Nurse', 'Tutor'];
const EMPLOYERS = ['Kvist Books', 'Norr Energy', 'Marlow & Sons', 'Decca', 'Bank of Ely'];
const entry = fc.record({
  dates: fc.constantFrom('Y – present', 'May – Aug Y', 'Jan Y to Dec Y'),
  description: fc.constantFrom('none', 'sentence', 'list'),
  flaw: fc.oneof({ weight: 5, arbitrary: fc.constant('') }, fc.constantFrom('R', 'E', 'D', 'unknown role', ...LAYOUTS)),
});

it('gives every job with its own role, employer and dates, or none', () =>
  fc.assert(
    fc.property(
      fc.constantFrom(...LAYOUTS),
      fc.boolean(),
      fc.array(entry, { minLength: 1, maxLength: 5 }),
      (layout, isHeaded, entries) => {
        const heading = (level: number, text: string): Block => ({ kind: 'heading', level, text, line: 1 });
        const paragraph = (text: string): Block => ({ kind: 'paragraph', text, line: 1 });
        const blocks = entries.flatMap(({ dates, description, flaw }, at): Block[] => {
          const values: Record<string, string | undefined> = {
            R: flaw === 'unknown role' ? 'Thatcher' : ROLES[at],
            E: EMPLOYERS[at],
            D: dates.replaceAll('Y', String(2020 - at)),
            [flaw]: '',
          };
          const lines = (LAYOUTS.includes(flaw) ? flaw : layout)
            .split('/')
            .map((line) => line.replace(/[RED]/g, (key) => values[key] ?? ''))
            .filter(Boolean);
          return [
            ...lines.map((text, place) => (isHeaded && place === 0 ? heading(3, text) : paragraph(text))),
            ...(description === 'sentence' ? [paragraph('Worked with the lead designer.')] : []),
            ...(description === 'list'
              ? [{ kind: 'list' as const, items: [[paragraph('Trained an Intern')]], line: 1 }]
              : []),
          ];
        });
        const work = readCv([heading(1, 'Ida Brandt'), heading(2, 'Experience'), ...blocks])?.work;
        if (!work && entries.some(({ flaw }) => flaw)) return;
        expect(work?.map(({ position, name, startDate }) => [position, name, startDate.slice(-4)])).toEqual(
          entries.map((_, at) => [ROLES[at], EMPLOYERS[at], String(2020 - at)]),
        );
      },
    ),
    { seed: 7, numRuns: 1000 },
  ));
