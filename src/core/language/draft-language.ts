import { baseLanguage, mapValues, SHORTEST_ROOT, type Language } from './language.ts';
import de from './locales/de/drafts.ts';
import type { DraftCue, DraftData } from './locales/draft-data.ts';
import en from './locales/en/drafts.ts';
import es from './locales/es/drafts.ts';
import fr from './locales/fr/drafts.ts';
import type { WordList } from './locales/language-data.ts';
import { Phrases } from './phrases.ts';
import { splitList } from './text/text.ts';

/** Imported together: they are a few kB beside a model, and the verifier stays synchronous and one file to cache. */
const BY_LOCALE: Partial<Record<string, DraftData>> = { en, es, de, fr };
/** For a language with no grammar. The cue phrases stay English, as in `locales/neutral`. */
const NEUTRAL: DraftData = { ...en, absolutes: '', contrasting: '', ranks: [], contrasts: [], conditions: [] };

/** The part of a language that only the verifier uses, compiled. Code that runs with no model must not import it. */
export class DraftLanguage {
  readonly data: DraftData;
  readonly cues: Record<DraftCue, Phrases>;
  readonly conditions: Phrases[];
  /** For each scale in `data.ranks`, a map from a stem to its position, weakest first. */
  readonly ranks: Map<string, number>[];
  private readonly contrasts: Map<string, number>[];

  constructor(private readonly language: Language) {
    const data = (this.data = BY_LOCALE[baseLanguage(language.code)] ?? NEUTRAL);
    const phrases = (list: string[]): Phrases => new Phrases(list);
    const scale = (list: WordList): Map<string, number> =>
      new Map(
        splitList(list).flatMap((step, at) => language.stemsOf(step.replaceAll('/', ' ')).map((stem) => [stem, at])),
      );

    this.cues = mapValues(data.cues, phrases);
    this.conditions = data.conditions.map(phrases);
    this.ranks = data.ranks.map(scale);
    this.contrasts = data.contrasts.map(scale);
  }

  /** Whether a word is in the named word list. Compares `norm`, without stemming. */
  is(list: 'absolutes' | 'contrasting' | 'paying' | 'per', word: { norm: string } | undefined): boolean {
    return word !== undefined && this.language.set(this.data[list]).has(word.norm);
  }

  /** Whether one stem is the other plus a derivational suffix: "direct" and "director". */
  derived(a: string, b: string): boolean {
    const [short, long] = a.length < b.length ? [a, b] : [b, a];
    return (
      short.length >= SHORTEST_ROOT &&
      long.startsWith(short) &&
      this.language.set(this.language.data.derivations).has(long.slice(short.length))
    );
  }

  /** Whether two stems exclude each other, as "indoor" and "outdoor" do. */
  contrast(a: string, b: string): boolean {
    return [...this.contrasts, ...this.ranks].some((set) => set.has(a) && set.has(b) && set.get(a) !== set.get(b));
  }

  /** Whether the stem is in a set of mutually exclusive words, as "indoor" is. */
  hasRivals(stem: string): boolean {
    return this.contrasts.some((set) => set.has(stem));
  }
}

const compiled = new WeakMap<Language, DraftLanguage>();

export function forDrafts(language: Language): DraftLanguage {
  let drafts = compiled.get(language);
  if (!drafts) compiled.set(language, (drafts = new DraftLanguage(language)));
  return drafts;
}
