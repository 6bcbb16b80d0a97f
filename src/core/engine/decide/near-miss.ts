/** A near miss says just what was asked, but of something else. It scores well for that very reason. */
import type { Knowledge } from '../../knowledge/knowledge.ts';
import { questionOf } from '../../knowledge/views.ts';
import { heldBy } from '../find/facts.ts';
import { matchOf, type Term } from '../find/query.ts';
import type { Candidate } from '../find/retriever.ts';
import type { ToolRequest } from './finding.ts';
import { swappedWords } from './verdict.ts';

const namesThing = ({ light, aside, aspect }: Term): boolean => !light && !aside && !aspect;

function lacking({ source, terms }: Candidate, knowledge: Knowledge): Term[] {
  return terms.filter((term) => namesThing(term) && matchOf(term, heldBy(source, knowledge)) === 0);
}

/** Some other thing's price, for "how much is a sauna?". */
export function isOthersValue(candidate: Candidate, { knowledge, reading }: ToolRequest): boolean {
  const { source, terms, signals } = candidate;
  const things = terms.filter(namesThing).length;
  const isOthers = source.fact && !reading.entities.some((entity) => entity === source.entity);
  return !!isOthers && signals.value > 0 && things > 0 && lacking(candidate, knowledge).length === things;
}

/** The answer to "do you repair engines?", for "do you repair radiators?". */
function isOthersAnswer(candidate: Candidate, request: ToolRequest): boolean {
  const own = request.question.polar ? questionOf(candidate.source) : undefined;
  const [swapped, other] = (own && swappedWords(own, candidate.source, request)) || [];
  return !other && lacking(candidate, request.knowledge).some(({ words }) => words[0]?.stem === swapped?.stem);
}

/** Of a person's record, the nearest skill or employer to one that it does not name. */
function isOtherClaim({ source, terms }: Candidate, { knowledge }: ToolRequest): boolean {
  const isUnknownName = ({ known, aside, words }: Term): boolean =>
    !known && !aside && words.some(({ name, stem }) => name && !knowledge.names.has(stem));
  return source.strength !== undefined && terms.some(isUnknownName);
}

export function isNearMiss(candidate: Candidate, request: ToolRequest): boolean {
  return [isOthersValue, isOthersAnswer, isOtherClaim].some((test) => test(candidate, request));
}
