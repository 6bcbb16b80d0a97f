import { expect, it } from 'vitest';
import { loadLanguage } from '../../language/language.ts';
import { formOf } from './present.ts';

it.each(['who to talk to', 'check in', 'uses'])('makes no predicate of the header "%s"', async (key) => {
  expect(formOf({ key, values: ['Ask at the desk'], complete: false }, await loadLanguage('en'))).toBe('value');
});
