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
import { checkConditions, limitingSentences } from './conditions.ts';
import { readEvidence, type Evidence, type EvidenceUnit } from './evidence.ts';
import { checkForm } from './form.ts';
import { Matcher } from './matcher.ts';
import { checkModality } from './modality.ts';
import { checkAnswers, checkEntities, checkStance, checkYes, type Requirements } from './requirements.ts';
import { readTokens, type Token, type TokenizedClause } from './tokens.ts';
import { explain, violation, type Violation } from './violation.ts';

/**
 * A paraphrase may need a word that the source lacks: "shot in Venice" for "filming location: Venice". This caps the
 * summed novelty of such words in a sentence; a strict check allows none. `npm run fit -- --verifier` fits it.
 */
const MAX_NOVELTY = 0.7;

/** What a draft is checked against. */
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
  /** The draft's sentences, each with the sources and the units that support it. */
  sentences: { text: string; sources: Source[]; units: EvidenceUnit[] }[];
  /** The highest summed novelty of any sentence. 0 if every word has a match. */
  novelty: number;
  /** Source sentences that the draft omits but that limit what it says: "But not on Sundays." */
  limits: EvidenceUnit[];
}

/** A draft longer than `times` its sources' length, `plus` some characters, is rejected without being analysed. */
const MAX_LENGTH = { times: 2, plus: 200 };
/** An unpunctuated draft of up to this many words is taken for an opening that the model did not continue. */
const LONGEST_OPENING = 4;

/** Checks drafts against one set of statements. It fails closed: what aligns with no source is rejected. */
export class Verifier {
  private readonly evidence: Evidence;
  private readonly matcher: Matcher;
  private readonly questionTokens: Token[];
  private readonly source: string;

  constructor(
    private readonly input: VerifierInput,
    private readonly knowledge: Knowledge,
    encoder?: Encoder,
    private readonly maxNovelty = MAX_NOVELTY,
  ) {
    this.evidence = readEvidence(input.statements, knowledge);
    this.matcher = new Matcher(knowledge.language, encoder);
    this.questionTokens = this.read(input.question).flatMap(({ tokens }) => tokens);
    this.source = unique([...input.statements, ...this.evidence.units].map(({ text }) => text)).join('\n');
  }

  /** `cut` says that the model ran out of tokens. */
  async check(draft: string, { cut = false } = {}): Promise<Verification> {
    const { knowledge, evidence, matcher, input, questionTokens, source } = this;
    const { language } = knowledge;
    if (draft.length > source.length * MAX_LENGTH.times + MAX_LENGTH.plus) {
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
    const draftTokens = clauses.flat().flatMap(({ tokens }) => tokens);
    await matcher.embed(
      draftTokens,
      evidence.units.flatMap((unit) => [...unit.tokens, ...unit.context]),
    );

    const [isPremiseFalse, isStrict] = [input.requirements?.stance === 'no', input.requirements !== undefined];
    const checkContext: CheckContext = { evidence, matcher, language, questionTokens, isPremiseFalse, isStrict };
    const aligner = new Aligner(checkContext);
    const sourceWords = readWords(source, language);
    const urls = input.statements.flatMap(({ sources }) => sources.map(({ url }) => url));
    const sentences = texts.map((text, at) => {
      const own = clauses[at] ?? [];
      const words = readWords(text, language);
      const { units, violations: unaligned } = aligner.align(own);
      const novelty = unaligned.reduce((sum, each) => sum + (each.novelty ?? 0), 0);
      const isParaphrase = !isStrict && novelty <= this.maxNovelty;
      const violations = [
        ...checkForm({ text, words, earlier: texts.slice(0, at), source, sourceWords, urls, knowledge }),
        ...unaligned.filter((each) => !isParaphrase || each.novelty === undefined),
        ...checkModality(words, own, units.length > 0 ? units : evidence.units, checkContext),
      ];
      return { text, units, violations, novelty };
    });

    const used = unique(sentences.flatMap(({ units }) => units));
    const words = readWords(texts.join(' '), language);
    const fatal = [
      ...sentences.flatMap(({ violations }) => violations),
      ...(input.requirements
        ? checkStance(words, input.requirements, knowledge)
        : checkYes(words, questionTokens, evidence.units, matcher, language)),
    ];
    const isCut = cut
      ? sentenceEnds(`${draft.trim()} `, language).at(-1) !== draft.trim().length
      : this.endsMidSentence(draft, words);
    const omissions = [...(isCut ? [violation('cut')] : []), ...this.omissions(words, draftTokens, used, checkContext)];
    const all = evidence.units.flatMap((unit) => unit.sources);
    return {
      reasons: explain([...fatal, ...omissions], language),
      hopeless: fatal.length > 0,
      sentences: sentences.map(({ text, units }) => ({
        text,
        units,
        sources: unique(units.length > 0 ? units.flatMap((unit) => unit.sources) : used.length > 0 ? [] : all),
      })),
      novelty: Math.max(0, ...sentences.map(({ novelty }) => novelty)),
      limits: limitingSentences(used, checkContext),
    };
  }

  /** Violations that a later sentence could still mend, so they do not make a draft hopeless. */
  private omissions(
    words: Word[],
    draftTokens: Token[],
    used: EvidenceUnit[],
    checkContext: CheckContext,
  ): Violation[] {
    const { input } = this;
    if (draftTokens.length === 0) return [violation('empty')];
    return [
      ...checkConditions({ words, tokens: draftTokens }, used, checkContext),
      ...(input.requirements
        ? [
            ...checkEntities(draftTokens, input.requirements),
            ...checkAnswers(readWords(input.question, checkContext.language), draftTokens, used, checkContext),
          ]
        : []),
    ];
  }

  /** Whether the draft stops mid-sentence: on a comma, or on a word such as "the" with no full stop. */
  private endsMidSentence(draft: string, words: Word[]): boolean {
    const { language } = this.knowledge;
    const last = words.at(-1);
    if (/[,:;–-]\s*$/.test(draft)) return true;
    if (readWords(this.source, language).at(-1)?.norm === last?.norm) return false;
    // Given a forced opening, a model may write only that.
    if (this.input.requirements && words.length <= LONGEST_OPENING && /\p{L}\s*$/u.test(draft)) return true;
    return (
      !!last?.stop && /[\p{L}]\s*$/u.test(draft) && !language.is('pronouns', last) && !language.is('subjects', last)
    );
  }

  private read(text: string): TokenizedClause[] {
    return readTokens(text, this.evidence.entities, this.knowledge);
  }
}
