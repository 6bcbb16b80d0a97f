import type { ToolName } from '../../knowledge/settings.ts';
import { unique } from '../../language/text/text.ts';
import { sourcesOf } from '../contract/contract.ts';
import type { Finding, ToolRequest, Tool } from '../decide/finding.ts';
import { clarify, decide, ownersDecline, ownersQuestion } from '../decide/outcome.ts';
import { search } from '../find/search.ts';
import type { FollowUp } from '../understand/follow-up.ts';
import { pointsAtThing, readSubjects, type Context, type Interpretation } from '../understand/subject.ts';
import { attribute } from './attribute.ts';
import { brief, profile } from './brief.ts';
import { closedList } from './closed-list.ts';
import { compare } from './compare.ts';
import { evidence } from './evidence.ts';
import { gather } from './gather.ts';
import { get, ofDescribed } from './get.ts';
import { hours } from './hours.ts';
import { list } from './list.ts';
import { total } from './total.ts';

/** The most particular first. Each is under the name by which `scout.yaml` allows it. */
const TOOLS: [ToolName, Tool][] = [
  ['search', ownersDecline],
  ['search', ownersQuestion],
  ['compare', compare],
  ['get', total],
  ['list', list],
  ['get', hours],
  ['get', closedList],
  ['evidence', gather],
  ['evidence', evidence],
  ['profile', profile],
  ['brief', brief],
  ['get', get],
  ['get', ofDescribed],
  ['get', attribute],
];

/** How much more of a question another reading must find, to replace one that was only guessed at. */
const BETTER_COVER = 0.3;
/** Another entity's source answers only if it holds this much of the question, and few other entities' do. */
const LEAST_COVER = 0.4;
const MOST_HOLDERS = 3;

export interface Routed {
  finding: Finding;
  request: ToolRequest;
}

export type ToolDependencies = Pick<ToolRequest, 'knowledge' | 'retriever' | 'reranking'>;

async function prepare(
  reading: Interpretation,
  followUp: FollowUp,
  { memory }: Context,
  means: ToolDependencies,
): Promise<ToolRequest> {
  const { knowledge, retriever } = means;
  const { question } = followUp;
  const found = await search(reading, followUp, retriever, knowledge);
  const said = knowledge.language.cues.correction.test(question.words) ? (memory.turns.at(-1)?.sources ?? []) : [];
  const candidates = found.candidates.filter(({ source }) => !said.includes(source.id));
  return { ...means, memory, question, reading, search: { ...found, candidates } };
}

async function run(request: ToolRequest): Promise<Finding> {
  const { knowledge, reading } = request;
  const allowed = knowledge.settings.tools;
  for (const [name, tool] of TOOLS) {
    const finding = allowed.includes(name) ? await tool(request) : undefined;
    if (finding) return { cause: name, ...finding };
  }
  const { terms } = request.search.searched;
  if (terms.length === 0 || (reading.ambiguous && terms.every(({ light }) => light)))
    return clarify(reading.ambiguous ? reading.entities : []);
  return allowed.includes('search')
    ? decide(request)
    : { stance: 'unknown', entities: reading.entities, statements: [] };
}

/** Looking past the subject must not answer for a sibling of it, as with one hotel's wifi for another's. */
function leavesSubjectSafely(finding: Finding, { reading, search }: ToolRequest, first: Interpretation): boolean {
  const { entity, strength } = sourcesOf(finding)[0] ?? {};
  if (!entity || strength || first.entities.includes(entity)) return true;
  const cover = search.candidates[0]?.signals.cover ?? 0;
  if (reading.origin === 'named') return first.origin !== 'page' || cover > 0;
  const isMeant = first.origin === 'page' || (first.origin === 'named' && !first.loose);
  if (isMeant && (first.origin === 'named' || first.entities.some(({ type }) => type === entity.type))) return false;
  // What several entities each have a source on is an attribute, and the subject's own is simply not given.
  const holders = search.candidates
    .filter(({ signals }) => signals.cover >= cover / 2)
    .map(({ source }) => source.entity);
  return cover >= LEAST_COVER && unique(holders).length <= MOST_HOLDERS;
}

const isAnswer = ({ stance }: Finding): boolean => stance !== 'unknown' && stance !== 'clarify';
const coverOf = ({ search: { candidates } }: ToolRequest): number | undefined => candidates[0]?.signals.cover;

/** Tries each reading of a question in turn, and keeps the first that finds an answer. */
export async function route(followUp: FollowUp, context: Context, means: ToolDependencies): Promise<Routed> {
  const { knowledge } = means;
  const [first, ...others] = readSubjects(followUp.question, context, knowledge);
  const request = await prepare(first, followUp, context, means);
  const routed = { finding: await run(request), request };
  if (routed.finding.cause === 'declined') return routed;
  const pointsBack = first.entities.length > 0 && first.origin !== 'named' && pointsAtThing(first, knowledge.language);
  // "Pay by check" does not name "Brake check" if the answer owes nothing to that entity.
  const isMisread = first.loose && sourcesOf(routed.finding).every(({ entity }) => !entity);
  const isGuessed = first.loose || (first.origin === 'referred' && !pointsBack);
  const toBeat = isAnswer(routed.finding) && !isMisread ? (coverOf(request) ?? 1) + BETTER_COVER : 0;
  if (toBeat > (isGuessed ? 1 : 0)) return routed;

  for (const reading of others) {
    if (reading.origin === 'open' && pointsBack) continue;
    const other = await prepare(reading, followUp, context, means);
    if ((coverOf(other) ?? 0) < toBeat) continue;
    const finding = await run(other);
    if (isAnswer(finding) && leavesSubjectSafely(finding, other, first)) return { finding, request: other };
    // What may help is sought in the whole package, where the subject was only a guess.
    if (isGuessed && reading.origin === 'open' && routed.finding.stance === 'unknown')
      routed.finding.related = finding.related ?? routed.finding.related;
  }
  return routed;
}
