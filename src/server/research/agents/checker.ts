import { francAll } from 'franc-min';
import { quote } from '../../../core/engine/contract/statement.ts';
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
import prompts from '../data/prompts.ts';
import type { Result } from './results.ts';

/** A site's answer has to give all of its source. A summary does not. */
const DUTIES = ['incomplete', 'question'];
/** A language is told from its rivals by a small margin, least surely in a short text. */
const LEAST_LIKENESS = 0.9;
/** Of a text's words, in the sentence that it is taken to be drawn from. */
const LEAST_DRAWN = 0.6;

/** Something that a sentence may rest on: a result's text, or the fact that was taken from it. */
export interface Ground {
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

  /** A result without the sentences that give a model orders. */
  disarm({ title, url, text }: Result): Result {
    const harmless = (some: string): string =>
      splitSentences(some, this.language)
        .filter((sentence) => !guard(sentence, this.knowledge, { pasted: true }))
        .join(' ');
    return { title: harmless(title) || new URL(url).hostname, url, text: harmless(text) };
  }

  /** Empty if the grounds support the text. */
  async check(text: string, grounds: Ground[]): Promise<Reason[]> {
    // The verifier would not see a "not" go missing in a language that it cannot read.
    if (grounds.some(({ result }) => !this.canRead(result)) && !grounds.some((each) => this.isCopy(text, each)))
      return [{ code: 'language', message: prompts.copy }];
    const statements = grounds.map(({ result: { url, title }, text: own }) =>
      quote({ id: url, role: 'passage', title, text: own }),
    );
    const verifier = new Verifier(
      { question: '', statements, requirements: { stance: 'stated', entities: [] } },
      this.knowledge,
    );
    return (await verifier.check(text)).reasons.filter(({ code }) => !DUTIES.includes(code));
  }

  /** The sentence of a result that a text was drawn from, if there is one. */
  sourceOf(text: string, result: Result): string | undefined {
    const stemsOf = (some: string): string[] => unique(contentStems(readWords(some, this.language)));
    const said = stemsOf(text);
    const [nearest] = splitSentences(result.text, this.language)
      .map((sentence) => ({ sentence, shared: stemsOf(sentence).filter((stem) => said.includes(stem)).length }))
      .sort((a, b) => b.shared - a.shared);
    return nearest && nearest.shared > said.length * LEAST_DRAWN ? nearest.sentence : undefined;
  }

  /** A page's "we guarantee" could be taken for the site's. */
  isFirstPerson(text: string): boolean {
    const { language } = this;
    return readWords(text, language).some((word) => language.is('firstPlural', word) && !/^\p{Lu}{2}/u.test(word.text));
  }

  private canRead({ text }: Result): boolean {
    const own = francAll(text).find(([code]) => baseLanguage(code) === this.code);
    return this.language.understood && own !== undefined && own[1] >= LEAST_LIKENESS;
  }

  private isCopy(text: string, ground: Ground): boolean {
    const wordsOf = (some: string): string =>
      readWords(some, this.language)
        .map(({ norm }) => norm)
        .join(' ');
    const held = splitSentences(ground.text, this.language).map(wordsOf);
    return splitSentences(text, this.language).every((sentence) => held.includes(wordsOf(sentence)));
  }
}
