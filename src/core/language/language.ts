import { LOCALES, REGISTRY, type Locale } from './locale.ts';
import type { Aspect, ChatAct, Cue, LanguageData, TranslatedTexts, WordList } from './locales/language-data.ts';
import { Phrases } from './phrases.ts';
import { fold, splitList, unique } from './text/text.ts';

/** The names of the fields of `LanguageData` that are a single word list. */
type ListName = {
  [Key in keyof LanguageData]: string extends LanguageData[Key] ? Key : never;
}[keyof LanguageData];

export const SHORTEST_ROOT = 4;
const MAX_CACHED_STEMS = 50_000;

export function mapValues<Key extends string, From, To>(
  from: Record<Key, From>,
  make: (value: From) => To,
): Record<Key, To> {
  return Object.fromEntries(Object.entries<From>(from).map(([key, value]) => [key, make(value)])) as Record<Key, To>;
}

function foldKeys<Value>(record: Record<string, Value>): Map<string, Value> {
  return new Map(Object.entries(record).map(([key, value]) => [fold(key), value]));
}

/** One language's data, compiled into sets, maps and patterns for fast look-up. */
export class Language {
  readonly cues: Record<Cue, Phrases>;
  readonly chat: Record<ChatAct, Phrases>;
  readonly aspects: Record<Aspect, { cues: Phrases; stems: string[] }>;
  readonly extremes: { cues: Phrases; end: 'lowest' | 'highest'; aspect?: Aspect }[];
  readonly bounds: Record<keyof LanguageData['bounds'], Phrases>;
  readonly dayGroups: { phrases: Phrases; days: number[] }[];
  readonly expansions: Map<string, string>;
  readonly opposites: Map<string, string>;
  readonly numbers: Map<string, number>;
  readonly namedTimes: Map<string, number>;
  readonly units = new Map<string, string>();
  readonly days = new Map<string, number>();

  private readonly stems = new Map<string, string>();
  private readonly synonymsByStem: Map<string, string[]>;
  private readonly relatedByStem: Map<string, string[]>;
  private readonly kindsByStem = new Map<string, string[]>();
  private readonly lists = new Map<WordList, Set<string>>();
  private readonly lightStems: Set<string>;
  private readonly offeringStems: Set<string>;
  private readonly linkingStems: Set<string>;

  constructor(
    readonly code: string,
    readonly data: LanguageData,
    /** Whether Scout has a grammar for the language. Without one it cannot detect negation, so it gives no yes or no. */
    readonly hasGrammar: boolean,
  ) {
    const phrases = (list: string[]): Phrases => new Phrases(list);

    this.cues = mapValues(data.cues, phrases);
    this.chat = mapValues(data.chat, phrases);
    this.bounds = mapValues(data.bounds, phrases);
    this.aspects = mapValues(data.aspects, ({ cues, words }) => ({ cues: phrases(cues), stems: this.stemsOf(words) }));
    this.extremes = data.extremes.map((extreme) => ({ ...extreme, cues: phrases(extreme.cues) }));
    this.dayGroups = data.dayGroups.map((group) => ({ ...group, phrases: phrases(group.phrases) }));
    this.expansions = foldKeys(mapValues(data.expansions, fold));
    this.opposites = foldKeys(mapValues(data.opposites, (word) => this.stem(fold(word))));
    this.numbers = foldKeys(data.numbers);
    this.namedTimes = foldKeys(data.clock.named);
    this.lightStems = new Set(this.stemsOf(data.light));
    this.linkingStems = new Set(this.stemsOf(data.linking));
    this.offeringStems = new Set(this.stemsOf(data.offering));

    for (const [unit, list] of Object.entries(data.units))
      for (const word of this.set(list)) this.units.set(word, unit);
    data.days.forEach((list, day) => this.set(list).forEach((word) => this.days.set(word, day)));
    for (const [kind = '', ...members] of data.kinds.map((list) => this.stemsOf(list))) {
      for (const member of members) this.kindsByStem.set(member, [...this.kinds(member), kind]);
    }
    this.synonymsByStem = this.groups(data.synonyms);
    this.relatedByStem = this.groups([...data.synonyms, ...data.related]);
  }

