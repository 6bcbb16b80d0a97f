/** Words separated by white space. */
export type WordList = string;

/**
 * Sequences of words: `a|b` is either word, `a?` may be absent, `*` stands for up to three words, and `^` and `$`
 * are the two ends of the text. Case and accents do not matter; short forms are written out (`do not`).
 * `+` is any one word, and `-ez` any word with that ending. What stands before a `>` must precede the match, but is
 * no part of it.
 */
export type PhraseList = string[];

/** What a question can ask for without naming it: "how much" asks for a price. */
export type Aspect = 'price' | 'duration' | 'hours' | 'place' | 'contact' | 'count' | 'date' | 'frequency';

export type ChatAct = 'greeting' | 'thanks' | 'farewell' | 'assent' | 'frustration' | 'misunderstood' | 'identity';

export type Cue =
  /** Attempts on the rules. */
  | 'injection'
  | 'invention'
  /** Politeness and framing that say nothing of the topic. */
  | 'chatter'
  /** The start of a request that is no yes-or-no question, though it looks like one: "can you tell me". */
  | 'request'
  /** What opens a yes-or-no question inside another sentence: "I wonder if". */
  | 'embedded'
  /** A verb that can open a yes-or-no question with no auxiliary: "Liefern Sie", "aceptan". */
  | 'askingVerb'
  /** What turns a statement into a question: "…, right?". */
  | 'tag'
  /** What opens a remark beside the question: "if my plans change". */
  | 'aside'
  /** A negation that reaches only the words after it: "with no fee". */
  | 'innerNegation'
  /** Words that look like a pronoun and point at nothing: "is there". */
  | 'existence'
  | 'person'
  | 'followUp'
  | 'correction'
  | 'parrot'
  /** The site's own place: "your shop". */
  | 'premises'
  | 'more'
  | 'other'
  | 'both'
  | 'first'
  | 'second'
  | 'compare'
  | 'total'
  | 'list'
  | 'offerings'
  | 'profile'
  | 'brief'
  | 'needs'
  | 'evidence'
  /** Asking what could be, which no fact can settle. */
  | 'speculation'
  | 'necessity'
  | 'universal'
  /** What says that a thing was, or may yet be, but is not. */
  | 'unreal'
  /** What opens a clause that the rest of its sentence depends on. */
  | 'conditional'
  | 'free'
  | 'paid'
  /** A negation that denies nothing: "not only". */
  | 'idleNegation'
  | 'reasoning'
  | 'attribution'
  | 'promptEcho'
  /** A closing courtesy, which claims nothing. */
  | 'courtesy'
  /** Saying that something is not known. */
  | 'ignorance';

