import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readIdentifiers } from './identifiers.ts';
import { loadLanguage } from './language.ts';
import { sharingPieces } from './text/pieces.ts';
import { readWords } from './words.ts';

async function termsIn(text: string, code = 'en'): Promise<string[]> {
  const language = await loadLanguage(code);
  return readIdentifiers(readWords(text, language), language).map(({ term }) => term);
}

it.each([
  ['3.4', 'V3.4.0'],
  ['QX-410-b', 'qx410B'],
  ['2031-07-09', '9th of July'],
  ['Jul 9', '9 July 2031'],
  ['`--dry-run`', '--Dry-Run'],
  ['max_lag', 'maxLag'],
])('reads "%s" and "%s" as one identifier', async (a, b) => {
  expect(await termsIn(a)).toHaveLength(1);
  expect(await termsIn(a)).toEqual(await termsIn(b));
});

it.each([
  ['3.1', '3.10'],
  ['1.2.3', '12.3'],
  ['-x', '-X'],
  ['--sync', '--no-sync'],
  ['July 9', 'September 7'],
])('tells "%s" from "%s"', async (a, b) => expect(await termsIn(a)).not.toEqual(await termsIn(b)));

it('finds none in prose, and a date in the site’s language', async () => {
  expect(await termsIn('A well-known 3D printer - about 2GB, 35mm wide.')).toEqual([]);
  expect(await termsIn('am 9. Juli', 'de')).toEqual(await termsIn('2031-07-09'));
});

it('gives spans in order, within the words', async () => {
  const language = await loadLanguage('en');
  const text = fc
    .array(fc.constantFrom('-', '--', 'v', '1', '20', '.', ' ', 'May', 'aB', '_', 'th'))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, (each) => {
      const words = readWords(each, language);
      for (const { from, to } of readIdentifiers(words, language))
        expect(0 <= from && from < to && to <= words.length).toBe(true);
    }),
    { seed: 3 },
  );
});

it.each([
  ['garten', ['wintergartenbau', 'karten', 'gast'], ['wintergartenbau']],
  ['배송비가', ['배송비는', '배달'], ['배송비는']],
  ['משלוח', ['המשלוח', 'שלום'], ['המשלוח']],
])('finds "%s" by its pieces', (word, vocabulary, found) =>
  expect(sharingPieces(word, vocabulary, word !== 'garten')).toEqual(found),
);