  stem(norm: string): string {
    let stem = this.stems.get(norm);
    if (stem === undefined) {
      stem = /^\p{L}+$/u.test(norm) ? this.data.stem(norm) : norm;
      if (this.stems.size < MAX_CACHED_STEMS) this.stems.set(norm, stem);
    }
    return stem;
  }

  /** Whether a word is in the named word list. Compares `norm`, without stemming. */
  is(list: ListName, word: { norm: string } | undefined): boolean {
    return word !== undefined && this.set(this.data[list]).has(word.norm);
  }

  set(list: WordList): Set<string> {
    let set = this.lists.get(list);
    if (!set) this.lists.set(list, (set = new Set(splitList(fold(list)))));
    return set;
  }

  isLight(stem: string): boolean {
    return this.lightStems.has(stem);
  }

  isLinking(stem: string): boolean {
    return this.linkingStems.has(stem);
  }

  isOffering(stem: string): boolean {
    return this.offeringStems.has(stem);
  }

  synonyms(stem: string): string[] {
    return this.synonymsByStem.get(stem) ?? [];
  }

  /** The stem's synonyms, plus the related words that are good enough only for search. */
  related(stem: string): string[] {
    return this.relatedByStem.get(stem) ?? [];
  }

  /** The stem plus each derivational suffix. Not all of these are real words. */
  derivatives(stem: string): string[] {
    return stem.length < SHORTEST_ROOT
      ? []
      : [...this.set(this.data.derivations)].filter(({ length }) => length > 1).map((ending) => stem + ending);
  }

  /** The stem's hypernyms: "van" gives "vehicle". */
  kinds(stem: string): string[] {
    return this.kindsByStem.get(stem) ?? [];
  }

  /** Maps each stem to the other members of every group that contains it. */
  private groups(lists: WordList[]): Map<string, string[]> {
    const others = new Map<string, string[]>();
    for (const group of lists.map((list) => this.stemsOf(list))) {
      for (const stem of group)
        others.set(
          stem,
          unique([...(others.get(stem) ?? []), ...group]).filter((other) => other !== stem),
        );
    }
    return others;
  }

  stemsOf(list: WordList): string[] {
    return splitList(fold(list)).map((word) => this.stem(word));
  }
}

/** "pt-BR" gives "pt". */
export function baseLanguage(tag: string): string {
  return new Intl.Locale(tag).language;
}

async function importData<Data = LanguageData>(folder: Locale | 'neutral'): Promise<Data> {
  return ((await import(`./locales/${folder}/data.ts`)) as { default: Data }).default;
}

/** The neutral data, with the locale's notices and templates if the language has a locale. */
async function dataWithoutGrammar(locale: Locale | undefined): Promise<LanguageData> {
  const [neutral, texts] = await Promise.all([importData('neutral'), locale && importData<TranslatedTexts>(locale)]);
  if (!texts) return neutral;
  return { ...neutral, notices: texts.notices, templates: { ...neutral.templates, ...texts.templates } };
}

/** Instances are reused for their stem caches, which speed up the next compilation of a package. */
const loaded = new Map<string, Language>();

/** Imports only the data that one language needs, so that a visitor downloads no other. */
export async function loadLanguage(tag: string): Promise<Language> {
  const locale = LOCALES.find((each) => each === baseLanguage(tag));
  const hasGrammar = locale !== undefined && REGISTRY[locale].hasGrammar;
  const data = await (hasGrammar ? importData(locale) : dataWithoutGrammar(locale));
  const language = loaded.get(tag) ?? new Language(tag, data, hasGrammar);
  loaded.set(tag, language);
  return language;
}
