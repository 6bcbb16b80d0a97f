import { isEntity, type Subject } from '../../knowledge/outline.ts';
import type { Entity } from '../../knowledge/schema.ts';
import { questionOf } from '../../knowledge/views.ts';
import { writeWords } from '../../language/words.ts';
import { MAX_RELATED, MAX_SECTIONS, MAX_STATEMENTS, type Statement } from '../contract/contract.ts';
import { indexTermsOf, type FactSource } from '../find/facts.ts';
import { absentIn, matchOf } from '../find/query.ts';
import type { Candidate } from '../find/retriever.ts';
import { TOP_K } from '../find/search.ts';
import { successorOf } from '../find/twins.ts';
import { confidenceIn, candidateKindOf, MIN_CONFIDENCE } from './confidence.ts';
import {
  ANSWER_SIZE,
  excerptOf,
  quoteExcerpt,
  RELATED_SIZE,
  SECTION_TO_READ_SIZE,
  type ExcerptSize,
} from './excerpt.ts';
import type { Finding, ToolRequest } from './finding.ts';
import { isNearMiss, isValueOfAnother } from './near-miss.ts';
import { withStrength } from './present.ts';
import { cellVerdict, factVerdict, isSameQuestion, jointVerdict, faqVerdict, type Verdict } from './verdict.ts';

/**
 * Where the entity is in doubt, Scout asks which is meant if another's source scores within this of the best. A gap of
 * 0.7 makes it about half as likely.
 */
const AMBIGUITY_MARGIN = 0.7;
const MAX_CHOICES = 5;
/** A section with none of the question's keywords is listed as related only if its cosine is at least this. */
const MIN_RELATED_COSINE = 0.3;

export function clarify(choices: Subject[]): Finding {
  return { stance: 'clarify', subjects: [], statements: [], shown: choices.slice(0, MAX_CHOICES) };
}

function statementFor(candidate: Candidate, size: ExcerptSize, request: ToolRequest): Statement {
  const { knowledge, search } = request;
  const { source } = candidate;
  // In site-wide text, the terms include the entity's name, which picks out its row or sentence.
  const { terms } = !source.entity && search.earlier.length === 0 ? candidate : search.query;
  const rival = search.candidates.slice(0, TOP_K).find((other) => other.source === source && other !== candidate);
  const statement = quoteExcerpt(source, excerptOf(candidate, terms, size, knowledge, rival?.unit), terms, knowledge);
  return { ...statement, ...withStrength(source, statement.text, knowledge) };
}

function verdictOn({ source }: Candidate, { excerpt }: Statement, request: ToolRequest): Verdict {
  if (source.fact) return factVerdict(source as FactSource, request);
  const verdict = cellVerdict(source, excerpt?.marked[0] ?? 0, request);
  return verdict === 'stated' && excerpt?.shown[0] === 0 ? faqVerdict(source, request) : verdict;
}

/** What the conversation is about once this source has answered. */
function subjectsAfter({ source }: Candidate, { interpretation, knowledge, question }: ToolRequest): Subject[] {
  const { subjects, origin, ambiguous } = interpretation;
  const own = subjects.find((subject) => knowledge.sourcesOf(subject).includes(source));
  // After "which of them…?", only the one that answered stays in focus.
  if (own) return ambiguous || (origin === 'referred' && !question.polar) ? [own] : subjects;
  if (source.entity && source.entity.id !== knowledge.settings.persona.subject) return [source.entity];
  const isMeant = origin === 'referred' ? question.pointsBack : origin !== 'open';
  const part = knowledge.outline.subjectOf(source);
  const stays = isMeant && (origin === 'named' || subjects.every(isEntity) || !part?.isItem);
  return stays || !part ? (isMeant ? subjects : []) : [part];
}

/** Answers with the candidate's excerpt. */
export function answerWith(candidate: Candidate, request: ToolRequest): Finding {
  const statement = statementFor(candidate, ANSWER_SIZE, request);
  const stance = verdictOn(candidate, statement, request);
  return { stance, subjects: subjectsAfter(candidate, request), statements: [statement] };
}

