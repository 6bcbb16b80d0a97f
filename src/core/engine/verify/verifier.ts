import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import { forDrafts } from '../../language/draft-language.ts';
import type { Aspect } from '../../language/locales/language-data.ts';
import { isDuration, isMoney, readQuantities, type Quantity } from '../../language/quantities.ts';
import { splitSentences } from '../../language/sentences.ts';
import { unique } from '../../language/text/text.ts';
import { readWords, type Word } from '../../language/words.ts';
import type { Statement } from '../contract/contract.ts';
import type { Reason, Stance } from '../types/answer.ts';
import { checkKeys, checkNumbers, checkOrder, checkPerson } from './binding.ts';
import { readEvidence, type EvidenceUnit } from './evidence.ts';
import { checkForm } from './form.ts';
import { checkAdded, checkDenial, checkLimits, checkScope, limitingSentences } from './strength.ts';
import { align, checkNegation, checkSupport, isIn, tokensIn, type Grounds, type Phrase } from './support.ts';
import { readTokens, withoutEntities, type Token, type TokenizedClause } from './tokens.ts';
import { doubt, explain, fault, type Violation } from './violation.ts';

/** What a draft is checked against. */
export interface VerifierInput {
  question: string;
  evidence: Statement[];
  /** The plan's, where it has a verdict. */
  stance?: Stance;
  /** The entities that the draft must name. */
  subjects?: Entity[];
}

export interface Verification {
  /** Why the draft may not be shown. */
  reasons: Reason[];
  /** Where it goes beyond its source's words. It is then shown only after a second reading. */
  doubts: Reason[];
  /** What only a model that reads may do. */
  liberties: Reason[];
  /** It asserts words that are in doubt and are the question's. */
  isFromQuestion: boolean;
  /** The draft's sentences, each with the sources and the units that support it. */
  sentences: { text: string; sources: Source[]; units: EvidenceUnit[] }[];
  /** Source sentences that the draft omits but that limit what it says: "But not on Sundays." */
  limits: EvidenceUnit[];
}

/**
 * A sentence may have `most` content words of its own, and less than `share` of all its tokens. A word of the
 * question counts for `asked`. `npm run fit -- --verifier` fits the share.
 */
export const OWN_WORDS = { most: 3, share: 0.4, asked: 0.5 };
/** A draft longer than `times` its sources' length, `plus` some characters, is rejected without being analysed. */
const MAX_LENGTH = { times: 3, plus: 300 };
const PHRASE_CHECKS = [checkSupport, checkDenial, checkNumbers, checkKeys, checkOrder, checkPerson];
const VERDICTS: Partial<Record<Stance, 'yes' | 'no'>> = { yes: 'yes', fit: 'yes', no: 'no', 'not-fit': 'no' };
/** The kinds of value that a question can ask for. */
const VALUES: [Aspect, (quantity: Quantity) => boolean][] = [
  ['price', isMoney],
  ['duration', isDuration],
];

/** The units that a phrase takes a token from. Among an entity's facts, that leaves out the others. */
function usedBy({ tokens, units }: Phrase, { language }: Grounds): EvidenceUnit[] {
  const used = units.filter((unit) => tokens.some((token) => isIn(token, unit.tokens, language)));
  return used.length === 0 && tokens.some(({ negated }) => negated) ? units.slice(0, 1) : used;
}

/** Checks drafts against one set of statements. It fails closed: a sentence that rests on no source is rejected. */
export class Verifier {
  private readonly grounds: Grounds;
  private readonly source: string;
  private readonly sourceWords: Word[];

  constructor(
    private readonly input: VerifierInput,
    private readonly knowledge: Knowledge,
    private readonly ownWords = OWN_WORDS,
  ) {
    const evidence = readEvidence(input.evidence, knowledge);
    const read = (text: string): Token[] =>
      readTokens(text, evidence.entities, knowledge).flatMap(({ tokens }) => tokens);
    const titles = input.evidence.flatMap(({ sources }) => sources.flatMap(({ title }) => title ?? []));
    this.source = unique([...titles, ...evidence.units.map(({ text }) => text)]).join('\n');
    this.sourceWords = readWords(this.source, knowledge.language);
    this.grounds = {
      ...evidence,
      language: knowledge.language,
      question: read(input.question),
      site: readTokens(knowledge.settings.name, [], knowledge).flatMap(({ tokens }) => tokens),
      stems: new Set(this.sourceWords.map(({ stem }) => stem)),
      isPremiseFalse: input.stance === 'no',
    };
  }

  check(draft: string): Verification {
    const { knowledge, grounds, source, sourceWords, input } = this;
    const { language } = knowledge;
    if (draft.length > source.length * MAX_LENGTH.times + MAX_LENGTH.plus)
      return {
        reasons: explain([fault('length')]),
        doubts: [],
        liberties: [],
        isFromQuestion: false,
        sentences: [],
        limits: [],
      };
    const texts = splitSentences(draft, language);
    const clauses = texts.map((text) => readTokens(text, grounds.entities, knowledge));
    const urls = input.evidence.flatMap(({ sources }) => sources.map(({ url }) => url));
    const sentences = align(clauses, grounds).map((phrases, at) => {
      const text = texts[at] ?? '';
      const words = readWords(text, language);
      const units = unique(phrases.flatMap((phrase) => usedBy(phrase, grounds)));
      const violations = [
        ...checkForm({ text, words, earlier: texts.slice(0, at), source, sourceWords, urls, knowledge }),
        ...this.checkClaims(clauses[at] ?? [], phrases),
      ];
      return { text, units, violations, sources: unique(units.flatMap((unit) => unit.sources)) };
    });
    const used = unique(sentences.flatMap(({ units }) => units));
    const violations = [
      ...sentences.flatMap((sentence) => sentence.violations),
      ...used.flatMap((unit) => checkLimits(unit, clauses.flat(), grounds)),
      ...this.checkAnswer(draft, clauses.flat(), used),
    ];
    const at = (level: Violation['level']): Violation[] => violations.filter((each) => each.level === level);
    const doubts = at('doubt');
    const isDoubted = ({ text }: Token): boolean => doubts.some(({ words }) => words.includes(text));
    const asked = clauses
      .flat()
      .flatMap(({ tokens }) => tokens.filter((token) => isIn(token, grounds.question, language)));
    return {
      reasons: explain(at('fault')),
      liberties: explain(at('liberty')),
      doubts: explain(doubts),
      isFromQuestion: asked.some(isDoubted) && !clauses.flat().some(({ negated }) => negated),
      sentences,
      limits: limitingSentences(used, grounds),
    };
  }

