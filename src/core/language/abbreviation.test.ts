import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { spelledOut } from './abbreviation.ts';
import { loadLanguage } from './language.ts';
import { capitalise } from './text/text.ts';
import { readWords, writeWords } from './words.ts';

const en = await loadLanguage('en');
const spelled = (short: string, text: string): string =>
  writeWords(spelledOut(readWords(short, en)[0]!, readWords(text, en)));

describe('spelledOut', () => {
  it.each([
    ['AWS', 'She used Amazon Web Services daily', 'Amazon Web Services'],
    ['ATM', 'There is an automated teller machine', 'automated teller machine'],
    ['AmEx', 'We take American Express', 'American Express'],
    ['AWS', 'She used Amazon Web Hosting', ''],
    ['ATM', 'We met at the market', ''],
    ['cat', 'We sell cakes and tea', ''],
  ])('of %s in "%s" is "%s"', (short, text, expected) => {
    expect(spelled(short, text)).toBe(expected);
  });

  it('finds any name by its initials', () => {
    const name = fc.shuffledSubarray('birch cedar fern glade harbor larch maple'.split(' '), {
      minLength: 3,
      maxLength: 6,
    });
    fc.assert(
      fc.property(name, (parts) => {
        const full = parts.map(capitalise).join(' ');
        expect(spelled(full.replace(/[^A-Z]/g, ''), `We use ${full} today`)).toBe(full);
      }),
      { seed: 10 },
    );
  });
});