/** Answers with a passage whose title or phrasing is the visitor's question, if exactly one is. */
export function exactQuestion(request: ToolRequest): Finding | undefined {
  const isAsked = ({ unit, source, signals }: Candidate): boolean =>
    unit.from === 0 &&
    signals.headingCover > 0 &&
    [questionOf(source) ?? [], source.phrasings ?? []].flat().some((own) => isSameQuestion(own, source, request));
  const [only, other] = request.search.candidates.slice(0, TOP_K).filter(isAsked);
  return only && !other ? { ...answerWith(only, request), cause: 'phrasing' } : undefined;
}

/** The same question, answered for each of several entities. */
function answerEach(request: ToolRequest): Finding | undefined {
  const { interpretation, search, knowledge } = request;
  const { subjects: entities } = interpretation;
  const findings = entities.flatMap((entity) => {
    const own = search.candidates.find(({ source }) => source.entity === entity);
    const single = { ...interpretation, subjects: [entity] };
    return own &&
      confidenceIn(own, search, candidateKindOf(own, search, single, knowledge), knowledge).value >= MIN_CONFIDENCE
      ? answerWith(own, { ...request, interpretation: single })
      : [];
  });
  if (findings.length < 2 || findings.length > MAX_STATEMENTS) return undefined;
  const stance = findings.length < entities.length ? 'stated' : jointVerdict(findings.map((finding) => finding.stance));
  return { stance, subjects: entities, statements: findings.flatMap(({ statements }) => statements) };
}

/** The best candidate of each source that shares a keyword with the question, or is near it in meaning. */
export function nearSections(request: ToolRequest): Candidate[] {
  const { search, knowledge } = request;
  const keyTerms = search.searched.terms.filter(({ light }) => !light);
  const isNear = ({ source, signals }: Candidate): boolean =>
    (signals.cosine ?? 0) >= MIN_RELATED_COSINE ||
    keyTerms.some((term) => matchOf(term, indexTermsOf(source, knowledge)) > 0);
  return search.candidates
    .filter(({ source }, at, all) => all.findIndex((other) => other.source === source) === at)
    .filter((candidate) => isNear(candidate) && !isValueOfAnother(candidate, request));
}

/** Declines, with the sections that may help. Of several with one title or text, the first is enough. */
export function unsure(near: Candidate[], request: ToolRequest): Finding {
  const { subjects, ambiguous, origin } = request.interpretation;
  const isNew = ({ source }: Candidate, at: number): boolean =>
    !!source.entity ||
    !source.title ||
    near.findIndex(({ source: other }) => other.title === source.title || other.text === source.text) === at;
  const related = near
    .filter(isNew)
    .slice(0, MAX_RELATED)
    .map((each) => statementFor(each, RELATED_SIZE, request));
  return { stance: 'unknown', subjects: ambiguous && origin === 'named' ? [] : subjects, statements: [], related };
}

/** The thing that a short yes-or-no question asks for, if the site has no word for it. */
function absentThings({ search, question, interpretation, knowledge }: ToolRequest): string[] {
  const things = search.searched.terms.filter(({ light, aside, aspect }) => !light && !aside && !aspect);
  const absent = absentIn(things, knowledge);
  const isLast = writeWords(question.topic).endsWith(absent[0] ?? '');
  const isPlain = knowledge.outline.card.isPerson
    ? interpretation.subjects.length === 0 && absent.length * 3 > things.length && absent.length <= MAX_RELATED
    : absent.length === 1 && things.length <= 2 && isLast;
  return question.polar && isPlain && !question.facet ? absent : [];
}

/** What a model that reads is given. The first is as long as an answer's excerpt, since it most often is the answer. */
function sectionsOf(candidates: Candidate[], request: ToolRequest): Statement[] {
  return candidates
    .slice(0, MAX_SECTIONS)
    .map((candidate, at) => statementFor(candidate, at === 0 ? ANSWER_SIZE : SECTION_TO_READ_SIZE, request));
}

