import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { readClaims, readClauses } from '../../language/clauses.ts';
import { outside } from '../../language/phrases.ts';
import { unique } from '../../language/text.ts';
import { contentStems, readWords, type Word } from '../../language/words.ts';
import { excerpt } from '../retrieve/excerpt.ts';
import { coverage, makeQuery, matchOf, type Term } from '../retrieve/query.ts';
import { TUNING } from '../retrieve/tuning.ts';
import { keyWords } from '../understand/question.ts';
import { heldBy } from './facts.ts';
import { quote, type Finding, type Request, type Statement } from './finding.ts';

const MOST_SHOWN = 2;

function stemsOf(texts: (string | undefined)[], { language }: Knowledge): string[] {
  return contentStems(readWords(texts.join('. '), language));
}

/** A source with its strength named, so that a course is never read as a job. */
export function withStrength(source: Source, text: string, knowledge: Knowledge): Statement {
  const { strength } = source;
  const said = new Set(stemsOf([text], knowledge));
  if (!strength || stemsOf([strength], knowledge).every((stem) => said.has(stem))) return quote(source, text);
  return { ...quote(source, text), strength };
}

export function byStrength(sources: readonly Source[], { settings }: Knowledge): Source[] {
  const rank = ({ strength = '' }: Source): number => settings.strengths.indexOf(strength) + 1 || Infinity;
  return sources.toSorted((a, b) => (rank(a) === rank(b) ? 0 : rank(a) - rank(b)));
}

/** The sources that hold each of the terms and deny none, strongest first. */
export function attestations(terms: readonly Term[], sources: readonly Source[], knowledge: Knowledge): Source[] {
  const { language } = knowledge;
  const holds = (stems: Set<string>): boolean => terms.every((term) => matchOf(term, stems) >= TUNING.synonym);
  const denies = (source: Source): boolean =>
    readClauses(readWords(source.text, language), language)
      .flatMap((clause) => readClaims(clause, language))
      .some(({ stem, negated }) => negated && terms.some((term) => term.forms.has(stem)));
  const told = (source: Source): Set<string> => new Set(knowledge.termsOf(source).told.flatMap((view) => [...view]));
  const attests = (source: Source): boolean => source.role !== 'boundary' && holds(told(source)) && !denies(source);
  return terms.length > 0 ? byStrength(sources.filter(attests), knowledge) : [];
}

/** "A senior engineer, right?" where the package attests a lower step of the same scale, and no higher. */
function inflatedRank({ knowledge, question }: Request, words: Word[]): Finding | undefined {
  const { language } = knowledge;
  const titles = language.data.ranks.flatMap((scale) => scale.split(/[ /]/));
  for (const scale of language.ranks) {
    // "Managed" has the stem of "manager", and is no title.
    const claimed = words.find(({ stem, norm }) => scale.has(stem) && titles.some((title) => norm.startsWith(title)));
    if (!claimed || !question.polar || readClauses(words, language).some(({ negated }) => negated)) continue;
    const { terms } = makeQuery(
      words.filter((word) => word !== claimed),
      [],
      knowledge,
    );
    const ranked = knowledge.graded
      .map((source) => {
        const own = stemsOf([source.text], knowledge);
        const stems = new Set([...own, ...stemsOf([source.strength, source.entity?.name], knowledge)]);
        const step = Math.max(-1, ...[...stems].map((stem) => scale.get(stem) ?? -1));
        return { source, step, fit: coverage(terms, stems) + (own.some((stem) => scale.has(stem)) ? 0.01 : 0) };
      })
      .filter(({ step }) => step >= 0)
      .sort((a, b) => b.fit - a.fit);
    const [nearest] = ranked;
    if (!nearest || ranked.some(({ step }) => step >= (scale.get(claimed.stem) ?? 0))) continue;
    const statement = withStrength(nearest.source, excerpt(nearest.source, terms, knowledge), knowledge);
    return { stance: 'no', entities: nearest.source.entity ? [nearest.source.entity] : [], statements: [statement] };
  }
  return undefined;
}

/** Where, and how strongly, something is attested. */
export function evidence(request: Request): Finding | undefined {
  const { knowledge, question, reading } = request;
  const { language } = knowledge;
  if (knowledge.graded.length === 0) return undefined;
  const words = outside(question.words, question.framing);
  const inflated = inflatedRank(request, words);
  if (inflated) return inflated;

  // With an entity named and something else asked of it, the question is about that entity alone.
  const asksOfEntity =
    keyWords(outside(reading.topic, language.cues.evidence.find(reading.topic)), language).length > 0;
  const pointsBack = reading.entities.length > 0 && words.some((word) => language.is('thingPronouns', word));
  if ((reading.origin === 'named' && !reading.ambiguous && asksOfEntity) || pointsBack) return undefined;
  const cues = language.cues.evidence.find(question.words);
  if (cues.length === 0 && !question.polar) return undefined;

  const asked = outside(question.words, [...question.framing, ...cues]);
  const terms = makeQuery(asked, [], knowledge).terms.filter((term) => !term.light);
  const graded = knowledge.graded.filter((source) => coverage(terms, heldBy(source, knowledge)) > 0);
  const found = attestations(terms, graded, knowledge);
  const sources = unique(found.map(({ entity }) => found.find((source) => source.entity === entity) as Source)).slice(
    0,
    MOST_SHOWN,
  );
  if (sources.length === 0) return undefined;
  const statements = sources.map((source) => withStrength(source, excerpt(source, terms, knowledge), knowledge));
  const denied = readClauses(words, language).some(({ negated }) => negated);
  const entities = sources.slice(0, 1).flatMap(({ entity }) => entity ?? []);
  return { stance: question.polar && !denied ? 'yes' : 'stated', entities, statements };
}
