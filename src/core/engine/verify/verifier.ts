import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { sentenceEnds, splitSentences } from '../../language/sentences.ts';
import { unique } from '../../language/text/text.ts';
import { readWords, type Word } from '../../language/words.ts';
import type { Statement } from '../contract/statement.ts';
import type { Reason } from '../types/answer.ts';
import type { Encoder } from '../types/runtime.ts';
import { Aligner } from './align.ts';
import type { CheckContext } from './check-context.ts';
import { checkConditions, limitsOf } from './conditions.ts';
import { readEvidence, type Evidence, type Unit } from './evidence.ts';
import { checkForm } from './form.ts';
import { readMarks, type Mark, type MarkedClause } from './marks.ts';
import { Matcher } from './matcher.ts';
import { checkModality } from './modality.ts';
import { checkAnswers, checkEntities, checkStance, checkYes, type Requirements } from './requirements.ts';
import { explain, violation, type Violation } from './violation.ts';

/**
 * Paraphrase needs a plain word of its own now and then: "filming location: Venice" was shot there. A sentence's such
 * words may have this much novelty in all. `npm run fit -- --verifier` finds it.
 */
const MOST_NOVELTY = 0.7;

/** What a draft is held against. */
export interface VerifierInput {
  question: string;
  statements: Statement[];
  /** Absent where the only question is whether the sources support the draft. */
  requirements?: Requirements;
}

export interface Verification {
  /** Empty if the draft may be shown. */
  reasons: Reason[];
  /** No more text could make it pass. */
  hopeless: boolean;
  /** Each with the sources that it rests on, and the sentences of those. */
  sentences: { text: string; sources: Source[]; units: Unit[] }[];
  /** How far the least faithful sentence goes in plain words of its own. */
  novelty: number;
  /** The sentences that limit those, and that the draft leaves out: "But not on Sundays." */
  limits: Unit[];
}

/** A draft may be this much longer than its sources, and this many characters more. */
const LENGTH = { times: 2, plus: 200 };
/** In words. */
const LONGEST_OPENING = 4;

/** Holds drafts against one set of grounds. It fails closed: what aligns with no source is rejected. */
export class Verifier {
  private readonly evidence: Evidence;
  private readonly likeness: Matcher;
  private readonly asked: Mark[];
  private readonly source: string;

  constructor(
    private readonly grounds: VerifierInput,
    private readonly knowledge: Knowledge,
    encoder?: Encoder,
    private readonly mostNovelty = MOST_NOVELTY,
  ) {
    this.evidence = readEvidence(grounds.statements, knowledge);
    this.likeness = new Matcher(knowledge.language, encoder);
    this.asked = this.read(grounds.question).flatMap(({ marks }) => marks);
    this.source = unique([...grounds.statements, ...this.evidence.units].map(({ text }) => text)).join('\n');
  }

  /** `cut` says that the model ran out of tokens. */
  async check(draft: string, { cut = false } = {}): Promise<Verification> {
    const { knowledge, evidence, likeness, grounds, asked, source } = this;
    const { language } = knowledge;
    if (draft.length > source.length * LENGTH.times + LENGTH.plus) {
      return {
        reasons: explain([violation('length')], language),
        hopeless: true,
        sentences: [],
        novelty: 0,
        limits: [],
      };
    }
    const texts = splitSentences(draft, language).filter(
      (text) => !language.cues.courtesy.test(readWords(text, language)),
    );
    const clauses = texts.map((text) => this.read(text));
    const said = clauses.flat().flatMap(({ marks }) => marks);
    await likeness.learn(
      said,
      evidence.units.flatMap((unit) => [...unit.marks, ...unit.context]),
    );

    const [isFalse, isStrict] = [grounds.requirements?.stance === 'no', grounds.requirements !== undefined];
    const checking: CheckContext = { evidence, likeness, language, asked, isFalse, isStrict };
    const aligner = new Aligner(checking);
    const sourceWords = readWords(source, language);
    const urls = grounds.statements.flatMap(({ sources }) => sources.map(({ url }) => url));
    const sentences = texts.map((text, at) => {
      const own = clauses[at] ?? [];
      const words = readWords(text, language);
      const { units, faults: unaligned } = aligner.align(own);
      const novelty = unaligned.reduce((sum, each) => sum + (each.novelty ?? 0), 0);
      const isParaphrase = !isStrict && novelty <= this.mostNovelty;
      const faults = [
        ...checkForm({ text, words, earlier: texts.slice(0, at), source, sourceWords, urls, knowledge }),
        ...unaligned.filter((each) => !isParaphrase || each.novelty === undefined),
        ...checkModality(words, own, units.length > 0 ? units : evidence.units, checking),
      ];
      return { text, units, faults, novelty };
    });

    const used = unique(sentences.flatMap(({ units }) => units));
    const words = readWords(texts.join(' '), language);
    const wrong = [
      ...sentences.flatMap(({ faults }) => faults),
      ...(grounds.requirements
        ? checkStance(words, grounds.requirements, knowledge)
        : checkYes(words, asked, evidence.units, likeness, language)),
    ];
    const isCut = cut
      ? sentenceEnds(`${draft.trim()} `, language).at(-1) !== draft.trim().length
      : this.dangles(draft, words);
    const lacking = [...(isCut ? [violation('cut')] : []), ...this.lacking(words, said, used, checking)];
    const all = evidence.units.flatMap((unit) => unit.sources);
    return {
      reasons: explain([...wrong, ...lacking], language),
      hopeless: wrong.length > 0,
      sentences: sentences.map(({ text, units }) => ({
        text,
        units,
        sources: unique(units.length > 0 ? units.flatMap((unit) => unit.sources) : used.length > 0 ? [] : all),
      })),
      novelty: Math.max(0, ...sentences.map(({ novelty }) => novelty)),
      limits: limitsOf(used, checking),
    };
  }

  /** What a later sentence could still supply. */
  private lacking(words: Word[], said: Mark[], used: Unit[], checking: CheckContext): Violation[] {
    const { grounds } = this;
    if (said.length === 0) return [violation('empty')];
    return [
      ...checkConditions({ words, marks: said }, used, checking),
      ...(grounds.requirements
        ? [
            ...checkEntities(said, grounds.requirements),
            ...checkAnswers(readWords(grounds.question, checking.language), said, used, checking),
          ]
        : []),
    ];
  }

  /** It ends with no full stop, on a comma or on a word that cannot end a sentence. */
  private dangles(draft: string, words: Word[]): boolean {
    const { language } = this.knowledge;
    const last = words.at(-1);
    if (/[,:;–-]\s*$/.test(draft)) return true;
    if (readWords(this.source, language).at(-1)?.norm === last?.norm) return false;
    // Told how to start, a model may write just that.
    if (this.grounds.requirements && words.length <= LONGEST_OPENING && /\p{L}\s*$/u.test(draft)) return true;
    return (
      !!last?.stop && /[\p{L}]\s*$/u.test(draft) && !language.is('pronouns', last) && !language.is('subjects', last)
    );
  }

  private read(text: string): MarkedClause[] {
    return readMarks(text, this.evidence.entities, this.knowledge);
  }
}
