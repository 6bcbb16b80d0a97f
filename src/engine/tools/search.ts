import type { Entity } from '../../knowledge/schema.ts';
import type { Language } from '../../language/language.ts';
import { readQuantities } from '../../language/quantities.ts';
import { unique } from '../../language/text.ts';
import { contentStems, readWords, writeWords, type Word } from '../../language/words.ts';
import { verdict } from '../contract/verdict.ts';
import { excerpt } from '../retrieve/excerpt.ts';
import { makeQuery, matchOf, type Term } from '../retrieve/query.ts';
import type { Hit } from '../retrieve/score.ts';
import { TUNING } from '../retrieve/tuning.ts';
import { keyWords } from '../understand/question.ts';
import { attributeAsked } from './attribute.ts';
import { withStrength } from './evidence.ts';
import { heldBy } from './facts.ts';
import { isUnsure, nearbyQuestions } from './near.ts';
import { MOST_AT_ONCE, type Finding, type Request, type Statement } from './finding.ts';

/** Sources of different entities that score within this of each other leave the entity in doubt. */
const RIVALRY = 0.06;
const MOST_CHOICES = 5;
const MOST_GAP_WORDS = 4;

export function clarify(choices: Entity[]): Finding {
  return { stance: 'clarify', entities: [], statements: [], shown: choices.slice(0, MOST_CHOICES) };
}

/** The entities that answer about as well as the best does. None if the whole site's passage is among them. */
export function rivals(hits: Hit[]): Entity[] {
  const close = hits.filter(({ score }) => (hits[0]?.score ?? 0) - score <= RIVALRY).map(({ source }) => source.entity);
  return close.includes(undefined) ? [] : unique(close as Entity[]);
}

function state(hit: Hit, { query, knowledge }: Request): Statement {
  const text = excerpt(hit.source, query.terms, knowledge, hit.sentenceCosines);
  const held = heldBy(hit.source, knowledge);
  const partial = query.terms.some((term) => !term.light && matchOf(term, held) < (term.aspect ? TUNING.kind : 1));
  return { ...withStrength(hit.source, text, knowledge), partial };
}

function answer(hit: Hit, request: Request): Finding {
  const { reading, knowledge } = request;
  const statement = state(hit, request);
  const stance = verdict(hit, statement.text, request);
  const { entity } = hit.source;
  const isPersona = entity?.id === knowledge.settings.persona.subject;
  const asked =
    reading.origin === 'referred' && !reading.topic.some((word) => knowledge.language.is('pronouns', word))
      ? []
      : reading.entities;
  // After "which of them…?", the talk is of that one.
  const picks = reading.origin === 'referred' && !request.question.polar;
  const isOneOf =
    entity && !picks && reading.entities.length > 1 && !reading.ambiguous && reading.entities.includes(entity);
  return {
    stance,
    entities: isOneOf ? reading.entities : entity && !isPersona ? [entity] : asked,
    statements: [statement],
    unsure: stance === 'stated' && isUnsure(hit, request),
  };
}

/** The same question, answered for each of several entities. */
function answerEach(request: Request, found: Hit[]): Finding | undefined {
  const { entities } = request.reading;
  const hits = entities.flatMap((entity) => found.find(({ source }) => source.entity === entity) ?? []);
  if (hits.length < 2 || hits.length > MOST_AT_ONCE) return undefined;
  const findings = hits.map((hit) =>
    answer(hit, { ...request, reading: { ...request.reading, entities: [hit.source.entity as Entity] } }),
  );
  const stances = unique(findings.map(({ stance }) => stance));
  const [only = 'stated'] = stances;
  const isWhole = hits.length === entities.length && !stances.includes('stated');
  const stance = !isWhole ? 'stated' : stances.length > 1 ? 'mixed' : only;
  return { stance, entities, statements: findings.flatMap(({ statements }) => statements) };
}

function phrase(words: Word[], topic: Word[], language: Language): string | undefined {
  const [first, last] = [words[0], words.at(-1)];
  const span = first && last ? topic.slice(topic.indexOf(first), topic.indexOf(last) + 1) : [];
  const typed = span.map((word) => ({ ...word, text: word.typed ?? word.text }));
  const isClause = span.some((word) => language.is('auxiliaries', word) || language.is('subjects', word));
  return span.length > 0 && span.length <= MOST_GAP_WORDS && !isClause ? writeWords(typed) : undefined;
}

/** A name that the package never mentions. Where sources have strengths, every unknown word may be a claim. */
function strangers({ query, knowledge }: Request): Term[] {
  const graded = knowledge.settings.strengths.length > 0;
  const isStranger = ({ known, light, aspect, words }: Term): boolean =>
    !known && !light && !aspect && words.some(({ name, stem }) => !knowledge.names.has(stem) && (name || graded));
  return query.terms.filter(isStranger);
}

/** A plain word that leads up to a known one is not the thing claimed: "write HTML", "side projects". */
function isClaimed({ words }: Term, { query, question }: Request): boolean {
  const leadsOn = query.terms.some(
    (next) => next.known && !next.light && (next.words[0]?.start ?? 0) - (words.at(-1)?.end ?? 0) === 1,
  );
  return words[0]?.name === true || (question.polar && !leadsOn);
}

