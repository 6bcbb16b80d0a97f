/** What a model is given to do with a contract. A gateway's visitor loads this without the prompts or the verifier. */
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { lengthOf, segmentsOf } from '../../knowledge/units.ts';
import { baseLanguage } from '../../language/language.ts';
import { unique } from '../../language/text/text.ts';
import { quote, type Contract, type Shape, type Statement } from '../contract/contract.ts';
import { LONGEST_EXCERPT } from '../decide/excerpt.ts';
import { isLongProse } from '../decide/make-contract.ts';

export interface Task extends Pick<Contract, 'question' | 'earlier' | 'stance'> {
  shape: Shape;
  /** Best first. */
  evidence: Statement[];
  /** Search chose the evidence, so the model may find that it holds no answer. */
  isOpen?: boolean;
}

/** How many sections a model reads, and how many characters in all. */
export interface Budget {
  sections: number;
  characters: number;
}

/** More than this costs time, and seldom adds the answer. */
export const READING: Budget = { sections: 4, characters: 2000 };
/** For a gateway, where the visitor has no search models: the answer is then often further down. */
export const WIDE_READING: Budget = { sections: 8, characters: 4000 };
/** The most facts in a comparison's or a brief's one sentence. */
const MAX_FACTS = 6;

export function sizeOf({ text, sources: [source], excerpt }: Statement, { language }: Knowledge): number {
  return source && excerpt
    ? lengthOf(excerpt.shown, segmentsOf(source, language)) + (source.title?.length ?? 0)
    : text.length;
}

/** The first section, and as many of the others as fit. */
export function within(sections: Statement[], budget: Budget, knowledge: Knowledge): Statement[] {
  let total = 0;
  return sections.slice(0, budget.sections).filter((section, at) => {
    const size = sizeOf(section, knowledge);
    const fits = at === 0 ? size <= LONGEST_EXCERPT : total + size <= budget.characters;
    if (fits) total += size;
    return fits;
  });
}

/** Steps and code stay as the site wrote them. */
function isVerbatim({ sources: [source], excerpt }: Statement, { language }: Knowledge): boolean {
  const marked = source && excerpt && segmentsOf(source, language)[excerpt.marked[0] ?? -1];
  return marked?.kind === 'code' || marked?.list === 'steps';
}

/** What a tool found, with each line of facts as the facts themselves. */
function findingsOf({ statements, shape }: Contract): Statement[] {
  const isFacts = ({ item, sources }: Statement): boolean =>
    shape !== 'fit' && !!item && sources.every(({ fact }) => fact);
  const facts: Source[] = unique(statements.filter(isFacts).flatMap(({ sources }) => sources));
  const owners = unique(facts.map(({ entity }) => entity)).length;
  const kept = facts.slice(0, Math.max(owners, MAX_FACTS - (MAX_FACTS % owners)));
  // A model that is told which is cheapest repeats that, and leaves out the rest of a comparison.
  const isLead = ({ derived }: Statement): boolean => !!derived && shape === 'comparison' && kept.length > owners;
  return [
    ...statements.filter((statement) => !isFacts(statement) && !isLead(statement)),
    ...kept.map((source) => quote(source)),
  ];
}

/** Undefined if a model could add nothing. `budget` is absent for a model that may not read. */
export function taskFor(contract: Contract, knowledge: Knowledge, budget?: Budget): Task | undefined {
  const { question, earlier, stance, shape, statements, sections = [] } = contract;
  if (budget && sections.length > 0 && !statements.some((statement) => isVerbatim(statement, knowledge))) {
    const evidence = within(sections, budget, knowledge);
    return evidence[0] === sections[0]
      ? { question, earlier, stance, shape: 'answer', evidence, isOpen: true }
      : undefined;
  }
  if (!shape) return undefined;
  // Of a message that asked several things, one answer would have to cover the parts that are steps or lists too.
  const isWhole =
    shape !== 'answer' || statements.every((each) => isLongProse(each, knowledge) || !(each.fixed ?? each.item));
  return isWhole ? { question, earlier, stance, shape, evidence: findingsOf(contract) } : undefined;
}

/** Whether a model can say what was not found. Its opening words are English, so elsewhere the notice says it. */
export function takesBoundary({ stance, earlier }: Contract, { settings }: Knowledge): boolean {
  // A follow-up such as "and on Sundays?" does not say by itself what was not found.
  return stance === 'unknown' && !earlier && baseLanguage(settings.language) === 'en';
}
