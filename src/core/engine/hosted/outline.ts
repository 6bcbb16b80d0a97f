import type { Knowledge } from '../../knowledge/knowledge.ts';
import { lengthOf, segmentsOf, withContext } from '../../knowledge/units.ts';
import { unique } from '../../language/text/text.ts';
import { taskFor, WIDE_READING, type Task } from '../compose/tasks.ts';
import { MAX_SECTIONS, type Contract, type Statement } from '../contract/contract.ts';
import { LONGEST_EXCERPT, quoteExcerpt } from '../decide/excerpt.ts';
import { isLongProse } from '../decide/make-contract.ts';
import { guard } from '../guard/guard.ts';
import { makePlan } from '../plan/plan.ts';
import type { PlanOutline } from './protocol.ts';

/** The sources of the statements. A boundary is left out, as no model words it. */
function statedSources({ statements }: Contract): string[] {
  return unique(statements.flatMap(({ sources }) => sources.map(({ id }) => id)));
}

/** The outline of a plan to send to a gateway. Earlier turns are sent without the visitor's words. */
export function outline(
  contract: Contract,
  task: Task | undefined,
  { question, about, memory, follows }: Pick<PlanOutline, 'question' | 'about' | 'memory' | 'follows'>,
): PlanOutline {
  const turns = memory?.turns.map(({ polar, stance, sources, subjectless }) => ({
    topic: '',
    polar,
    stance,
    sources,
    subjectless,
  }));
  const sections = task?.evidence.filter(({ excerpt }) => task.isOpen ?? excerpt) ?? [];
  const excerpts = sections.flatMap(({ sources: [source], excerpt }) => {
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
    follows,
  };
}

/** What a browser with no search models sends for a question of its own. Undefined if it would send nothing. */
export async function firstOutline(
  question: string,
  knowledge: Knowledge,
  about?: string,
): Promise<PlanOutline | undefined> {
  const { contract } = await makePlan(question, knowledge, { about });
  const task = taskFor(contract, knowledge, WIDE_READING);
  return task && outline(contract, task, { question, about });
}

/** Rebuilds the outline's excerpts from the gateway's own copy of the package. */
function sectionsOf({ excerpts }: PlanOutline, knowledge: Knowledge): Statement[] {
  return excerpts.slice(0, MAX_SECTIONS).flatMap(({ id, from, to }) => {
    const source = knowledge.source(id);
    const segments = source ? segmentsOf(source, knowledge.language) : [];
    const marked = [...segments.keys()].slice(from, to);
    if (!source || marked.length === 0 || lengthOf(marked, segments) > LONGEST_EXCERPT) return [];
    // The client has already left out steps and code, and the gateway cannot tell which sentence it marked.
    return {
      ...quoteExcerpt(source, { shown: withContext(marked, segments), marked: [] }, [], knowledge),
      fixed: false,
    };
  });
}

/**
 * The contract that a gateway answers from. The client is not trusted: the question is planned again, with the guard,
 * and a verdict or a tool's result stands only if both plans agree. Otherwise there are only its excerpts to read.
 */
export async function contractFor(asked: PlanOutline, knowledge: Knowledge): Promise<Contract | undefined> {
  const { question, memory, about, stance, sources, follows } = asked;
  const { contract } = await makePlan(question, knowledge, { memory, about });
  if (contract.stance === 'refused' || contract.stance === 'chat') return contract;
  const earlier = follows && !guard(follows, knowledge) ? follows : undefined;
  const agrees = contract.stance === stance && JSON.stringify(statedSources(contract)) === JSON.stringify(sources);
  const sections = sectionsOf(asked, knowledge);
  if (agrees && (!contract.sections || asked.excerpts.length === 0))
    return { ...contract, earlier, sections: undefined };
  const [first] = sections;
  const { polar, forbidden } = contract;
  const read = { question, polar, earlier, forbidden, entities: [], sections };
  if (stance === 'unknown') return { ...read, stance, statements: [] };
  return (
    first && {
      ...read,
      stance: 'stated',
      statements: [first],
      shape: isLongProse(first, knowledge) ? 'answer' : undefined,
    }
  );
}
