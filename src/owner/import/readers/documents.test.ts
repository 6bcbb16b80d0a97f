import { utils, write } from '@e965/xlsx';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { importOf, textsOf } from '../../../../test/support/documents.ts';
import { docx, pdf, type Printed } from '../../../../test/support/office.ts';

const PRICES = '| | |\n| - | - |\n| Sauna | $5 |\n| Towel | $1 |';

describe('PDF', () => {
  it('finds headings, joins wrapped lines, drops page numbers and links to the page', async () => {
    const file = pdf(
      [
        [18, 50, 700, 'Cancelling'],
        [10, 50, 680, 'You can cancel at any time by giving thirty days of notice to'],
        [10, 50, 668, 'the front desk.'],
        [8, 50, 20, 'Page 1 of 2'],
      ],
      [
        [18, 50, 700, 'Prices'],
        [10, 50, 680, 'Sauna'],
        [10, 300, 680, '$5'],
        [10, 50, 668, 'Towel'],
        [10, 300, 668, '$1'],
        [8, 50, 20, 'Page 2 of 2'],
      ],
    );
    expect((await importOf({ 'gym terms.pdf': file })).passages).toMatchObject([
      {
        title: 'Cancelling',
        text: 'You can cancel at any time by giving thirty days of notice to the front desk.',
        url: '/gym%20terms.pdf#page=1',
      },
      { title: 'Prices', text: PRICES, url: '/gym%20terms.pdf#page=2' },
    ]);
  });

  const lines = (x: number, ...texts: string[]): Printed[] => texts.map((text, at) => [10, x, 680 - 12 * at, text]);

  it('reads columns one after the other, in whatever order they were drawn', async () => {
    const columns = [
      lines(40, 'The ferry leaves the north', 'quay each hour and costs', '$4 for a foot passenger.'),
      lines(220, 'The bus waits by the old', 'mill at noon and costs only', '$2 for anyone.'),
      lines(400, 'The tram is out of use for', 'the whole of the winter.'),
    ];
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(columns.flat(), { minLength: 8 }), async (runs) => {
        const file = pdf([[18, 40, 720, 'Getting around the island by public transport'], ...runs]);
        expect((await textsOf('a.pdf', file)).join().split('\n\n')).toEqual(
          columns.map((column) => column.map((run) => run[3]).join(' ')),
        );
      }),
      { seed: 3, numRuns: 8, includeErrorInReport: true },
    );
  });

  it('does not take a table with long cells for columns', async () => {
    const file = pdf(
      [0, 1, 2].flatMap((row) => [
        lines(40, 'Season ticket for the lido', 'Single visit to the sauna', 'Towel')[row]!,
        lines(300, 'Sold at the desk in spring', 'Booked a day in advance', 'Lent for nothing')[row]!,
      ]),
    );
    expect((await textsOf('a.pdf', file)).join()).toContain('| Single visit to the sauna | Booked a day in advance |');
  });

  it.each([
    ['a reser-', 'vation', 'a reservation'],
    ['a self-', 'service till', 'a self-service till'],
    ['code RYE-', 'FIVE', 'code RYE-FIVE'],
    ['some 3-', '5 days', 'some 3-5 days'],
    ['a walk-in, one walk-', 'in', 'a walk-in, one walk-in'],
    ['pre-', 'and post-natal', 'pre- and post-natal'],
  ])('joins "%s" and "%s"', async (first, second, joined) =>
    expect(await textsOf('a.pdf', pdf(lines(40, `We have ${first}`, `${second} here.`)))).toEqual([
      `We have ${joined} here.`,
    ]),
  );

  it('finds the jobs of a CV', async () => {
    const file = pdf([
      [20, 40, 740, 'Ida Brandt'],
      [14, 40, 700, 'Experience'],
      ...lines(40, 'Data Analyst, Norr Energy', 'May 2021 - Present', 'Built the reports.', '', 'Editor, Kvist Books'),
      [10, 400, 632, '2018 - 2021'],
      [14, 40, 560, 'Education'],
    ]);
    expect((await importOf({ 'cv.pdf': file })).entities.slice(1)).toMatchObject([
      { name: 'Norr Energy', facts: { role: ['Data Analyst'], dates: ['since May 2021'] } },
      { name: 'Kvist Books', facts: { role: ['Editor'], dates: ['from 2018 to 2021'] } },
    ]);
  });

  it('reads raised cents', async () => {
    const file = pdf([
      [12, 40, 680, 'Soup is $6'],
      [7, 96, 685, '50'],
      [12, 108, 680, 'a bowl.'],
    ]);
    expect(await textsOf('a.pdf', file)).toEqual(['Soup is $6.50 a bowl.']);
  });

  it.each([
    [pdf([]), 'a.pdf:1: has no text, so it is probably scanned'],
    ['%PDF-1.4 and then nothing', 'a.pdf:1: is corrupt'],
    [pdf(...Array.from({ length: 501 }, () => [])), 'has more than 500 pages'],
  ])('names what is wrong (%#)', async (file, message) => {
    await expect(textsOf('a.pdf', file)).rejects.toThrow(message);
  });
});