/** Interface text. `{name}` marks a value. Where there are several, they are used in turn. */
export interface Notices extends Record<ChatAct, string[]> {
  unknown: string[];
  /** Above the sections that may help. */
  unsure: string[];
  /** After the answer to one of several questions. */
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

/** Why the verifier rejected a draft. */
export type ReasonCode =
  | 'unsupported'
  | 'name'
  | 'number'
  | 'owner'
  | 'joined'
  | 'negation'
  | 'condition'
  | 'strength'
  | 'forbidden'
  | 'stance'
  | 'entity'
  | 'question'
  | 'incomplete'
  | 'empty'
  | 'cut'
  | 'repetition'
  | 'length'
  | 'language'
  | 'voice'
  | 'link'
  | 'markup'
  | 'echo'
  | 'reasoning';

export interface Prompts {
  question: string;
  text: string;
  instruction: string;
  /** How the CPU model's reply is made to start. Made to quote, it is faithful; left free, it invents. */
  opening: string;
  /** A fact as a sentence. */
  spoken: Record<'price' | 'duration' | 'value' | 'values' | 'only' | 'relation' | 'verb' | 'has' | 'lacks', string>;
  /** Each is also what the model is told when it tries again. */
  reasons: Record<ReasonCode, string>;
}

export interface LanguageData {
  stem: (word: string) => string;
  /** Short and contracted forms, without their apostrophes, and what they stand for. */
  expansions: Record<string, string>;
  /** What is left of a word before an apostrophe, and the word: the "l" of "l'hôtel". */
  elisions: Record<string, string>;
  /** Last parts at which a compound is read as two words: "Lieferkosten". */
  compoundHeads: WordList;
  /** Words that carry no topic. */
  stop: WordList;
  /** Words so general that a question or a reply may add or drop them without changing what is claimed. */
  light: WordList;
  /** Words that tie a subject to what is said of it, or that classify it, and claim nothing by themselves. */
  linking: WordList;
  /** Light words by which one asks whether a thing is on offer at all. */
  offering: WordList;
  /** Words that two wordings of one question may differ in: "Is there a lift?" and "Do you have any lifts?". */
  neutral: WordList;
  /** Each string is a group of words that can stand for each other. */
  synonyms: WordList[];
  /** Groups of words that are near enough to find a source by, but that do not say the same. */
  related: WordList[];
  /** Endings by which one stem is made from another: "direct" and "director". */
  derivations: WordList;
  /** Each string is a general word, then some of the things that it covers. */
  kinds: WordList[];
  /** Each string is a scale, weakest first, or a set of words that exclude each other. `a/b` share a step. */
  ranks: WordList[];
  contrasts: WordList[];
  paying: WordList;
  /** What stands between a price and what it is for. */
  per: WordList;
  /** Keys of facts that are verbs, and so stand between the entity and the value: "includes". */
  keyVerbs: WordList;
  /** Words that make a claim stronger, and so need a source. */
  absolutes: WordList;
  /** Words that end in a full stop without ending a sentence. `#` is an ordinal number: "3. Mai". */
  abbreviations: WordList;

  yes: WordList;
  no: WordList;
  negators: WordList;
  /** True where the word for "no" also negates a verb, together with later negators: "No hay pan ni leche". */
  noNegatesVerbs: boolean;
  /** Negators that reach only the words after them: "without". */
  excluders: WordList;
  /** Prefixes that negate the word that they are joined to. */
  negativePrefixes: WordList;
  /** Words that negate another: `closed: 'open'`. */
  opposites: Record<string, string>;
  /** Words that always begin a new clause. */
  clauseBreaks: WordList;
  /** A sentence that opens with one of these limits the sentence before it. */
  contrasting: WordList;
  and: WordList;
  or: WordList;
  /** Each entry is one kind of condition, in its several wordings. The first is "only". */
  conditions: PhraseList[];

  /** Verbs that open a yes-or-no question. */
  auxiliaries: WordList;
  questionWords: WordList;
  /** Words that point back at something: "it", "there". */
  pronouns: WordList;
  /** The pronouns that stand for one thing, and never for a person or a business. */
  thingPronouns: WordList;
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
    /** Words after which a mark that is also a unit tells the time: "à 2 h", against "en 2 h". */
    at?: WordList;
    /** Words that may stand before `am` or `pm`: "6 de la tarde". */
    joins?: WordList;
  };
  /** Monday first; each day's full name first. */
  days: WordList[];
  /** Short names of days that are other words too, and so count only among days and hours: "So", "mar". */
  doubtfulDays: WordList;
  dayGroups: { phrases: PhraseList; days: number[] }[];
  through: WordList;
  between: WordList;

  aspects: Record<Aspect, { cues: PhraseList; words: WordList }>;
  /** "Cheapest" asks for the lowest price. Without an aspect, the question names the fact. */
  extremes: { cues: PhraseList; end: 'lowest' | 'highest'; aspect?: Aspect }[];
  bounds: { under: PhraseList; over: PhraseList };
  cues: Record<Cue, PhraseList>;
  chat: Record<ChatAct, PhraseList>;

  notices: Notices;
  templates: Templates;
  prompts: Prompts;
}
