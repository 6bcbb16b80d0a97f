import { utils, write } from '@e965/xlsx';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { importOf, type Files } from '../../../../test/support/documents.ts';
import { withoutLine } from '../document/reading.ts';

const CLEAN = 'Product,Price ($),Sizes\nCafé crème,4.50,small|large\nCake,1200.00,\n';
const entitiesOf = async (file: Files[string], path = 'a.csv', exclude?: string[]) =>
  (await importOf({ [path]: file }, exclude)).entities.map(withoutLine);

describe('a table', () => {
  it('makes an entity of each row', async () => {
    expect(await entitiesOf(CLEAN)).toEqual([
      { id: 'cafe-creme', name: 'Café crème', type: 'product', facts: { price: ['$4.50'], sizes: ['small', 'large'] } },
      { id: 'cake', name: 'Cake', type: 'product', facts: { price: ['$1200.00'] } },
    ]);
  });

  it.each([
    ['semicolons and decimal commas', 'Product;Price ($);Sizes\nCafé crème;4,50;small|large\nCake;1.200,00;\n'],
    ['tabs', CLEAN.replaceAll(',', '\t')],
    ['a byte-order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
    ['a title above the header', `Price list\nSpring, 2025\n,,\n${CLEAN}`],
    ['a line that names the delimiter', `sep=;\n${CLEAN.replaceAll(',', ';')}`],
    ['empty rows', CLEAN.replaceAll('\n', '\n,,\n\n')],
    ['capitals and spaces in the header', CLEAN.replace(/.*/, ' PRODUCT , PRICE ($) , SIZES ')],
    ['decomposed accents', CLEAN.normalize('NFD')],
    ['a repeated header and a total', `${CLEAN}Product,Price ($),Sizes\nTotal,1204.50,\n`],
    ['a row of units', CLEAN.replace(' ($),Sizes', ',Sizes\n,$,')],
    ['exponents', CLEAN.replace('4.50', '4.50E+00').replace('1200.00', '1.20000E+03')],
    ['a dash for no unit', 'Product,Price,Sizes\n,$,-\nCafé crème,4.50,small|large\nCake,1200.00,'],
    ['a Markdown link', CLEAN.replace('Cake', '[Cake](https://shop.example/cake)')],
    ['HTML and a failed formula', CLEAN.replace('Cake', '<b>Cake</b>&nbsp;').replace('00,', '00,#N/A')],
  ])('reads the same with %s', async (_, saved) => {
    expect(await entitiesOf(saved)).toEqual(await entitiesOf(CLEAN));
  });

  it('finds the delimiter of two columns, whatever stands above or below them', async () =>
    expect(await entitiesOf('Price list\nName;Price\nRye;$5\nAll prices include sales tax.')).toMatchObject([
      { name: 'Rye', facts: { price: ['$5'] } },
    ]));

  it('writes out a number in exponent form, and a unit in capitals', async () => {
    const [entity] = await entitiesOf(
      'NAME,PRICE ($),TIME (HOURS),STORAGE (GB),SEATS,CODE\n,,,,-,\nA,1.25E+03,2,5,4,4.1E+12',
    );
    expect(Object.values(entity!.facts!).flat()).toEqual(['$1250', '2 hours', '5 GB', '4', '4.1E+12']);
  });

  it('makes passages of questions and answers, descriptions and notes', async () => {
    const { passages } = await importOf({
      'faq.csv': 'Pregunta,Respuesta,URL\nDogs?,"Yes, outside.",/faq',
      'p.csv': 'All prices include sales tax.\nName,Description\nRye,A dark loaf',
    });
    expect(passages).toMatchObject([
      { title: 'Dogs?', text: 'Yes, outside.', url: '/faq', line: 2 },
      { text: 'All prices include sales tax.' },
      { about: 'rye', text: 'A dark loaf.' },
    ]);
  });

  it('takes a title, a header and 20,000 rows', async () =>
    expect((await importOf({ 'a.csv': `List\nName,Price\n${'a,1\n'.repeat(20_000)}` })).entities).toHaveLength(1));

  it('tells rows of one name apart, and joins tables that agree', async () => {
    const sizes = await entitiesOf('Name,Size,Price\nPizza,small,$5\nPizza,large,$9');
    expect(sizes).toMatchObject([{ name: 'Pizza (small)', aliases: ['Pizza'] }, { name: 'Pizza (large)' }]);
    const { entities } = await importOf({ 'a.csv': 'Name,Price\nRye,$5', 'b.csv': 'Name,Stock\nRye,3' });
    expect(entities).toMatchObject([{ facts: { price: ['$5'], stock: ['3'] } }]);
  });

  it('leaves out an excluded column, whatever it holds', async () => {
    const imported = await importOf({ 'a.csv': 'Name,Unit Cost ($),Notes\nRye,2,Buy from Al.' }, [
      'unit cost',
      'notes',
    ]);
    expect(JSON.stringify(imported)).not.toMatch(/cost|Al\./i);
  });

  it.each([
    ['Name,Price\nRye,$5\nCake, large,$9', 'a.csv:3: "$9" stands in a column with no header'],
    ['Name,Price\n"Rye\nloaf",$5\n"Cake,$9', 'a.csv:4: a quotation mark is not closed'],
    ['Rye,$5\nCake,$9', 'a.csv:1: has no header row'],
    ['Name,Price,Size\n,$5,large\nRye,$2,small', 'a.csv:2: this row has nothing under "Name"'],
    [`Name,Price\n${'a,1\n'.repeat(20_001)}`, 'has more than 20000 rows'],
    [`${'a,'.repeat(16_000)}\n`.repeat(100), 'has more than 500 columns'],
  ])('names the line and the cause of a fault (%#)', async (file, message) => {
    await expect(entitiesOf(file)).rejects.toThrow(message);
  });

  it('reads back any cells, under any delimiter', async () => {
    const cell = fc.stringMatching(/^[p-z][a-z ,"']{0,12}[a-z]$/).map((text) => text.replace(/ +/g, ' '));
    await fc.assert(
      fc.asyncProperty(
        fc.array(cell, { minLength: 1, maxLength: 6 }),
        fc.constantFrom(',', ';', '\t'),
        fc.boolean(),
        async (cells, delimiter, quotes) => {
          const file = Papa.unparse([['Name', 'Colour'], ...cells.map((each, at) => [`Thing ${at}`, each])], {
            delimiter,
            quotes,
          });
          expect((await entitiesOf(file)).map(({ facts }) => facts?.colour?.[0])).toEqual(cells);
        },
      ),
      { seed: 1, numRuns: 50 },
    );
  });

  it('reads a workbook as it is shown, without what is hidden', async () => {
    const sheet = utils.aoa_to_sheet([
      ['Price list'],
      [],
      ['Name', 'Price', 'Margin'],
      ['Rye', { t: 'n', v: 7.5, z: '"$"0.00' }, 3],
      ['Old', 1, 1],
    ]);
    Object.assign(sheet, { '!cols': [{}, {}, { hidden: true }], '!rows': [{}, {}, {}, {}, { hidden: true }] });
    const book = utils.book_new(sheet, 'Prices');
    utils.book_append_sheet(
      book,
      utils.aoa_to_sheet([
        ['Name', 'Wage'],
        ['Al', 9],
      ]),
      'Wages',
    );
    book.Workbook = { Sheets: [{}, { Hidden: 1 }] };
    expect(await entitiesOf(write(book, { type: 'buffer' }), 'a.xlsx')).toEqual([
      { id: 'rye', name: 'Rye', facts: { price: ['$7.50'] } },
    ]);
    await expect(entitiesOf('Name,Price', 'a.xlsx')).rejects.toThrow('a.xlsx:1: is corrupt');
  });
});