describe('DOCX', () => {
  it('reads headings, and leaves out what is struck or deleted', async () => {
    const run = (text: string, style = '') =>
      `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
    const file = docx(
      `<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>${run('Fees')}</w:p>
      <w:p>${run('It costs ')}${run('$9 ', '<w:strike/>')}<w:del>${run('$8 ')}</w:del>${run('$5.')}</w:p>
      <w:p>${run('Parking', '<w:b/>')}</w:p><w:p>${run('It is free.')}</w:p>`,
    );
    expect((await importOf({ 'a.docx': file })).passages).toMatchObject([
      { title: 'Fees', text: 'It costs $5.' },
      { title: 'Fees › Parking', text: 'It is free.' },
    ]);
  });

  it.each([
    [strToU8('not an archive'), 'is corrupt'],
    [zipSync({ 'a.txt': strToU8('a') }), 'is corrupt'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'has a password or is in an older Office format'],
    [zipSync({ 'word/document.xml': new Uint8Array(51 * 2 ** 20) }, { level: 1 }), 'unpacks to more than 50 MB'],
  ])('names what is wrong (%#)', async (file, message) => {
    await expect(textsOf('a.docx', file)).rejects.toThrow(message);
  });
});

describe('plain text', () => {
  it('finds headings, questions, lists and columns', async () => {
    const text =
      'Gym\n===\n\nWe are a small gym that has been run by the same family for\nthirty years.\n\nPRICES\nSauna ....... $5\nTowel ....... $1\n\nQ: Dogs?\nA: No dogs.\n\nBring:\n- shoes\n- water\n';
    expect((await importOf({ 'a.txt': text })).passages).toMatchObject([
      { title: 'Gym', text: 'We are a small gym that has been run by the same family for thirty years.', line: 4 },
      { title: 'Gym › PRICES', text: PRICES },
      { title: 'Gym › PRICES › Dogs?', text: 'No dogs.\n\nBring:\n\n- shoes\n- water' },
    ]);
  });
});

describe('JSON Resume', () => {
  const resume = {
    basics: { name: 'Ada Example', location: { address: '1 Private Road', city: 'Leeds' } },
    work: [
      { name: 'Acme', position: 'Engineer', startDate: '2022-03-01', highlights: ['Cut costs', 'Led a move'] },
      { name: 'Acme', position: 'Summer intern', startDate: '2021-06', endDate: '2021-08' },
    ],
    education: [{ institution: 'Aire College', score: 3.5, courses: ['SQL'] }],
    skills: [{ name: 'Web', keywords: 'CSS' }],
    projects: null,
  };

  it('makes related entities with strengths, and leaves the street out', async () => {
    const { entities, passages } = await importOf({ 'cv.json': JSON.stringify(resume) });
    expect(entities.map(({ name, strength }) => [name, strength])).toEqual([
      ['Ada Example', undefined],
      ['Acme (Engineer)', 'job'],
      ['Acme (Summer intern)', 'internship'],
      ['Aire College', 'education'],
      ['Web', 'listed skill'],
    ]);
    expect(passages.map(({ text }) => text)).toEqual([
      'Ada Example works at Acme as Engineer since March 2022.',
      'Acme: Cut costs; Led a move.',
      'Ada Example worked at Acme as Summer intern from June 2021 to August 2021.',
      'Ada Example studied at Aire College.',
    ]);
    expect(entities[0]?.facts).toMatchObject({
      location: ['Leeds'],
      employers: ['Acme (Engineer)', 'Acme (Summer intern)'],
    });
  });

  it('lets a date be asked for by its event, where there is such a date', async () => {
    const { passages } = await importOf({ 'cv.json': JSON.stringify(resume) });
    expect(passages.map(({ phrasings = [] }) => phrasings.includes('Left'))).toEqual([false, false, true, false]);
  });

  it('takes the markup out of a field', async () => {
    const basics = { name: '<b>Ada</b>', summary: 'I build **fast** [sites](https://ada.example).' };
    expect(await importOf({ 'cv.json': JSON.stringify({ basics }) })).toMatchObject({
      entities: [{ name: 'Ada' }],
      passages: [{ text: 'I build fast sites.' }],
    });
  });

  it('names the line of a fault', async () => {
    await expect(importOf({ 'cv.json': '{\n"basics": {\n"name": ["A"]}}' })).rejects.toThrow(
      'cv.json:3: "name" must be text',
    );
  });
});

describe('what Word keeps outside its body', () => {
  const run = (text: string, style = '') => `<w:r><w:rPr>${style}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const paragraph = (text: string) => `<w:p>${run(text)}</w:p>`;
  const box = (text: string) => `<w:txbxContent>${paragraph(text)}</w:txbxContent>`;

  it('reads each text box once, and no hidden text', async () => {
    const twice = `<mc:AlternateContent><mc:Choice><w:drawing>${box('Kilns are hot.')}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box('Kilns are hot.')}</w:pict></mc:Fallback></mc:AlternateContent>`;
    const body = `<w:p>${run('We glaze.')}<w:r>${twice}</w:r>${run(' For nothing.', '<w:vanish/>')}</w:p><w:p><w:r><w:drawing>${box('Clay is $3.')}</w:drawing></w:r></w:p>`;
    expect(await textsOf('a.docx', docx(body))).toEqual(['We glaze.\n\nKilns are hot.\n\nClay is $3.']);
  });

  it('reads the footer in use, without its page number', async () => {
    const references = '<w:footerReference w:type="default" r:id="a"/><w:footerReference w:type="first" r:id="b"/>';
    const file = docx(`${paragraph('We glaze.')}<w:sectPr>${references}</w:sectPr>`, {
      'word/_rels/document.xml.rels':
        '<Relationships><Relationship Id="a" Target="footer1.xml"/><Relationship Id="b" Target="footer2.xml"/></Relationships>',
      'word/footer1.xml': `<w:ftr NS><w:p>${run('Ring 555 0101. Page ')}<w:fldSimple w:instr="PAGE">${run('1')}</w:fldSimple></w:p></w:ftr>`,
      'word/footer2.xml': `<w:ftr NS>${paragraph('Ring 555 0000.')}</w:ftr>`,
    });
    expect(await textsOf('a.docx', file)).toEqual(['We glaze.', 'Ring 555 0101.']);
  });

  it('refuses a small file of a million paragraphs', () =>
    expect(textsOf('a.docx', docx('<w:p/>'.repeat(1e6)))).rejects.toThrow('a.docx:1: has more than 300000 paragraphs'));
});

describe('a workbook', () => {
  function workbook(sheets: Record<string, (string | undefined)[][]>): Uint8Array {
    const book = utils.book_new();
    for (const [name, rows] of Object.entries(sheets)) utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
    return write(book, { type: 'buffer' }) as Uint8Array;
  }
  const factsOf = async (file: Uint8Array) =>
    Object.fromEntries((await importOf({ 'a.xlsx': file })).entities.map(({ name, facts }) => [name, facts]));

  it('names a row after its sheet where sheets disagree', async () => {
    const prices = (price: string) => [
      ['Item', 'Price'],
      ['Wash', price],
    ];
    expect(await factsOf(workbook({ Ayr: prices('$4'), Perth: prices('$6'), Oban: prices('$4') }))).toEqual({
      'Wash (Ayr)': { price: ['$4'] },
      'Wash (Perth)': { price: ['$6'] },
      'Wash (Oban)': { price: ['$4'] },
    });
  });

  it('adds up sheets that agree', async () => {
    const file = workbook({
      Prices: [
        ['Item', 'Price'],
        ['Wash', '$4'],
      ],
      Times: [
        ['Item', 'Time'],
        ['Wash', '1 hour'],
      ],
    });
    expect(await factsOf(file)).toEqual({ Wash: { price: ['$4'], time: ['1 hour'] } });
  });

  it('joins a header of two rows', async () => {
    const rows = [
      ['Tariff'],
      ['Valid', 'all year'],
      ['Room', 'Low', undefined, 'High'],
      [undefined, 'Night', 'Week', 'Night', 'Week'],
      ['Loft', '$1', '$2', '$3', '$4'],
    ];
    expect(await factsOf(workbook({ A: rows }))).toEqual({
      Loft: { 'low night': ['$1'], 'low week': ['$2'], 'high night': ['$3'], 'high week': ['$4'] },
    });
  });

  it('gives a merged cell to each of its columns', async () => {
    const sheet = utils.aoa_to_sheet([
      [undefined, 'Fare'],
      ['Item', 'Day', 'Night'],
      ['Bike', '$2'],
    ]);
    sheet['!merges'] = ['B1:C1', 'B3:C3'].map(utils.decode_range);
    expect(await factsOf(write(utils.book_new(sheet), { type: 'buffer' }) as Uint8Array)).toEqual({
      Bike: { 'fare day': ['$2'], 'fare night': ['$2'] },
    });
  });

  it('reads a column that is far from the others', async () => {
    const far = (first: string, last: string) => Object.assign([first], { 16_383: last });
    expect(await factsOf(workbook({ A: [far('Item', 'Price'), far('Wash', '$4')] }))).toEqual({
      Wash: { price: ['$4'] },
    });
  });
});
