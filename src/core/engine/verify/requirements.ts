import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import { spelledOut } from '../../language/abbreviation.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import type { Aspect } from '../../language/locales/language-data.ts';
import { isDuration, isMoney, type Quantity } from '../../language/quantities.ts';
import type { Word } from '../../language/words.ts';
import type { Stance } from '../types/answer.ts';
import type { CheckContext } from './check-context.ts';
import type { EvidenceUnit } from './evidence.ts';
import type { Matcher } from './matcher.ts';
import { withoutEntities, type Token } from './tokens.ts';
import { violation, type Violation } from './violation.ts';

/** What a reply has to do, besides being true. */
export interface Requirements {
  stance: Stance;
  /** Entities that it has to name. */
  entities: Entity[];
}

/** A draft may open with "Yes" or "No" only if the plan's stance says the same. */
export function checkStance(words: Word[], { stance }: Requirements, { language }: Knowledge): Violation[] {
  const verdict = leadingVerdict(words, language);
  const allowed = { yes: ['yes', 'fit'], no: ['no', 'not-fit'] };
  return verdict && !allowed[verdict].includes(stance) ? [violation('stance', words.slice(0, 1))] : [];
}

/** For a draft with no planned stance: "Yes" to "do you take Amex?" is unsupported if the source lists only Visa. */
export function checkYes(
  words: Word[],
  questionTokens: Token[],
  units: EvidenceUnit[],
  matcher: Matcher,
  language: Language,
): Violation[] {
  if (leadingVerdict(words, language) !== 'yes') return [];
  const sourceTokens = units.flatMap(({ tokens }) => tokens);
  const sourceWords = units.flatMap(({ clauses }) => clauses.flatMap((clause) => clause.words));
  const hasSibling = ({ key }: Token): boolean =>
    sourceTokens.some((other) => language.kinds(other.key).some((kind) => language.kinds(key).includes(kind)));
  const isInSource = (token: Token): boolean =>
    sourceTokens.some((other) => matcher.same(token, other)) || spelledOut(token.word, sourceWords).length > 0;
  const specific = questionTokens.filter(hasSibling);
  return specific.length > 0 && !specific.some(isInSource) ? [violation('stance', words.slice(0, 1))] : [];
}

export function checkEntities(draftTokens: Token[], { entities }: Requirements): Violation[] {
  const unnamed = entities.filter(({ id }) => !draftTokens.some(({ kind, key }) => kind === 'entity' && key === id));
  return unnamed.length > 0
    ? [
        violation(
          'entity',
          unnamed.map(({ name }) => ({ text: name })),
        ),
      ]
    : [];
}

/** The kinds of value that a question can ask for. */
const VALUES: Partial<Record<Aspect, (quantity: Quantity) => boolean>> = {
  price: isMoney,
  duration: isDuration,
  hours: ({ unit }) => unit === 'clock',
  count: () => true,
};

/** Rejects a draft that is true but does not answer: it uses the wrong sentence, omits the value, or adds nothing. */
export function checkAnswers(
  question: Word[],
  draftTokens: Token[],
  used: EvidenceUnit[],
  checkContext: CheckContext,
): Violation[] {
  const { questionTokens, evidence, matcher, language } = checkContext;
  const among = (tokens: Token[]) => (sourceToken: Token) =>
    tokens.some((token) => matcher.close({ ...token, negated: false }, sourceToken));
  const own = ({ tokens, key }: EvidenceUnit): Token[] =>
    withoutEntities(tokens).filter((token) => !token.inherited && !key?.includes(token));
  const supporting = used.length > 0 ? used : evidence.units;

  const implied = supporting.flatMap(({ context }) => context);
  const sharedWith = (units: EvidenceUnit[]): Token[] =>
    withoutEntities(questionTokens).filter(
      (token) => !among(implied)(token) && units.flatMap(own).some(among([token])),
    );
  const [closest = []] = evidence.units.map((unit) => sharedWith([unit])).sort((a, b) => b.length - a.length);
  // Wrong sentence: another one shares more than twice as many tokens with the question.
  if (sharedWith(supporting).length * 2 < closest.length) return [violation('question', closest)];
  // "It runs on version 7" is true, and no answer to whether it runs on 8.
  const named = sharedWith(supporting).filter((token) => !matcher.isOrdinary(token));
  if (named.length > 0 && !draftTokens.some(among(named))) return [violation('question', named)];

  const values = Object.entries(VALUES).flatMap(([aspect, isValue]) =>
    language.aspects[aspect as Aspect].cues.test(question)
      ? evidence.units.flatMap(own).filter(({ quantity }) => quantity && isValue(quantity))
      : [],
  );
  if (values.length > 0 && !draftTokens.some(({ quantity }) => quantity))
    return [violation('incomplete', values.slice(0, 1))];
  // Restating the question implies yes. That is allowed only if the source sentence itself says nothing more.
  const beyondQuestion = supporting.flatMap(own).filter((sourceToken) => !among(questionTokens)(sourceToken));
  return beyondQuestion.length > 0 && !beyondQuestion.some(among(draftTokens))
    ? [violation('incomplete', beyondQuestion)]
    : [];
}
