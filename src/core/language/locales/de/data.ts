import type { LanguageData } from '../language-data.ts';
import { grammar } from './grammar.ts';
import { phrases } from './phrases.ts';
import { texts } from './texts.ts';
import { vocabulary } from './vocabulary.ts';

const german: LanguageData = { ...grammar, ...vocabulary, ...phrases, ...texts };

export default german;
