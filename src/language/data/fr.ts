import type { LanguageData } from '../data.ts';
import { grammar } from './fr/grammar.ts';
import { phrases } from './fr/phrases.ts';
import { texts } from './fr/texts.ts';
import { vocabulary } from './fr/vocabulary.ts';

const french: LanguageData = { ...grammar, ...vocabulary, ...phrases, ...texts };

export default french;
