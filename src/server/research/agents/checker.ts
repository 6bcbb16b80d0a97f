import { francAll } from 'franc-min';
import { quote } from '../../../core/engine/contract/contract.ts';
import { guard } from '../../../core/engine/guard/guard.ts';
import type { Reason } from '../../../core/engine/types/answer.ts';
import { Verifier } from '../../../core/engine/verify/verifier.ts';
import { buildIndex } from '../../../core/knowledge/bm25.ts';
import { BUNDLE_FORMAT } from '../../../core/knowledge/bundle.ts';
import { Knowledge } from '../../../core/knowledge/knowledge.ts';
import type { Settings } from '../../../core/knowledge/settings.ts';
import { baseLanguage, type Language } from '../../../core/language/language.ts';
import { splitSentences } from '../../../core/language/sentences.ts';
import { unique } from '../../../core/language/text/text.ts';
import { contentStems, readWords } from '../../../core/language/words.ts';
import prompts from './prompts.ts';
import type { Result } from './results.ts';

/** franc scores its best guess 1, and the right language can come just below that, especially in a short text. */
const MIN_LANGUAGE_SCORE = 0.9;
/** A sentence counts as a text's source if it has more than this share of the text's stems. */
const MIN_STEM_OVERLAP = 0.6;

/** Evidence for a sentence: a search result's text, or the fact that was extracted from it. */
export interface Evidence {
  result: Result;
  text: string;
}

/** The engine's guard and verifier for text from the web: with the owner's rules, and none of the owner's facts. */
export class Checker {
  readonly code: string;
  private readonly knowledge: Knowledge;

  constructor(
    settings: Settings,
    readonly language: Language,
  ) {
    this.code = baseLanguage(settings.language);
    const empty = { entities: [], passages: [], index: buildIndex([]), vocabulary: [] };
    const own: Settings = { ...settings, persona: { voice: 'third' } };
    this.knowledge = new Knowledge({ format: BUNDLE_FORMAT, settings: own, ...empty }, language);
  }

  refuses(question: string): boolean {
    return guard(question, this.knowledge) !== undefined;
  }

  /** Removes the sentences that the guard flags as prompt injection. */
  stripInjections({ title, url, text }: Result): Result {
    const strip = (some: string): string =>
      splitSentences(some, this.language)
        .filter((sentence) => !guard(sentence, this.knowledge, { pasted: true }))
        .join(' ');
    return { title: strip(title) || new URL(url).hostname, url, text: strip(text) };
  }

  /** Empty if the grounds support the text. */
  check(text: string, grounds: Evidence[]): Reason[] {
    // The verifier cannot detect a dropped "not" in another language, so such a source must be copied word for word.
    if (grounds.some(({ result }) => !this.canRead(result)) && !grounds.some((each) => this.isCopy(text, each)))
      return [{ code: 'language', message: prompts.copy }];
    const statements = grounds.map(({ result: { url, title }, text: own }) =>
      quote({ id: url, role: 'passage', title, text: own }),
    );
    return new Verifier({ question: '', evidence: statements }, this.knowledge).checkStrictly(text);
  }

  /** The result's sentence that shares the most stems with a text, if it shares enough. */
  sourceOf(text: string, result: Result): string | undefined {
    const stemsOf = (some: string): string[] => unique(contentStems(readWords(some, this.language)));
    const stems = stemsOf(text);
    const [nearest] = splitSentences(result.text, this.language)
      .map((sentence) => ({ sentence, shared: stemsOf(sentence).filter((stem) => stems.includes(stem)).length }))
      .sort((a, b) => b.shared - a.shared);
    return nearest && nearest.shared > stems.length * MIN_STEM_OVERLAP ? nearest.sentence : undefined;
  }

  /** Whether a text says "we", which a visitor could mistake for the site's own voice, as in "we guarantee". */
  isFirstPerson(text: string): boolean {
    const { language } = this;
    return readWords(text, language).some((word) => language.is('firstPlural', word) && !/^\p{Lu}{2}/u.test(word.text));
  }

  private canRead({ text }: Result): boolean {
    const own = francAll(text).find(([code]) => baseLanguage(code) === this.code);
    return this.language.hasGrammar && own !== undefined && own[1] >= MIN_LANGUAGE_SCORE;
  }

  private isCopy(text: string, ground: Evidence): boolean {
    const wordsOf = (some: string): string =>
      readWords(some, this.language)
        .map(({ norm }) => norm)
        .join(' ');
    const sourceSentences = splitSentences(ground.text, this.language).map(wordsOf);
    return splitSentences(text, this.language).every((sentence) => sourceSentences.includes(wordsOf(sentence)));
  }
}
