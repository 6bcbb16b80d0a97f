import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { loadLanguage } from './language.ts';
import { contentStems, joinedStem, readWords, writeWords } from './words.ts';

const [en, es, de, fr, zh] = await Promise.all([
  loadLanguage('en'),
  loadLanguage('es'),
  loadLanguage('de'),
  loadLanguage('fr'),
  loadLanguage('zh'),
]);
const norms = (text: string, language = en): string[] => readWords(text, language).map(({ norm }) => norm);

describe('readWords', () => {
  it('reads Node.js and NodeJS as one name', () => {
    expect(norms('Node.js')).toEqual(norms('NodeJS'));
  });

  it('keeps C, C++ and C# apart', () => {
    expect(contentStems(readWords('C, C++ and C#', en))).toEqual(['c', 'c++', 'c#']);
  });

  it.each([
    ['thanks.can you', en, 'thanks can you'],
    ["We don't deliver", en, 'we do not deliver'],
    ['$1,200.00 at 18:30', en, '$ 1,200.00 at 18:30'],
    ['¿Cuánto del menú?', es, 'cuanto de el menu'],
    ["L’hôtel n'est qu’à Lyon", fr, 'le hotel ne est que a lyon'],
    ['C’est la vitamine C', fr, 'ce est la vitamine c'],
    ['Livrez-vous aujourd’hui', fr, 'livrez vous aujourdhui'],
    ['Lieferkosten zum Fuß', de, 'liefer kosten zu dem fuss'],
    ['Unkosten', de, 'unkosten'],
  ])('reads %s', (text, language, expected) => {
    expect(norms(text, language).join(' ')).toBe(expected);
  });

  it('parts a script that has no spaces', () => {
    expect(norms('我们接受支票', zh)).toContain('支票');
  });

  it('takes a capital for a name, but not at the start, in shouting or in German', () => {
    const names = (text: string, language = en): string[] =>
      readWords(text, language).flatMap((word) => (word.name ? word.text : []));
    expect(names('Ask Dana about iOS. Prices vary')).toEqual(['Dana', 'iOS']);
    expect(names('WHERE IS THE SHOP')).toEqual([]);
    expect(names('Der Hund mag WLAN', de)).toEqual(['WLAN']);
  });

  const fragment = fc.constantFrom(
    ...`l' d’ n't can't Node .js C++ é ß İ 支票 😀 12 , . : - € kosten Liefer del au`.split(' '),
    ' ',
    '\n',
    '\u00a0',
  );
  const texts = fc.oneof(
    fc.array(fragment).map((parts) => parts.join('')),
    fc.string({ unit: 'grapheme' }),
  );

  it('gives offsets that are in order and point at the word as written', () => {
    fc.assert(
      fc.property(texts, fc.constantFrom(en, es, de, fr, zh), (text, language) => {
        const words = readWords(text, language);
        expect(words.map(({ start, end }) => text.slice(start, end))).toEqual(words.map((word) => word.text));
        const starts = words.map(({ start }) => start);
        expect(starts).toEqual(starts.toSorted((a, b) => a - b));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('stems', () => {
  const stems = (words: string, language: typeof en): Set<string> =>
    new Set(readWords(words, language).map(({ stem }) => stem));

  it.each([
    ['deliver delivers delivery', en],
    ['organización organizacion organizaciones organizar', es],
    ['abrir abren abrimos abierto', es],
    ['cuesta cuestan costar', es],
    ['envío envios envían enviamos', es],
    ['liefern liefert geliefert Lieferung', de],
    ['geöffnet geoeffnet öffnen offen', de],
    ['Reparatur reparieren repariert', de],
    ['accepter acceptée acceptees acceptons acceptent', fr],
    ['livraison livrez livrons', fr],
    ['vendre vendez vendu', fr],
  ])('are one for %s', (words, language) => {
    expect(stems(words, language).size).toBe(1);
  });

  it.each([
    ['mesa mes', es],
    ['verano ver', es],
    ['Zeitung Zeit', de],
    ['Buch buchen', de],
    ['saison sais', fr],
  ])('differ for %s', (words, language) => {
    expect(stems(words, language).size).toBe(2);
  });
});

describe('joinedStem', () => {
  it('makes no word of a verb and its inverted subject', () => {
    const [verb, subject] = readWords('puis-je', fr);
    expect(joinedStem(verb!, subject, fr)).toBeUndefined();
  });

  it.each([
    ['wi-fi', 'wifi'],
    ['take out', 'takeout'],
    ['take, out', undefined],
    ['in to', undefined],
  ])('of %s is %s', (text, expected) => {
    const [first, second] = readWords(text, en);
    expect(joinedStem(first!, second, en)).toBe(expected);
  });
});

describe('writeWords', () => {
  it.each([
    ["We don't, as a rule", en],
    ['l’hôtel du port', fr],
    ['die Lieferkosten', de],
  ])('writes %s as it was', (text, language) => {
    expect(writeWords(readWords(text, language))).toBe(text);
  });

  it('writes an elided word out when the next is gone', () => {
    expect(writeWords(readWords('prix de l’hôtel', fr).slice(0, -1))).toBe('prix de le');
  });

  it('puts a space where words were left out', () => {
    expect(writeWords(readWords('red, or blue', en).filter(({ stop }) => !stop))).toBe('red blue');
  });
});
