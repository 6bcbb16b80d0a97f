import type { Source } from '../../knowledge/sources.ts';
import { withRestCounted } from '../contract/statement.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { withStrength } from '../decide/strength.ts';
import { TERM_WEIGHTS, makeQuery, matchOf } from '../find/query.ts';
import { hasThingPronoun } from '../understand/subject.ts';
import { byStrength } from './evidence.ts';

const MAX_LINES = 8;

/** Answers "what tools has she used?" with that fact from each of her jobs and projects. One alone would mislead. */
export function gather({ knowledge, question, interpretation }: ToolRequest): Finding | undefined {
  const { language, settings } = knowledge;
  const pointsBack = hasThingPronoun(interpretation, language);
  const isNamed = interpretation.origin === 'named' && !interpretation.loose;
  if (question.polar || isNamed || pointsBack || !settings.persona.subject) return undefined;
  const { terms } = makeQuery(question.topic, [], knowledge);
  const [first, second, third] = terms.filter((term) => !term.light);
  const isOneThing = !second || (second.words[0]?.start ?? 0) - (first?.words.at(-1)?.end ?? 0) === 1;
  if (!first || first.aspect || third || !isOneThing) return undefined;

  const isAsked = (source: Source): boolean =>
    !!source.fact && matchOf(first, knowledge.termsOf(source).titles[0] ?? new Set()) >= TERM_WEIGHTS.synonym;
  const sources = byStrength(knowledge.graded.filter(isAsked), knowledge);
  if (sources.length < 2) return undefined;
  const lines = sources
    .slice(0, MAX_LINES)
    .map((source) => ({ ...withStrength(source, source.text, knowledge), item: true }));
  return { stance: 'stated', entities: [], statements: withRestCounted(lines, sources.length, knowledge) };
}
