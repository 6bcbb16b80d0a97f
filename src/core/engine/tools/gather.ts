import type { Source } from '../../knowledge/sources.ts';
import { withRestCounted } from '../contract/statement.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { withStrength } from '../decide/strength.ts';
import { FIT, makeQuery, matchOf } from '../find/query.ts';
import { pointsAtThing } from '../understand/subject.ts';
import { byStrength } from './evidence.ts';

const MOST_LINES = 8;

/** "What tools has she used?": a fact that several of one person's jobs and projects have. Any one alone would mislead. */
export function gather({ knowledge, question, reading }: ToolRequest): Finding | undefined {
  const { language, settings } = knowledge;
  const pointsBack = pointsAtThing(reading, language);
  const isNamed = reading.origin === 'named' && !reading.loose;
  if (question.polar || isNamed || pointsBack || !settings.persona.subject) return undefined;
  const { terms } = makeQuery(question.topic, [], knowledge);
  const [first, second, third] = terms.filter((term) => !term.light);
  const isOneThing = !second || (second.words[0]?.start ?? 0) - (first?.words.at(-1)?.end ?? 0) === 1;
  if (!first || first.aspect || third || !isOneThing) return undefined;

  const isAsked = (source: Source): boolean =>
    !!source.fact && matchOf(first, knowledge.termsOf(source).asked[0] ?? new Set()) >= FIT.synonym;
  const sources = byStrength(knowledge.graded.filter(isAsked), knowledge);
  if (sources.length < 2) return undefined;
  const lines = sources
    .slice(0, MOST_LINES)
    .map((source) => ({ ...withStrength(source, source.text, knowledge), item: true }));
  return { stance: 'stated', entities: [], statements: withRestCounted(lines, sources.length, knowledge) };
}
