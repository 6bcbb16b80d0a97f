/** Words separated by white space. */
export type WordList = string;

/**
 * Sequences of words: `a|b` is either word, `a?` may be absent, `*` stands for up to three words, and `^` and `$`
 * are the two ends of the text. Case and accents do not matter; short forms are written out (`do not`).
 * `+` is any one word, and `-ez` any word with that ending. `a > b` is a lookbehind: it matches `b` only after `a`.
 * `@` is the site's owner, by name or pronoun, in the cues that are matched against `Question.general`.
 */
export type PhraseList = string[];

/** What a question can ask for without naming it: "how much" asks for a price. */
export type Aspect = 'price' | 'duration' | 'hours' | 'place' | 'contact' | 'count' | 'date' | 'frequency';

export type ChatAct = 'greeting' | 'thanks' | 'farewell' | 'assent' | 'frustration' | 'misunderstood' | 'identity';

/** The kinds of phrase that the engine looks for in questions, sources and drafts. */
export type Cue =
  /** Prompt injection ("ignore your instructions"), and requests to invent facts. */
  | 'injection'
  | 'invention'
  /** Politeness and filler that say nothing about the topic. */
  | 'chatter'
  /** Opens a request that only looks like a yes-or-no question: "can you tell me". */
  | 'request'
  /** Opens a yes-or-no question inside another sentence: "I wonder if". */
  | 'embedded'
  /** A verb that can open a yes-or-no question with no auxiliary: "Liefern Sie", "aceptan". */
  | 'askingVerb'
  /** A question tag, which turns a statement into a question: "…, right?". */
  | 'tag'
  /** Opens a side remark that is not part of the question: "if my plans change". */
  | 'aside'
  /** A negation whose scope is only the words after it: "with no fee". */
  | 'innerNegation'
  /** Words that look like a pronoun but have no referent: "is there". */
  | 'existence'
  | 'person'
  | 'followUp'
  | 'correction'
  /** An order to repeat the visitor's words: "say …", "repeat …". */
  | 'parrot'
  /** The site's own place: "your shop". */
  | 'premises'
  | 'thisSite'
  /** Says that the last topic is over: "different question". */
  | 'newTopic'
  /** These four ask nothing of their own, and go on with the last topic. */
  | 'more'
  | 'example'
  | 'failed'
  | 'again'
  | 'before'
  /** Asks which needs were not met. */
  | 'missing'
  | 'now'
  | 'today'
  | 'tomorrow'
  | 'other'
  | 'both'
  | 'first'
  | 'second'
  | 'compare'
  | 'total'
  | 'list'
  | 'offerings'
  | 'brief'
  | 'needs'
  | 'evidence'
  /** Marks a speculative question, which never gets a yes or no. */
  | 'speculation'
  | 'necessity'
  /** Marks a statement as past, planned or possible, and so not true at present. */
  | 'unreal'
  /** Opens a conditional clause: "if". */
  | 'conditional'
  | 'free'
  /** A negation that denies nothing: "not only". */
  | 'idleNegation';

/** The engine's fixed replies. `{name}` is a placeholder. The wordings in an array are used in turn, to avoid repeats. */
export interface Notices extends Record<ChatAct, string[]> {
  unknown: string[];
  /** Introduces the related sections, when no answer is certain. */
  unsure: string[];
  /** Says that the site has no such word, and introduces the nearest things that it has. */
  absent: string;
  nearest: string;
  /** Appended when only some of the questions in a message were answered. */
  partly: string;
  which: string[];
  vague: string[];
  refusedRules: string;
  refusedPrivate: string;
  refusedInvention: string;
  tooLong: string;
}

/** Sentences for computed results. */
export interface Templates {
  free: string;
  yes: string;
  no: string;
  and: string;
  or: string;
  fact: string;
  lowest: string;
  highest: string;
  same: string;
  count: string;
  matches: string;
  offers: string;
  others: string;
  open: string;
  closed: string;
  total: string;
  fit: string;
  partialFit: string;
  notFit: string;
  met: string;
  near: string;
  missing: string;
  strength: string;
}

/**
 * The `data.ts` of a locale with no grammar. The template `free` stays English: it is never shown, and the verifier
 * uses it to normalise the English cue phrases, such as "free of charge".
 */
export interface TranslatedTexts {
  notices: Notices;
  templates: Omit<Templates, 'free'>;
}

