import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { ToolName } from '../../knowledge/settings.ts';
import { readDays } from '../../language/schedule.ts';
import { outside } from '../../language/phrases.ts';
import { unique } from '../../language/text.ts';
import type { Word } from '../../language/words.ts';
import { sourcesOf } from '../contract/contract.ts';
import { makeQuery } from '../retrieve/query.ts';
import { fuse, type Retriever } from '../retrieve/retriever.ts';
import { TUNING } from '../retrieve/tuning.ts';
import type { FollowUp } from '../understand/follow-up.ts';
import { pointsAtThing, readSubjects, type Context, type Reading } from '../understand/subject.ts';
import { brief, profile } from './brief.ts';
import { closedList } from './closed-list.ts';
import { compare } from './compare.ts';
import { evidence } from './evidence.ts';
import { heldBy } from './facts.ts';
import type { Finding, Request, Tool } from './finding.ts';
import { gather } from './gather.ts';
import { get, ofDescribed } from './get.ts';
import { hours } from './hours.ts';
import { list } from './list.ts';
import { clarify, rivals, search } from './search.ts';

/** The most particular first. Each is under the name by which `scout.yaml` allows it. */
const TOOLS: [ToolName, Tool][] = [
  ['compare', compare],
  ['list', list],
  ['get', hours],
  ['get', closedList],
  ['evidence', gather],
  ['evidence', evidence],
  ['profile', profile],
  ['brief', brief],
  ['get', get],
  ['get', ofDescribed],
];

/** How clearly a second reading must find something before it replaces the first. */
const SWITCH_MARGIN = 0.1;
const MOST_HOLDERS = 3;

export interface Routed {
  finding: Finding;
  request: Request;
}

async function prepare(
  reading: Reading,
  { question, earlier }: FollowUp,
  context: Context,
  retriever: Retriever,
  knowledge: Knowledge,
): Promise<Request> {
  const { language } = knowledge;
  const query = makeQuery(reading.topic, reading.entities, knowledge);
  let hits = await retriever.search(query, reading.entities);
  if (earlier) {
    // A new day takes the old day's place; anything else adds to what was asked.
    const kept: Word[] =
      readDays(reading.topic, language).length > 0 ? outside(earlier, readDays(earlier, language)) : earlier;
    const joined = makeQuery([...kept, ...reading.topic], reading.entities, knowledge);
    const together = await retriever.search(joined, reading.entities);
    // The earlier words alone would find the earlier answer again, so the new ones must count for something.
    const fresh = new Set(hits.filter(({ cover, margin }) => cover > 0 || margin >= 0).map(({ source }) => source));
    hits = fuse([hits, together.filter(({ source }) => fresh.has(source))]);
  }
  const said = language.cues.correction.test(question.words) ? (context.memory.turns.at(-1)?.sources ?? []) : [];
  return {
    knowledge,
    retriever,
    memory: context.memory,
    question,
    reading,
    query,
    hits: hits.filter(({ source }) => !said.includes(source.id)),
  };
}

async function run(request: Request): Promise<Finding> {
  const { knowledge, reading, query } = request;
  const allowed = knowledge.settings.tools;
  for (const [name, tool] of TOOLS) {
    const finding = allowed.includes(name) ? await tool(request) : undefined;
    if (finding) return finding;
  }
  const asksNothing = query.terms.every(({ light }) => light) && !((request.hits[0]?.margin ?? -1) >= 0);
  if (asksNothing && (reading.ambiguous || query.terms.length === 0))
    return clarify(reading.ambiguous ? reading.entities : []);
  return allowed.includes('search')
    ? search(request)
    : { stance: 'unknown', entities: reading.entities, statements: [] };
}

/** Looking past the subject must not answer for a sibling of it, as with one hotel's wifi for another's. */
function leavesSubjectSafely({ hits, reading, knowledge }: Request, first: Reading): boolean {
  const [top] = hits;
  if (!top) return false;
  if (!top.source.entity || top.source.strength) return top.margin >= 0;
  if (reading.origin !== 'open') {
    // "And the oil change?" is not answered from what was spoken of before it.
    const name = reading.topic.filter((word) => !word.stop && !first.topic.includes(word));
    const leavesName = first.origin === 'named' && !first.loose && !first.entities.includes(top.source.entity);
    const holdsName = name.some(({ stem }) => heldBy(top.source, knowledge).has(stem));
    return top.margin >= 0 && top.cover > 0 && (!leavesName || holdsName);
  }
  const isSibling = first.entities.some(({ type }) => type === top.source.entity?.type);
  // What several entities each have a source on is an attribute, and the subject's own is simply not given.
  const holders = unique(hits.filter(({ cover }) => cover >= top.cover / 2).map(({ source }) => source.entity));
  const isClear = top.margin >= SWITCH_MARGIN && top.cover >= TUNING.sureCover && holders.length <= MOST_HOLDERS;
  return isClear && rivals(hits).length <= 1 && (!isSibling || first.origin === 'referred' || !!first.loose);
}

function isAnswer({ stance }: Finding): boolean {
  return stance !== 'unknown' && stance !== 'clarify';
}

/** Tries each reading of a question in turn, and keeps the first that finds an answer. */
export async function route(
  followUp: FollowUp,
  context: Context,
  retriever: Retriever,
  knowledge: Knowledge,
): Promise<Routed> {
  const [first, ...others] = readSubjects(followUp.question, context, knowledge);
  const request = await prepare(first, followUp, context, retriever, knowledge);
  const routed = { finding: await run(request), request };
  const pointsBack = first.entities.length > 0 && first.origin !== 'named' && pointsAtThing(first, knowledge.language);
  // "Pay by check" does not name "Brake check" if the answer owes nothing to that entity.
  const isMisread = first.loose && sourcesOf(routed.finding).every(({ entity }) => !entity);
  // A subject that was only guessed at gives way to one whose source holds much more of the question.
  const isGuessed = first.loose || (first.origin === 'referred' && !pointsBack);
  const toBeat = isAnswer(routed.finding) && !isMisread ? (request.hits[0]?.cover ?? 1) + TUNING.betterCover : 0;
  if (toBeat > (isGuessed ? 1 : 0)) return routed;

  for (const reading of others) {
    if (reading.origin === 'open' && pointsBack) continue;
    const other = await prepare(reading, followUp, context, retriever, knowledge);
    if ((other.hits[0]?.cover ?? 0) < toBeat) continue;
    const finding = await run(other);
    const isComputed = reading.origin === 'named' && first.origin !== 'page' && !pointsBack;
    if (isAnswer(finding) && (isComputed || leavesSubjectSafely(other, first))) return { finding, request: other };
  }
  return routed;
}