  /** Every reason against a draft that will get no second reading. */
  checkStrictly(draft: string): Reason[] {
    const { reasons, doubts, liberties } = this.check(draft);
    return [...reasons, ...doubts, ...liberties];
  }

  /** What one sentence asserts and denies. */
  private checkClaims(clauses: TokenizedClause[], phrases: Phrase[]): Violation[] {
    const { grounds, ownWords } = this;
    const { language, question } = grounds;
    const tokens = clauses.flatMap((clause) => clause.tokens);
    const unitsOf = (some: Phrase[]): EvidenceUnit[] => unique(some.flatMap(({ units }) => units));
    const violations = [
      ...phrases.flatMap((phrase) => PHRASE_CHECKS.flatMap((check) => check(phrase, grounds))),
      ...clauses.flatMap((clause) => {
        const own = phrases.filter((phrase) => phrase.clause === clause);
        const units = unitsOf(own.length > 0 ? own : phrases);
        return [
          ...checkNegation(clause, own, grounds),
          ...[checkAdded, checkScope].flatMap((check) => check(clause, units, grounds)),
        ];
      }),
    ];
    // Asked about something that the text is silent on, a model says that there is none, and its second reading agrees.
    const lacking = violations.flatMap(({ code, level, words }) =>
      level === 'doubt' && (code === 'unsupported' || code === 'joined') ? words : [],
    );
    const denied = tokens.filter(
      (token) => token.negated && lacking.includes(token.text) && isIn(token, question, language),
    );
    if (denied.length > 0) violations.push(fault('unsupported', denied));
    const unsupported = violations.flatMap(({ code, words }) => (code === 'unsupported' ? words : []));
    const content = withoutEntities(tokens);
    const own = content.filter(({ text }) => unsupported.includes(text));
    const weight = own.reduce((sum, token) => sum + (isIn(token, question, language) ? ownWords.asked : 1), 0);
    if (
      own.length > 0 &&
      (own.length === content.length || weight > ownWords.most || weight >= content.length * ownWords.share)
    )
      violations.push(fault('unsupported', own));
    // From "Parking is free." and "We open at 9.", a draft may not make "Parking is free because we open at 9."
    const isDependent = ({ words }: TokenizedClause): boolean =>
      language.cues.conditional.test(words) ||
      (language.is('clauseBreaks', words[0]) && !forDrafts(language).is('contrasting', words[0]));
    if (clauses.some(isDependent) && unitsOf(phrases).filter(({ key }) => !key).length > 1)
      violations.push(
        doubt(
          'joined',
          clauses.filter(isDependent).flatMap((clause) => clause.tokens),
        ),
      );
    return violations;
  }

  /** What the draft as a whole must do: keep to the plan's verdict, say something, and give a value that was asked for. */
  private checkAnswer(draft: string, clauses: TokenizedClause[], used: EvidenceUnit[]): Violation[] {
    const { question, stance = 'stated', subjects = [] } = this.input;
    const { language, units } = this.grounds;
    const words = readWords(draft, language);
    const asked = readWords(question, language);
    const tokens = clauses.flatMap((clause) => clause.tokens);
    const verdict = leadingVerdict(words, language);
    if (verdict && verdict !== VERDICTS[stance]) return [fault('stance', words.slice(0, 1))];
    const isBare = units.some((unit) => withoutEntities(unit.tokens).length === 0);
    if (tokens.length === 0 || (used.length === 0 && !isBare)) return [fault('empty')];
    const unnamed = subjects.filter(({ id }) => !tokens.some(({ kind, key }) => kind === 'entity' && key === id));
    if (unnamed.length > 0)
      return [
        fault(
          'incomplete',
          unnamed.map(({ name }) => ({ text: name })),
        ),
      ];
    const denials = tokensIn(units).filter(({ denied }) => denied);
    const lacking = ['partial-fit', 'not-fit'].includes(stance) ? denials : [];
    if (lacking.length > 0 && !tokens.some(({ negated }) => negated)) return [fault('incomplete', lacking)];
    // "No, we take cash" does not say that the no is about checks.
    const isUnsaid = (token: Token): boolean =>
      isIn(token, this.grounds.question, language) && !isIn(token, tokens, language);
    const unsaid = VERDICTS[stance] ? withoutEntities([...tokensIn(used), ...denials]).filter(isUnsaid) : [];
    if (unsaid.length > 0) return [fault('incomplete', unsaid)];
    const values = VALUES.flatMap(([aspect, isValue]) =>
      language.aspects[aspect].cues.test(asked) || readQuantities(asked, language).some(isValue)
        ? tokensIn(used).filter(({ quantity }) => quantity && isValue(quantity))
        : [],
    );
    return values.length > 0 && !tokens.some(({ quantity }) => quantity)
      ? [fault('incomplete', values.slice(0, 1))]
      : [];
  }
}