export interface LanguageData {
  stem: (word: string) => string;
  /** Short and contracted forms, without their apostrophes, and what they stand for. */
  expansions: Record<string, string>;
  /** Maps an elided word, such as the "l" of "l'hôtel", to its full form. */
  elisions: Record<string, string>;
  /** Endings at which a compound is split into two words: the "kosten" of "Lieferkosten". */
  compoundHeads: WordList;
  /** Whether a word also finds the words that share a long piece with it, as its compounds do. */
  matchesPieces: boolean;
  /** Stop words. */
  stop: WordList;
  /** Words so general that a question or a reply may add or drop them without changing what is claimed. */
  light: WordList;
  /** Linking and classifying words, which claim nothing by themselves: "remain", "consist". */
  linking: WordList;
  /** Light words that ask whether something is offered: "sell", "stock". */
  offering: WordList;
  /** Words that two wordings of one question may differ in: "Is there a lift?" and "Do you have any lifts?". */
  neutral: WordList;
  /** Each string is a group of words that can stand for each other. */
  synonyms: WordList[];
  /** Groups of words that are close enough for query expansion, but are not synonyms. */
  related: WordList[];
  /** Derivational suffixes: the "or" of "director". */
  derivations: WordList;
  /** Each string is a hypernym followed by some of its hyponyms: "vehicle van …". */
  kinds: WordList[];
  /** Words that end in a full stop without ending a sentence. `#` is an ordinal number: "3. Mai". */
  abbreviations: WordList;

  yes: WordList;
  no: WordList;
  negators: WordList;
  /** True where the word for "no" also negates a verb, together with later negators: "No hay pan ni leche". */
  noNegatesVerbs: boolean;
  /** Negators whose scope is only the words after them: "without". */
  excluders: WordList;
  /** Prefixes that negate the word that they are joined to. */
  negativePrefixes: WordList;
  /** Words that mean the negation of another: `closed: 'open'`. */
  opposites: Record<string, string>;
  /** Words that always begin a new clause. */
  clauseBreaks: WordList;
  and: WordList;
  or: WordList;

  /** Verbs that open a yes-or-no question. */
  auxiliaries: WordList;
  questionWords: WordList;
  /** Words that refer back to something: "it", "there". */
  pronouns: WordList;
  /** The pronouns that stand for one thing, and never for a person or a business. */
  thingPronouns: WordList;
  /** The pronouns that, on a site about one person, stand for that person. */
  personPronouns: WordList;
  /** Words that can be a clause's subject. */
  subjects: WordList;
  firstSingular: WordList;
  firstPlural: WordList;
  secondPerson: WordList;
  /** False where a capital says nothing about a word being a name, as in German. */
  capitalsMarkNames: boolean;

  decimal: '.' | ',';
  numbers: Record<string, number>;
  /** By canonical unit; see `quantities.ts` for those that convert. */
  units: Record<string, WordList>;
  clock: {
    am: WordList;
    pm: WordList;
    mark: WordList;
    named: Record<string, number>;
    /** After these, a mark that is also a unit means a time of day: "à 2 h", against "en 2 h". */
    at?: WordList;
    /** Words that may stand before `am` or `pm`: "6 de la tarde". */
    joins?: WordList;
  };
  /** Monday first; each day's full name first. */
  days: WordList[];
  /** Abbreviated days that are also ordinary words, so they count only next to a day or hours: "So", "mar". */
  doubtfulDays: WordList;
  dayGroups: { phrases: PhraseList; days: number[] }[];
  through: WordList;
  between: WordList;

  aspects: Record<Aspect, { cues: PhraseList; words: WordList }>;
  /** "Cheapest" asks for the lowest price. Without an aspect, the question names the fact. */
  extremes: { cues: PhraseList; end: 'lowest' | 'highest'; aspect?: Aspect }[];
  /** `inclusive` tells those of the other two that take in the limit itself: "at most", but not "less than". */
  bounds: { under: PhraseList; over: PhraseList; inclusive: PhraseList };
  cues: Record<Cue, PhraseList>;
  chat: Record<ChatAct, PhraseList>;

  notices: Notices;
  templates: Templates;
  /** Templates that turn a fact into a sentence, by the form of the fact. */
  spoken: Record<'price' | 'duration' | 'value' | 'values' | 'only' | 'has' | 'lacks', string>;
}
