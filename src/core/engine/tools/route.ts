import type { ToolName } from '../../knowledge/settings.ts';
import { unique } from '../../language/text/text.ts';
import { sourcesOf } from '../contract/contract.ts';
import type { Finding, ToolRequest, Tool } from '../decide/finding.ts';
import { clarify, decide, declinedQuestion, exactQuestion } from '../decide/outcome.ts';
import { search } from '../find/search.ts';
import type { FollowUp } from '../understand/follow-up.ts';
import { hasThingPronoun, interpret, type Context, type Interpretation } from '../understand/subject.ts';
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

/** Tried in order, most specific first. The name is the one by which `scout.yaml` allows the tool. */
const TOOLS: [ToolName, Tool][] = [
  ['search', declinedQuestion],
  ['search', exactQuestion],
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

/** To replace an answer about a guessed entity, another interpretation must cover this much more of the question. */
const COVER_MARGIN = 0.3;
/**
 * Another entity's source may answer only with this much coverage, and if at most so many entities match about as well.
 */
const MIN_COVER = 0.4;
const MAX_MATCHING_ENTITIES = 3;

export interface Routed {
  finding: Finding;
  request: ToolRequest;
}

export type ToolDependencies = Pick<ToolRequest, 'knowledge' | 'retriever' | 'reranking'>;

async function prepare(
  interpretation: Interpretation,
  followUp: FollowUp,
  { memory }: Context,
  dependencies: ToolDependencies,
): Promise<ToolRequest> {
  const { knowledge, retriever } = dependencies;
  const { question } = followUp;
  const found = await search(interpretation, followUp, retriever, knowledge);
  // After "no, I meant…", the previous answer's sources are left out.
  const rejected = knowledge.language.cues.correction.test(question.words) ? (memory.turns.at(-1)?.sources ?? []) : [];
  const candidates = found.candidates.filter(({ source }) => !rejected.includes(source.id));
  return { ...dependencies, memory, question, interpretation, search: { ...found, candidates } };
}

async function run(request: ToolRequest): Promise<Finding> {
  const { knowledge, interpretation } = request;
  const allowed = knowledge.settings.tools;
  for (const [name, tool] of TOOLS) {
    const finding = allowed.includes(name) ? await tool(request) : undefined;
    if (finding) return { cause: name, ...finding };
  }
  const { terms } = request.search.searched;
  if (terms.length === 0 || (interpretation.ambiguous && terms.every(({ light }) => light)))
    return clarify(interpretation.ambiguous ? interpretation.entities : []);
  return allowed.includes('search')
    ? decide(request)
    : { stance: 'unknown', entities: interpretation.entities, statements: [] };
}

/**
 * Whether a fallback answer is safe. It must not come from a similar entity, such as one hotel's wifi for another's.
 */
function isSafeFallback(finding: Finding, { interpretation, search }: ToolRequest, first: Interpretation): boolean {
  const { entity, strength } = sourcesOf(finding)[0] ?? {};
  if (!entity || strength || first.entities.includes(entity)) return true;
  const cover = search.candidates[0]?.signals.cover ?? 0;
  if (interpretation.origin === 'named') return first.origin !== 'page' || cover > 0;
  const isMeant = first.origin === 'page' || (first.origin === 'named' && !first.loose);
  if (isMeant && (first.origin === 'named' || first.entities.some(({ type }) => type === entity.type))) return false;
  // If many entities have a source on it, it is a per-entity attribute, and the subject's own value is unknown.
  const matchingEntities = search.candidates
    .filter(({ signals }) => signals.cover >= cover / 2)
    .map(({ source }) => source.entity);
  return cover >= MIN_COVER && unique(matchingEntities).length <= MAX_MATCHING_ENTITIES;
}

const isAnswer = ({ stance }: Finding): boolean => stance !== 'unknown' && stance !== 'clarify';
const coverOf = ({ search: { candidates } }: ToolRequest): number | undefined => candidates[0]?.signals.cover;

/** Tries each interpretation of a question in turn, and keeps the first that finds an answer. */
export async function route(followUp: FollowUp, context: Context, dependencies: ToolDependencies): Promise<Routed> {
  const { knowledge } = dependencies;
  const [first, ...others] = interpret(followUp.question, context, knowledge);
  const request = await prepare(first, followUp, context, dependencies);
  const routed = { finding: await run(request), request };
  if (routed.finding.cause === 'declined') return routed;
  const pointsBack =
    first.entities.length > 0 && first.origin !== 'named' && hasThingPronoun(first, knowledge.language);
  // "Pay by check" does not name "Brake check" if the answer owes nothing to that entity.
  const isMisread = first.loose && sourcesOf(routed.finding).every(({ entity }) => !entity);
  const isGuessed = first.loose || (first.origin === 'referred' && !pointsBack);
  const toBeat = isAnswer(routed.finding) && !isMisread ? (coverOf(request) ?? 1) + COVER_MARGIN : 0;
  if (toBeat > (isGuessed ? 1 : 0)) return routed;

  for (const interpretation of others) {
    if (interpretation.origin === 'open' && pointsBack) continue;
    const other = await prepare(interpretation, followUp, context, dependencies);
    if ((coverOf(other) ?? 0) < toBeat) continue;
    const finding = await run(other);
    if (isAnswer(finding) && isSafeFallback(finding, other, first)) return { finding, request: other };
    // If the entity was only a guess, related sections come from the whole package.
    if (isGuessed && interpretation.origin === 'open' && routed.finding.stance === 'unknown' && finding.related)
      Object.assign(routed.finding, { related: finding.related, sections: finding.sections });
  }
  return routed;
}
