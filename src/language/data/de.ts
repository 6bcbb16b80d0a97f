import type { LanguageData } from '../data.ts';
import { grammar } from './de/grammar.ts';
import { phrases } from './de/phrases.ts';
import { texts } from './de/texts.ts';
import { vocabulary } from './de/vocabulary.ts';

const german: LanguageData = { ...grammar, ...vocabulary, ...phrases, ...texts };

export default german;
