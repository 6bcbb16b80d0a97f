/**
 * A near miss is a source that answers the same question about a different thing. It scores high, but must not be shown
 * as the answer.
 */
import { PATH_SEPARATOR } from '../../knowledge/blocks.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import { questionOf } from '../../knowledge/views.ts';
import { kindOf, readIdentifiers } from '../../language/identifiers.ts';
import { readWords } from '../../language/words.ts';
import { indexTermsOf } from '../find/facts.ts';
import { matchOf, type Term } from '../find/query.ts';
import type { Candidate } from '../find/retriever.ts';
import type { ToolRequest } from './finding.ts';
import { swappedWords } from './verdict.ts';

const namesThing = ({ light, aside, aspect }: Term): boolean => !light && !aside && !aspect;

function missingTerms({ source, terms }: Candidate, knowledge: Knowledge): Term[] {
  return terms.filter((term) => namesThing(term) && matchOf(term, indexTermsOf(source, knowledge)) === 0);
}

/** Some other thing's price, for "how much is a sauna?". */
export function isValueOfAnother(candidate: Candidate, { knowledge, interpretation }: ToolRequest): boolean {
  const { source, terms, signals } = candidate;
  const things = terms.filter(namesThing).length;
  const isOthers = source.fact && !interpretation.subjects.some((entity) => entity === source.entity);
  return !!isOthers && signals.value > 0 && things > 0 && missingTerms(candidate, knowledge).length === things;
}

/** The answer to "do you repair engines?", for "do you repair radiators?". */
function isAnswerAboutAnother(candidate: Candidate, request: ToolRequest): boolean {
  const own = request.question.polar ? questionOf(candidate.source) : undefined;
  const [swapped, other] = (own && swappedWords(own, candidate.source, request)) || [];
  return !other && missingTerms(candidate, request.knowledge).some(({ words }) => words[0]?.stem === swapped?.stem);
}

/** "Has she used Rust?", where no source has that name: a graded source about some other skill is no answer. */
function isAboutUnknownName({ source, terms }: Candidate, { knowledge }: ToolRequest): boolean {
  const isUnknownName = ({ known, aside, words }: Term): boolean =>
    !known && !aside && words.some(({ name, stem }) => name && !knowledge.names.has(stem));
  return source.strength !== undefined && terms.some(isUnknownName);
}

/** Asked of a person, one word on a project's page is mostly chance, and so are two in an old post, but for a name in its title. */
function isChance({ signals, terms, source }: Candidate, { knowledge, question }: ToolRequest): boolean {
  const { outline } = knowledge;
  const isElsewhere =
    question.general.some(({ norm }) => norm === '@') &&
    !signals.own &&
    !signals.named &&
    !signals.topic &&
    !!outline.subjectOf(source)?.isItem;
  const names = readWords(source.title?.split(PATH_SEPARATOR)[0] ?? '', knowledge.language).filter(({ name }) => name);
  const isInTitle = terms.some((term) => namesThing(term) && names.some(({ stem }) => term.forms.has(stem)));
  return (
    outline.card.isPerson && !isInTitle && terms.filter(namesThing).length <= (signals.post ? 2 : isElsewhere ? 1 : -1)
  );
}

/** Version 2.2.1's section, for a question on 2.1.2: an identifier is matched exactly, or not at all. */
function isOfAnotherIdentifier({ unit, source }: Candidate, { knowledge, question }: ToolRequest): boolean {
  const { titles, all } = knowledge.termsOfUnit(unit);
  const keys = [...((source.fact ?? source.blocks?.some(({ kind }) => kind === 'table')) ? all : (titles[0] ?? []))];
  return readIdentifiers(question.words, knowledge.language).some(
    ({ term }) => kindOf(term) && !all.has(term) && keys.some((key) => kindOf(key) === kindOf(term)),
  );
}

export function isNearMiss(candidate: Candidate, request: ToolRequest): boolean {
  return [isValueOfAnother, isAnswerAboutAnother, isAboutUnknownName, isChance, isOfAnotherIdentifier].some((test) =>
    test(candidate, request),
  );
}
