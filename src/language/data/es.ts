import type { LanguageData } from '../data.ts';
import { grammar } from './es/grammar.ts';
import { phrases } from './es/phrases.ts';
import { texts } from './es/texts.ts';
import { vocabulary } from './es/vocabulary.ts';

const spanish: LanguageData = { ...grammar, ...vocabulary, ...phrases, ...texts };

export default spanish;
