import type { Knowledge } from '../../knowledge/knowledge.ts';
import { lengthOf, segmentsOf, withContext } from '../../knowledge/units.ts';
import { unique } from '../../language/text/text.ts';
import { LONGEST_EXCERPT } from '../compose/tasks.ts';
import type { Contract } from '../contract/contract.ts';
import { MAX_STATEMENTS, type Statement } from '../contract/statement.ts';
import { ANSWER_SIZE, excerptOf, quoteExcerpt } from '../decide/excerpt.ts';
import { makeQuery } from '../find/query.ts';
import { makePlan } from '../plan/plan.ts';
import { readQuestion } from '../understand/question.ts';
import type { PlanOutline } from './protocol.ts';

/** The sources of the statements. A boundary is left out, as no model words it. */
function statedSources({ statements }: Contract): string[] {
  return unique(statements.flatMap(({ sources }) => sources.map(({ id }) => id)));
}

/** The outline of a plan to send to a gateway. Earlier turns are sent without the visitor's words. */
export function outline(
  contract: Contract,
  statements: Statement[],
  { question, about, memory }: Pick<PlanOutline, 'question' | 'about' | 'memory'>,
): PlanOutline {
  const turns = memory?.turns.map(({ polar, stance, sources, subjectless }) => ({
    topic: '',
    polar,
    stance,
    sources,
    subjectless,
  }));
  const excerpts = statements.flatMap(({ sources: [source], excerpt }) => {
    const { shown = [0] } = excerpt ?? {};
    // What introduces the excerpt may stand far above it, and the gateway adds that itself.
    const from = shown.findLast((number, at) => shown[at - 1] !== number - 1) ?? 0;
    return source ? { id: source.id, from, to: (shown.at(-1) ?? 0) + 1 } : [];
  });
  return {
    question,
    about,
    memory: memory && { ...memory, turns: turns ?? [] },
    stance: contract.stance,
    sources: statedSources(contract),
    excerpts,
  };
}

/** Rebuilds the outline's excerpts from the gateway's own copy of the package. */
function statementsOf({ question, sources, excerpts, closeness }: PlanOutline, knowledge: Knowledge): Statement[] {
  const { terms } = makeQuery(readQuestion(question, knowledge).topic, [], knowledge);
  return (excerpts?.map(({ id }) => id) ?? sources).slice(0, MAX_STATEMENTS).flatMap((id, at) => {
    const source = knowledge.source(id);
    const unit = source && knowledge.units[knowledge.unitsOf(source)[0] ?? -1];
    if (!source || !unit) return [];
    const [range, named] = [excerpts?.[at], closeness?.sentences[at]];
    const segments = segmentsOf(source, knowledge.language);
    const all = [...segments.keys()];
    // A client of the first release sends sentence numbers instead of a range, or neither.
    const marked = range
      ? all.slice(range.from, range.to)
      : named
        ? all.filter((number) => named.includes(number))
        : excerptOf({ unit }, terms, ANSWER_SIZE, knowledge).marked;
    if (marked.length === 0 || lengthOf(marked, segments) > LONGEST_EXCERPT) return [];
    return quoteExcerpt(source, { shown: withContext(marked, segments), marked }, terms, knowledge);
  });
}

/**
 * The contract that a gateway answers from. The client is not trusted: the question is planned again, with the guard,
 * and a verdict or computed result stands only if both plans agree. Otherwise the excerpts are `stated`, if there are
 * any.
 */
export async function contractFor(asked: PlanOutline, knowledge: Knowledge): Promise<Contract | undefined> {
  const { question, memory, about, stance, sources, excerpts } = asked;
  const { contract } = await makePlan(question, knowledge, { memory, about });
  if (contract.stance === 'refused' || contract.stance === 'chat' || sources.length === 0) return contract;
  const statements = statementsOf(asked, knowledge);
  const agrees = contract.stance === stance && JSON.stringify(statedSources(contract)) === JSON.stringify(sources);
  // A client of the first release sends no excerpts, and expects computed results to be reworded too.
  const isComputed = contract.statements.every(({ excerpt }) => !excerpt);
  if (agrees && !excerpts && isComputed)
    return {
      ...contract,
      statements: contract.statements.filter(({ item, fixed, sources: own }) => !item && !fixed && own.length > 0),
    };
  const isVerdict = agrees && sources.length === 1 && statements[0]?.sources[0]?.id === sources[0];
  const { polar, forbidden } = contract;
  const granted = { question, polar, forbidden, stance: isVerdict ? stance : 'stated', entities: [], statements };
  return statements.length > 0 ? granted : undefined;
}
