import type { Entity } from '../../knowledge/schema.ts';
import { questionOf } from '../../knowledge/views.ts';
import { readWords } from '../../language/words.ts';
import { MOST_AT_ONCE, type Statement } from '../contract/statement.ts';
import { heldBy, type FactSource } from '../find/facts.ts';
import { matchOf } from '../find/query.ts';
import type { Candidate } from '../find/retriever.ts';
import { PROPOSED } from '../find/search.ts';
import { confidenceIn, candidateKindOf, SURE } from './confidence.ts';
import { ANSWER_SIZE, excerptOf, quoteExcerpt, RELATED_SIZE, SECTION_SIZE, type ExcerptSize } from './excerpt.ts';
import type { Finding, ToolRequest } from './finding.ts';
import { isNearMiss, isOthersValue } from './near-miss.ts';
import { withStrength } from './strength.ts';
import { cellVerdict, factVerdict, isSameQuestion, jointVerdict, ownersVerdict, type Verdict } from './verdict.ts';

/** Sources of different entities that score within this of each other leave the entity in doubt. */
const RIVALRY = 0.7;
const MOST_CHOICES = 5;
const MOST_RELATED = 3;
/** A section that has none of the question's key words is offered only from this cosine on. */
const NEAR_COSINE = 0.3;

export function clarify(choices: Entity[]): Finding {
  return { stance: 'clarify', entities: [], statements: [], shown: choices.slice(0, MOST_CHOICES) };
}

function state(candidate: Candidate, size: ExcerptSize, request: ToolRequest): Statement {
  const { knowledge, search } = request;
  const { source } = candidate;
  // The name of the entity that is asked about picks its row or sentence from the site's own text.
  const { terms } = !source.entity && search.earlier.length === 0 ? candidate : search.query;
  const rival = search.candidates.slice(0, PROPOSED).find((other) => other.source === source && other !== candidate);
  const statement = quoteExcerpt(source, excerptOf(candidate, terms, size, knowledge, rival?.unit), terms, knowledge);
  return { ...statement, ...withStrength(source, statement.text, knowledge) };
}

function verdictOn({ source }: Candidate, { excerpt }: Statement, request: ToolRequest): Verdict {
  if (source.fact) return factVerdict(source as FactSource, request);
  const verdict = cellVerdict(source, excerpt?.marked[0] ?? 0, request);
  return verdict === 'stated' && excerpt?.shown[0] === 0 ? ownersVerdict(source, request) : verdict;
}

export function answerWith(candidate: Candidate, request: ToolRequest): Finding {
  const { reading, knowledge, question } = request;
  const { language, settings } = knowledge;
  const statement = state(candidate, language.cues.more.test(question.words) ? SECTION_SIZE : ANSWER_SIZE, request);
  const { entity } = candidate.source;
  const isAssumed = reading.origin === 'referred' && !reading.topic.some((word) => language.is('pronouns', word));
  // After "which of them…?", the talk is of that one.
  const picks = reading.origin === 'referred' && !question.polar;
  const isOneOf = entity && !picks && !reading.ambiguous && reading.entities.includes(entity);
  const isOwned = entity && entity.id !== settings.persona.subject;
  return {
    stance: verdictOn(candidate, statement, request),
    entities: isOwned && !isOneOf ? [entity] : isAssumed && !isOneOf ? [] : reading.entities,
    statements: [statement],
  };
}

/** A question that the owner wants declined, in the same words but for those that make no difference. */
export function ownersDecline({ knowledge: { settings, language }, search }: ToolRequest): Finding | undefined {
  const keyOf = (text: string): string =>
    readWords(text, language)
      .flatMap((word) => (language.is('neutral', word) ? [] : word.stem))
      .join();
  const isDeclined = settings.declined?.some((question) => keyOf(question) === keyOf(search.text));
  return isDeclined ? { stance: 'unknown', entities: [], statements: [], cause: 'declined' } : undefined;
}

/** The one passage whose title or phrasing is the visitor's very question. */
export function ownersQuestion(request: ToolRequest): Finding | undefined {
  const isAsked = ({ unit, source, signals }: Candidate): boolean =>
    unit.from === 0 &&
    signals.headingCover > 0 &&
    [questionOf(source) ?? [], source.phrasings ?? []].flat().some((own) => isSameQuestion(own, source, request));
  const [only, other] = request.search.candidates.slice(0, PROPOSED).filter(isAsked);
  return only && !other ? { ...answerWith(only, request), cause: 'phrasing' } : undefined;
}

