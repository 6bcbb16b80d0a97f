import type { LanguageData } from '../data.ts';
import { grammar } from './en/grammar.ts';
import { phrases } from './en/phrases.ts';
import { texts } from './en/texts.ts';
import { vocabulary } from './en/vocabulary.ts';

const english: LanguageData = { ...grammar, ...vocabulary, ...phrases, ...texts };

export default english;
