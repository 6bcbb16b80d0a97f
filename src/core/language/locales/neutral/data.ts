import english from '../en/data.ts';
import type { LanguageData } from '../language-data.ts';

/**
 * For a language with no grammar. Search matches exact words, with no stemming or negation, so no yes or no is given.
 * The cue phrases (greetings, prompt injection) stay English. A locale may translate the texts.
 */
const neutral: LanguageData = {
  ...english,
  ...{
    stem: (word) => word,
    expansions: {},
    opposites: {},
    numbers: {},
    capitalsMarkNames: false,
    matchesPieces: true,
  },
  ...{
    // Chinese and Japanese particles and question words. Their scripts cannot collide with other languages' words.
    stop: `的 了 吗 嗎 呢 吧 啊 是 有 在 和 或 我 你 您 我们 我們 你们 你們 它 这 這 那 请 請 请问 請問 可以 能 会 會 用 要
      什么 什麼 怎么 怎麼 如何 多少 哪 哪里 哪裡 是否 是不是 有没有 有沒有 一下 は が を に の で と も か です ます`,
    light: '',
    offering: '',
    neutral: '',
    linking: '',
    synonyms: [],
    related: [],
    derivations: '',
  },
  ...{ yes: '', no: '', negators: '', excluders: '', negativePrefixes: '', clauseBreaks: '', and: '', or: '' },
  ...{ auxiliaries: '', questionWords: '', pronouns: '', subjects: '', firstSingular: '', firstPlural: '' },
  ...{
    kinds: [],
    thingPronouns: '',
    personPronouns: '',
    days: [],
    dayGroups: [],
    extremes: [],
    units: { usd: '$', gbp: '£', eur: '€', inr: '₹', percent: '%' },
  },
};

export default neutral;
