import type { LanguageData } from '../data.ts';
import english from './en.ts';

/**
 * For a language with no data file: words are still found and matched, but none is understood, so no verdict is
 * given. Notices, and the guard's phrases, stay English.
 */
const neutral: LanguageData = {
  ...english,
  ...{ stem: (word) => word, expansions: {}, opposites: {}, numbers: {}, capitalsMarkNames: false },
  ...{
    stop: '',
    light: '',
    offering: '',
    linking: '',
    absolutes: '',
    synonyms: [],
    related: [],
    derivations: '',
    ranks: [],
    contrasts: [],
    conditions: [],
  },
  ...{ yes: '', no: '', negators: '', excluders: '', negativePrefixes: '', clauseBreaks: '', and: '', or: '' },
  ...{ auxiliaries: '', questionWords: '', pronouns: '', subjects: '', firstSingular: '', firstPlural: '' },
  ...{
    kinds: [],
    thingPronouns: '',
    days: [],
    dayGroups: [],
    extremes: [],
    units: { usd: '$', gbp: '£', eur: '€', inr: '₹', percent: '%' },
  },
};

export default neutral;
