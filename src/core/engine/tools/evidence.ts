import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import type { Unit } from '../../knowledge/units.ts';
import { readClaims, readClauses } from '../../language/clauses.ts';
import { outside } from '../../language/phrases.ts';
import { unique } from '../../language/text/text.ts';
import { readWords } from '../../language/words.ts';
import { ANSWER_SIZE, excerptOf, quoteExcerpt } from '../decide/excerpt.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { withStrength } from '../decide/strength.ts';
import { isAmong, allowsVerdict } from '../decide/verdict.ts';
import { indexTermsOf } from '../find/facts.ts';
import { TERM_WEIGHTS, coverage, makeQuery, matchOf, type Term } from '../find/query.ts';
import { keyWords } from '../understand/question.ts';

const MAX_SHOWN = 2;

export function byStrength(sources: readonly Source[], { settings }: Knowledge): Source[] {
  const rank = ({ strength = '' }: Source): number => settings.strengths.indexOf(strength) + 1 || Infinity;
  return sources.toSorted((a, b) => (rank(a) === rank(b) ? 0 : rank(a) - rank(b)));
}

/** The sources that hold each of the terms and deny none, strongest first. */
export function attestations(terms: readonly Term[], sources: readonly Source[], knowledge: Knowledge): Source[] {
  const { language } = knowledge;
  const holds = (stems: Set<string>): boolean => terms.every((term) => matchOf(term, stems) >= TERM_WEIGHTS.synonym);
  const denies = (source: Source): boolean =>
    readClauses(readWords(source.text, language), language)
      .flatMap((clause) => readClaims(clause, language))
      .some(({ stem, negated }) => negated && terms.some((term) => term.forms.has(stem)));
  const textTerms = (source: Source): Set<string> =>
    new Set(knowledge.termsOf(source).body.flatMap((view) => [...view]));
  const attests = (source: Source): boolean =>
    source.role !== 'boundary' && holds(textTerms(source)) && !denies(source);
  return terms.length > 0 ? byStrength(sources.filter(attests), knowledge) : [];
}

/** Answers "where has she used Python?" with the strongest sources that say so, such as a job before a course. */
export function evidence(request: ToolRequest): Finding | undefined {
  const { knowledge, question, interpretation } = request;
  const { language } = knowledge;
  if (knowledge.graded.length === 0) return undefined;
  const words = outside(question.words, question.framing);

  // With an entity named and something else asked of it, the question is about that entity alone.
  const asksOfEntity =
    keyWords(outside(interpretation.topic, language.cues.evidence.find(interpretation.topic)), language).length > 0;
  const pointsBack = interpretation.entities.length > 0 && words.some((word) => language.is('thingPronouns', word));
  if ((interpretation.origin === 'named' && !interpretation.ambiguous && asksOfEntity) || pointsBack) return undefined;
  const cues = language.cues.evidence.find(question.words);
  if (cues.length === 0 && !question.polar) return undefined;

  const asked = outside(question.words, [...question.framing, ...cues]);
  const terms = makeQuery(asked, [], knowledge).terms.filter((term) => !term.light);
  const graded = knowledge.graded.filter((source) => coverage(terms, indexTermsOf(source, knowledge)) > 0);
  const found = attestations(terms, graded, knowledge);
  const sources = unique(found.map(({ entity }) => found.find((source) => source.entity === entity) as Source)).slice(
    0,
    MAX_SHOWN,
  );
  if (sources.length === 0) return undefined;
  const statements = sources.map((source) => {
    const units = knowledge.unitsOf(source).map((number) => knowledge.units[number] as Unit);
    const unit = (units.find((each) => coverage(terms, knowledge.termsOfUnit(each).all) > 0) ?? units[0]) as Unit;
    const statement = quoteExcerpt(source, excerptOf({ unit }, terms, ANSWER_SIZE, knowledge), terms, knowledge);
    return { ...statement, ...withStrength(source, statement.text, knowledge) };
  });
  // The stance is yes only if a fact lists exactly what was asked for.
  const isListed = (value: string): boolean => {
    const own = keyWords(readWords(value, language), language);
    const isNamed = own.length > 0 && own.every((word) => isAmong(word, asked, language));
    return (
      isNamed && allowsVerdict(request, (word) => language.isLight(word.stem) || isAmong(word, own, language), asked)
    );
  };
  const entities = sources.slice(0, 1).flatMap(({ entity }) => entity ?? []);
  return { stance: found.some(({ fact }) => fact?.values.some(isListed)) ? 'yes' : 'stated', entities, statements };
}
