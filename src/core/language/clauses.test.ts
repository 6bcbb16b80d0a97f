import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { leadingVerdict, readClaims, readClauses } from './clauses.ts';
import { loadLanguage } from './language.ts';
import { readWords, writeWords } from './words.ts';

const en = await loadLanguage('en');

describe('leadingVerdict', () => {
  it.each([
    ['en', 'Yes, we do.', 'yes'],
    ['en', 'No we do not', 'no'],
    ['en', 'No deposit is needed.', undefined],
    ['es', 'Sí, hay wifi.', 'yes'],
    ['es', 'Si el pedido llega tarde, avísenos.', undefined],
    ['es', 'No, no hay wifi.', 'no'],
    ['es', 'No hay pan ni leche.', undefined],
    ['de', 'Nein, leider nicht.', 'no'],
    ['fr', 'Non remboursable.', undefined],
  ])('of %s "%s" is %s', async (tag, text, expected) => {
    const language = await loadLanguage(tag);
    expect(leadingVerdict(readWords(text, language), language)).toBe(expected);
  });
});

describe('readClauses', () => {
  // A denied clause is marked with a minus sign.
  it.each([
    ['en', "It doesn't use Express but uses React", ["-It doesn't use Express", 'but uses React']],
    ['en', 'We sell tea and coffee', ['We sell tea and coffee']],
    ['en', 'No pets except dogs', ['-No pets', 'except dogs']],
    ['en', 'Rooms without windows', ['Rooms', '-without windows']],
    ['en', 'We are not closed', ['We are not closed']],
    ['en', 'We sell not only tea', ['We sell not only tea']],
    ['en', 'Sat 9-1, Sun closed', ['Sat 9-1', '-Sun closed']],
    ['es', 'No vendemos té sino café', ['-No vendemos té', 'sino café']],
    ['es', 'Cierra a las 20 y acepta tarjetas', ['-Cierra a las 20', 'y acepta tarjetas']],
    ['en', 'We are closed on 1 May and Sundays', ['-We are closed on 1 May and Sundays']],
    ['de', 'Wir haben keinen Tee, aber Kaffee', ['-Wir haben keinen Tee', 'aber Kaffee']],
    ['de', 'Tee kostet nicht ca. 3 Euro', ['-Tee kostet nicht ca. 3 Euro']],
    ['fr', 'Ce n’est pas gratuit', ['-Ce n’est pas gratuit']],
    ['fr', 'Nous ne livrons plus', ['-Nous ne livrons plus']],
    ['fr', 'Nous ne livrons qu’à Lyon', ['Nous ne livrons qu’à Lyon']],
    ['fr', 'Nous ne pensons pas que ça gêne', ['-Nous ne pensons pas que ça gêne']],
    ['fr', 'Les œufs viennent de la ferme', ['Les œufs viennent de la ferme']],
  ])('reads %s: %s', async (tag, text, expected) => {
    const language = await loadLanguage(tag);
    const clauses = readClauses(readWords(text, language), language);
    expect(clauses.map(({ words, negated }) => (negated ? '-' : '') + writeWords(words))).toEqual(expected);
  });

  it('keeps each word once, in order', () => {
    const word = fc.constantFrom(...'we is not and but without closed tea 9 tea, tea; (tea) with'.split(' '));
    fc.assert(
      fc.property(fc.array(word), (parts) => {
        const words = readWords(parts.join(' '), en);
        expect(readClauses(words, en).flatMap((clause) => clause.words)).toEqual(words);
      }),
      { seed: 6, numRuns: 300 },
    );
  });

  it('keeps a negation to its own side of "but"', () => {
    fc.assert(
      fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 5 }), (denied) => {
        const text = denied.map((each) => `we ${each ? 'never ' : ''}sell tea`).join(' but ');
        expect(readClauses(readWords(text, en), en).map(({ negated }) => negated)).toEqual(denied);
      }),
      { seed: 7 },
    );
  });
});

describe('readClaims', () => {
  it.each([
    ['non-refundable', 'refundable', true],
    ['nonrefundable', 'refundable', true],
    ['closed', 'open', true],
    ['not closed', 'open', false],
    ['university', 'university', false],
  ])('reads "%s" as a claim on "%s"', (text, word, negated) => {
    const claims = readClauses(readWords(text, en), en).flatMap((clause) => readClaims(clause, en));
    expect(claims).toMatchObject([{ stem: en.stem(word), negated }]);
  });
});
