import type { LanguageData } from '../language-data.ts';
import { grammar } from './grammar.ts';
import { phrases } from './phrases.ts';
import { texts } from './texts.ts';
import { vocabulary } from './vocabulary.ts';

const english: LanguageData = { ...grammar, ...vocabulary, ...phrases, ...texts };

export default english;