/** The entities whose sources score about as well as the best. None if a site-wide passage does too. */
function rivalsOf(top: Candidate, { search, interpretation, knowledge }: ToolRequest): Entity[] {
  // Under an ambiguous name, two entities' prices are rivals however they score, since the question favours neither.
  const isSameFact = ({ source, signals }: Candidate): boolean =>
    source.fact !== undefined && source.fact.key === top.source.fact?.key && signals.cover >= top.signals.cover;
  const close = search.candidates
    .filter((other) => top.score - other.score <= AMBIGUITY_MARGIN || (interpretation.ambiguous && isSameFact(other)))
    .map(({ source }) => source.entity);
  const isPersonal = top.source.strength || top.source.entity?.id === knowledge.settings.persona.subject;
  return isPersonal || close.includes(undefined) ? [] : knowledge.entities.filter((entity) => close.includes(entity));
}

/** Reranking helps among the sections of documents. Among facts, or questions and answers, it does not. */
function isWorthReranking({ search, interpretation, knowledge }: ToolRequest): boolean {
  const [top] = search.candidates;
  return top !== undefined && candidateKindOf(top, search, interpretation, knowledge) === 'documents';
}

/** Answers from search: with the best candidate's excerpt if confident, else `unknown` with any related sections. */
export async function decide(found: ToolRequest): Promise<Finding> {
  const { interpretation, knowledge, reranking } = found;
  const ranked = reranking && isWorthReranking(found) ? await reranking.rerank(found.search) : found.search;
  // An old post that has the question's words shows how sure the match is, and the page that replaces it answers.
  const candidates = [...ranked.candidates, ...found.search.candidates].slice(0, 2 * TOP_K);
  const post = candidates.slice(0, 2).find((each) => successorOf(each, candidates, found.now, knowledge));
  const page = post && successorOf(post, candidates, found.now, knowledge);
  const isReplaced = page && (post === candidates[0] || page === candidates[0]);
  const without = (gone: Candidate): Candidate[] => ranked.candidates.filter(({ source }) => source !== gone.source);
  const measured = isReplaced ? { ...ranked, candidates: without(page) } : ranked;
  const search = isReplaced
    ? { ...ranked, candidates: [page, ...without(post).filter((each) => each !== page)] }
    : ranked;
  const request = { ...found, search };
  const [top] = search.candidates;
  const [best] = measured.candidates;
  const confidence =
    best && confidenceIn(best, measured, candidateKindOf(best, measured, interpretation, knowledge), knowledge);
  const decided = { search, confidence, cause: 'search' as const };
  const [first, second] = interpretation.ambiguous ? [] : interpretation.subjects;
  // A fact that links the two named entities answers whatever the confidence.
  const edge = first && second && knowledge.graph.between(first, second)[0];
  const between = search.candidates.find(({ source }) => edge && source === edge.source);
  if (between) return { ...answerWith(between, request), ...decided };
  if (!top || !confidence || confidence.value < MIN_CONFIDENCE || isNearMiss(top, request)) {
    const cause = confidence && confidence.value >= MIN_CONFIDENCE ? 'near-miss' : 'search';
    const near = nearSections(request);
    const sections = sectionsOf(near, request);
    return { ...unsure(near, request), absent: absentThings(request), sections, ...decided, cause };
  }

  const each = second && top.source.entity ? answerEach(request) : undefined;
  const rivals = interpretation.ambiguous || interpretation.origin === 'open' ? rivalsOf(top, request) : [];
  const areFew =
    interpretation.ambiguous && interpretation.subjects.length > 1 && interpretation.subjects.length <= MAX_CHOICES;
  if (each) return { ...each, ...decided };
  if (rivals.length > 1) return { ...clarify(areFew ? interpretation.subjects : rivals), ...decided };
  const finding = answerWith(top, request);
  // No model reads where structure has settled a verdict, or for a single value.
  if (finding.stance !== 'stated' || top.source.fact) return { ...finding, ...decided };
  const others = nearSections(request).filter(({ source }) => source !== top.source);
  return {
    ...finding,
    sections: [...finding.statements, ...sectionsOf([top, ...others], request).slice(1)],
    ...decided,
  };
}
