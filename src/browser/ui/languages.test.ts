import { expect, test } from 'vitest';
import english from '../../core/language/locales/en/panel.ts';
import { matchLanguage } from '../../core/language/text/match-language.ts';
import { LOCALES } from './shell-strings.ts';
import { loadStrings } from './strings.ts';

test.each([
  [['pt-br'], 'pt-BR'],
  [['pt-AO'], 'pt'],
  [['en-GB', 'pt'], 'en'],
  [['ja', 'pt_PT'], 'pt'],
  [['ja'], undefined],
  [[], undefined],
])('%j is served by %s', (wanted, expected) => {
  expect(matchLanguage(wanted, ['en', 'pt', 'pt-BR'])).toBe(expected);
});

test.each(LOCALES)('the strings in %s fill in the same names as the English', async (locale) => {
  const names = (strings: Record<string, string>) =>
    Object.entries(strings).map(([key, text]) => [key, text.match(/\{\w+\}/g)?.sort()]);
  expect(names(await loadStrings(locale))).toEqual(names(english));
});