/** The same question, answered for each of several entities. */
function answerEach(request: ToolRequest): Finding | undefined {
  const { reading, search, knowledge } = request;
  const { entities } = reading;
  const findings = entities.flatMap((entity) => {
    const own = search.candidates.find(({ source }) => source.entity === entity);
    const single = { ...reading, entities: [entity] };
    return own && confidenceIn(own, search, candidateKindOf(own, search, single, knowledge), knowledge).value >= SURE
      ? answerWith(own, { ...request, reading: single })
      : [];
  });
  if (findings.length < 2 || findings.length > MOST_AT_ONCE) return undefined;
  const stance = findings.length < entities.length ? 'stated' : jointVerdict(findings.map((finding) => finding.stance));
  return { stance, entities, statements: findings.flatMap(({ statements }) => statements) };
}

/** The sections that may help: a visitor can tell at a glance whether one does, where code cannot. */
function relatedTo(request: ToolRequest): Statement[] {
  const { search, knowledge } = request;
  const telling = search.searched.terms.filter(({ light }) => !light);
  const isNear = ({ source, signals }: Candidate): boolean =>
    (signals.cosine ?? 0) >= NEAR_COSINE || telling.some((term) => matchOf(term, heldBy(source, knowledge)) > 0);
  return search.candidates
    .filter(({ source }, at, all) => all.findIndex((other) => other.source === source) === at)
    .filter((candidate) => isNear(candidate) && !isOthersValue(candidate, request))
    .slice(0, MOST_RELATED)
    .map((candidate) => state(candidate, RELATED_SIZE, request));
}

/** The entities that answer about as well as the best does. None if the whole site's passage is among them. */
function rivalsOf(top: Candidate, { search, reading, knowledge }: ToolRequest): Entity[] {
  // Two prices can score far apart, though the question says nothing that favours either.
  const isSameFact = ({ source, signals }: Candidate): boolean =>
    source.fact !== undefined && source.fact.key === top.source.fact?.key && signals.cover >= top.signals.cover;
  const close = search.candidates
    .filter((other) => top.score - other.score <= RIVALRY || (reading.ambiguous && isSameFact(other)))
    .map(({ source }) => source.entity);
  const isPersonal = top.source.strength || top.source.entity?.id === knowledge.settings.persona.subject;
  return isPersonal || close.includes(undefined) ? [] : knowledge.entities.filter((entity) => close.includes(entity));
}

/** Reranking helps among the sections of documents. Among facts, or questions and answers, it does not. */
function isWorthReranking({ search, reading, knowledge }: ToolRequest): boolean {
  const [top] = search.candidates;
  return top !== undefined && candidateKindOf(top, search, reading, knowledge) === 'documents';
}

/** Sure: the best candidate's excerpt. Unsure: sections that may help, if any are near. */
export async function decide(found: ToolRequest): Promise<Finding> {
  const { reading, knowledge, reranking } = found;
  const search = reranking && isWorthReranking(found) ? await reranking.rerank(found.search) : found.search;
  const request = { ...found, search };
  const [top] = search.candidates;
  const confidence = top && confidenceIn(top, search, candidateKindOf(top, search, reading, knowledge), knowledge);
  const decided = { search, confidence, cause: 'search' as const };
  const [first, second] = reading.ambiguous ? [] : reading.entities;
  const edge = first && second && knowledge.graph.between(first, second)[0];
  const between = search.candidates.find(({ source }) => edge && source === edge.source);
  if (between) return { ...answerWith(between, request), ...decided };
  if (!top || !confidence || confidence.value < SURE || isNearMiss(top, request)) {
    const entities = reading.ambiguous && reading.origin === 'named' ? [] : reading.entities;
    const cause = confidence && confidence.value >= SURE ? 'near-miss' : 'search';
    return { stance: 'unknown', entities, statements: [], related: relatedTo(request), ...decided, cause };
  }

  const each = second && top.source.entity ? answerEach(request) : undefined;
  const rivals = reading.ambiguous || reading.origin === 'open' ? rivalsOf(top, request) : [];
  const areFew = reading.ambiguous && reading.entities.length > 1 && reading.entities.length <= MOST_CHOICES;
  const finding = each ?? (rivals.length > 1 ? clarify(areFew ? reading.entities : rivals) : answerWith(top, request));
  return { ...finding, ...decided };
}
