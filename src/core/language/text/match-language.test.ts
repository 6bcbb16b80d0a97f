import { expect, test } from 'vitest';
import { matchLanguage } from './match-language.ts';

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