function withoutVerdictOn(missing: Term[], finding: Finding): Finding {
  const isGraded = finding.statements.some(({ sources }) => sources[0]?.strength);
  return missing.length > 0 && isGraded ? { ...finding, stance: 'stated' } : finding;
}

/** Says what is missing, and gives what the package has on the rest of the question. */
async function withGap(request: Request, missing: Term[]): Promise<Finding> {
  const { knowledge, reading, retriever } = request;
  const words = missing.flatMap((term) => term.words);
  const query = makeQuery(
    reading.topic.filter((word) => !words.includes(word)),
    reading.entities,
    knowledge,
  );
  const isTelling = missing.length > 0 && query.terms.some((term) => !term.light);
  const [related] = isTelling
    ? await retriever.search(query, reading.origin === 'referred' ? [] : reading.entities)
    : [];
  const named = words.filter((word) => word.name);
  const statements =
    related && related.margin > 0 && related.cover > 0.5 ? [state(related, { ...request, query })] : [];
  // Words that the package does have, only not for this, would make a false "I have nothing on …".
  const isNews = request.query.terms.some(({ known, light, aspect }) => !known && !light && !aspect);
  const topic = statements.length > 0 ? words : isNews ? keyWords(reading.topic, knowledge.language) : [];
  const gap = phrase(named.length > 0 ? named : topic, reading.topic, knowledge.language);
  return {
    stance: 'unknown',
    entities: reading.ambiguous && reading.origin === 'named' ? [] : reading.entities,
    statements,
    gap,
    nearby: statements.length > 0 ? [] : nearbyQuestions(request),
  };
}

/** All that it shares is a number of something else: the 10 of "my 10 year old" is not that of 10am. */
function sharesOnlyAFigure({ source }: Hit, { knowledge, query, reading }: Request): boolean {
  const { language } = knowledge;
  const [shared, other] = query.terms.filter((term) => !term.light && matchOf(term, heldBy(source, knowledge)) > 0);
  const asked = readQuantities(reading.topic, language).find(({ from }) => reading.topic[from] === shared?.words[0]);
  if (!asked || other) return false;
  const given = readQuantities(readWords(source.text, language), language);
  return given.length > 0 && given.every(({ unit }) => unit !== undefined && unit !== asked.unit);
}

/** It holds some of the question's words, but not what ties them to the entity or to the occasion that was asked about. */
function isBesideThePoint({ source, cover }: Hit, { knowledge, reading, query, question }: Request): boolean {
  const { language, settings } = knowledge;
  const isAssumed = reading.origin === 'referred' && !reading.topic.some((word) => language.is('pronouns', word));
  const isNamed = reading.origin === 'named' && !reading.loose;
  if (((isNamed && !source.entity) || (isAssumed && source.fact)) && cover < TUNING.untiedCover) return true;
  const stemsOf = (texts: (string | undefined)[]): string[] => contentStems(readWords(texts.join(', '), language));
  const own = new Set([...heldBy(source, knowledge), ...stemsOf([source.strength, source.entity?.type])]);
  const strengths = new Set(stemsOf(settings.strengths));
  const isOccasion = (term: Term): boolean => matchOf(term, strengths) === 1 && matchOf(term, own) === 0;
  return question.polar && query.terms.length > 1 && query.terms.some(isOccasion);
}

/** The best source, if it is good enough and it is clear whose it should be. */
export async function search(request: Request): Promise<Finding> {
  const { reading, hits, knowledge, question } = request;
  const found = hits.filter(({ margin }) => margin >= 0);
  const [top] = found;
  const sibling = question.polar && top?.source.entity === undefined ? attributeAsked(request) : undefined;
  if (sibling) return answer(sibling, request);
  const missing = strangers(request);
  const claimsStranger = top?.source.strength !== undefined && missing.some((term) => isClaimed(term, request));
  if (!top || top !== hits[0] || claimsStranger) return withGap(request, missing);
  if (isBesideThePoint(top, request) || sharesOnlyAFigure(top, request)) return withGap(request, []);

  const [first, second] = reading.entities;
  const edge = first && second && !reading.ambiguous ? knowledge.graph.between(first, second)[0] : undefined;
  if (edge && found.some(({ source }) => source === edge.source))
    return answer(found.find(({ source }) => source === edge.source) ?? top, request);
  const each = second && !reading.ambiguous && top.source.entity ? answerEach(request, found) : undefined;
  if (each) return each;

  const choices = rivals(found).sort((a, b) => knowledge.entities.indexOf(a) - knowledge.entities.indexOf(b));
  const inDoubt =
    (reading.ambiguous || reading.origin === 'open') &&
    choices.length > 1 &&
    !top.source.strength &&
    top.source.entity?.id !== knowledge.settings.persona.subject;
  if (inDoubt && reading.origin === 'open' && isUnsure(top, request)) return withGap(request, []);
  return inDoubt
    ? clarify(reading.ambiguous && reading.entities.length <= MOST_CHOICES && second ? reading.entities : choices)
    : withoutVerdictOn(missing, answer(top, request));
}
