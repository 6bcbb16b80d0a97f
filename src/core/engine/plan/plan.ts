import type { Knowledge } from '../../knowledge/knowledge.ts';
import { CLEAR_SHARE } from '../../knowledge/names.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { outside } from '../../language/phrases.ts';
import { fill, unique } from '../../language/text/text.ts';
import { readWords, writeWords } from '../../language/words.ts';
import { sourcesOf, type Contract } from '../contract/contract.ts';
import type { Confidence } from '../decide/confidence.ts';
import type { Finding } from '../decide/finding.ts';
import { freshNotice, makeContract } from '../decide/make-contract.ts';
import { mergeContracts } from '../decide/merge.ts';
import { likelyTerms } from '../find/query.ts';
import { Retriever, type DenseIndex } from '../find/retriever.ts';
import type { Search } from '../find/search.ts';
import { guard, MAX_NEEDS, MAX_QUESTION } from '../guard/guard.ts';
import { addTurn, dropFocus, EMPTY_MEMORY, focus, lastAsked, type Memory, type Turn } from '../remember/memory.ts';
import { Reranking } from '../rerank/rerank.ts';
import { match, readNeeds } from '../tools/match.ts';
import { route, type Routed, type ToolDependencies } from '../tools/route.ts';
import type { Stance } from '../types/answer.ts';
import type { Reranker } from '../types/runtime.ts';
import { readChat } from '../understand/chat.ts';
import { completeQuestion } from '../understand/follow-up.ts';
import { readQuestion } from '../understand/question.ts';
import { splitQuestions } from '../understand/split.ts';
import type { Context } from '../understand/subject.ts';

/** What to say, decided with no generator. */
export interface Plan {
  contract: Contract;
  /** The sources that search found, best first, even if none was good enough to state. */
  retrieved: Source[];
  /** The conversation's state once this has been said. */
  memory: Memory;
  /** Where the message was one question: its candidates and, unless a tool answered, the confidence in the first. */
  search?: Search;
  confidence?: Confidence;
  cause?: Finding['cause'];
  rerankMs?: number;
}

export interface PlanOptions {
  memory?: Memory;
  /** The id of the entity that the page is about. */
  about?: string;
  semantics?: DenseIndex;
  reranker?: Reranker;
  /** Reranking is given up rather than run past this time of `performance.now`, or past the signal. */
  deadline?: number;
  signal?: AbortSignal;
}

const MAX_RETRIEVED = 10;
/**
 * The most words that a follow-up passes on from earlier questions, so that a chain of them does not grow without end.
 */
const MAX_CARRIED_WORDS = 6;

const idsOf = (items: { id: string }[]): string[] => items.map(({ id }) => id);

function noticePlan(question: string, stance: Stance, notice: string, memory: Memory): Plan {
  return {
    contract: { question, stance, entities: [], statements: [], notice, forbidden: [] },
    retrieved: [],
    memory: addTurn(memory, { topic: '', polar: false, stance, sources: [], notice }),
  };
}

function findingPlan(
  finding: Finding,
  question: string,
  { earlier, ...asked }: Partial<Turn> & Pick<Contract, 'earlier'>,
  memory: Memory,
  knowledge: Knowledge,
): Plan {
  const contract = makeContract(finding, { question, polar: asked.polar ?? false, earlier }, memory, knowledge);
  const { stance, notice } = contract;
  const sources = sourcesOf(contract);
  const focused = focus(memory, idsOf(finding.entities));
  const compared = finding.shown && finding.shown.length > 1 ? idsOf(finding.shown) : focused.compared;
  const turn = { topic: '', polar: false, ...asked, stance, notice, sources: idsOf(sources) };
  return {
    contract,
    retrieved: sources,
    memory: addTurn({ ...focused, compared }, turn),
  };
}

/** Whether a question had a topic of its own that is no entity: a section answered it, or nothing did. */
function movesOn({ finding, request: { interpretation, question, search, knowledge } }: Routed): boolean {
  const { language } = knowledge;
  const { stance, cause } = finding;
  const words = outside(question.words, language.cues.existence.find(question.words));
  const pointsBack = interpretation.origin === 'referred' && words.some((word) => language.is('pronouns', word));
  if (pointsBack || search.earlier.length > 0 || (interpretation.origin === 'named' && !interpretation.loose))
    return false;
  const isSection = (cause === 'search' || cause === 'phrasing') && sourcesOf(finding).every(({ entity }) => !entity);
  return stance === 'unknown' || (stance !== 'clarify' && isSection);
}

async function planQuestion(text: string, context: Context, dependencies: ToolDependencies): Promise<Plan> {
  const { knowledge } = dependencies;
  const { memory } = context;
  const { finding, request } = await route(
    completeQuestion(readQuestion(text, knowledge), memory, knowledge),
    context,
    dependencies,
  );
  const { interpretation, question } = request;
  const { search = request.search, confidence, cause } = finding;
  const topic = [search.earlier.slice(0, MAX_CARRIED_WORDS), interpretation.topic].map(writeWords).join(' ').trim();
  const subjectless = interpretation.origin !== 'named' && finding.entities.length === 0;
  const isFollowUp = search.earlier.length > 0 || interpretation.origin === 'referred';
  const earlier = isFollowUp ? lastAsked(memory)?.topic : undefined;
  const plan = findingPlan(finding, text, { topic, polar: question.polar, subjectless, earlier }, memory, knowledge);
  const found = [...search.candidates, ...request.search.candidates].map(({ source }) => source);
  return {
    ...plan,
    memory: movesOn({ finding, request }) ? dropFocus(plan.memory) : plan.memory,
    retrieved: unique([...plan.retrieved, ...found]).slice(0, MAX_RETRIEVED),
    search,
    confidence,
    cause,
  };
}

/** `match` needs entities to check needs against. On a site of documents, "I need A and B" is an ordinary question. */
function isMostlyRecords(knowledge: Knowledge): boolean {
  return knowledge.sourcesOf().length * 2 <= knowledge.sources.length;
}

/** The entity that a list of needs is checked against: one named outside the list, else the page's. */
function subjectOfNeeds(
  message: string,
  needs: ReturnType<typeof readNeeds>,
  context: Context,
  knowledge: Knowledge,
): Entity | undefined {
  const { names, language, settings } = knowledge;
  const entitiesIn = (words: Parameters<typeof names.find>[0]): Entity[] =>
    names.find(words).flatMap(({ entities, share }) => (share >= CLEAR_SHARE && entities.length === 1 ? entities : []));
  const needed = needs.flat().flatMap(entitiesIn);
  const named = entitiesIn(readWords(message, language)).find((entity) => !needed.includes(entity));
  const subject = named ?? (needed.length > 0 ? undefined : context.about);
  return subject?.id === settings.persona.subject ? undefined : subject;
}

/** Runs every stage before generation: guard, understand, find, rerank, tools and decide. */
export async function makePlan(raw: string, knowledge: Knowledge, options: PlanOptions = {}): Promise<Plan> {
  const { language, settings, index, names } = knowledge;
  const { notices } = language.data;
  const { memory = EMPTY_MEMORY } = options;
  const message = raw.trim();
  const context = { memory, about: knowledge.entity(options.about) };

  const matches = message.length <= MAX_NEEDS && settings.tools.includes('match') && isMostlyRecords(knowledge);
  const needs = matches ? readNeeds(message, language) : [];
  const limit = needs.length > 0 ? MAX_NEEDS : MAX_QUESTION;
  if (message.length > limit) {
    return noticePlan('', 'refused', fill(notices.tooLong, { limit: MAX_QUESTION, listLimit: MAX_NEEDS }), memory);
  }
  const refusal = guard(message, knowledge, { pasted: needs.length > 0 });
  if (refusal) return noticePlan(message, 'refused', fill(notices[refusal], { name: settings.name }), memory);
  if (needs.length > 0) {
    const finding = match(needs, subjectOfNeeds(message, needs, context, knowledge), knowledge);
    return findingPlan({ ...finding, cause: 'match' }, message, {}, memory, knowledge);
  }
  await knowledge.contents.prefetch({ counts: likelyTerms(readWords(message, language), language) });
  const act = readChat(message, language, (stem) => index.has(stem) || names.has(stem));
  if (act) return noticePlan(message, 'chat', freshNotice(notices[act], memory, knowledge), memory);

  const { semantics, reranker, deadline, signal } = options;
  const reranking = semantics && reranker && new Reranking(reranker, knowledge, deadline, signal);
  const dependencies = { knowledge, retriever: new Retriever(knowledge, semantics), reranking };
  const plans: Plan[] = [];
  for (const text of splitQuestions(message, language)) {
    plans.push(await planQuestion(text, { ...context, memory: plans.at(-1)?.memory ?? memory }, dependencies));
  }
  if (plans.length === 1) return { ...(plans[0] as Plan), rerankMs: reranking?.ms };
  const answeredFirst = plans.toSorted(
    (a, b) => Number(!a.contract.statements.length) - Number(!b.contract.statements.length),
  );
  return {
    contract: mergeContracts(
      message,
      plans.map(({ contract }) => contract),
      notices.partly,
    ),
    retrieved: unique([
      ...answeredFirst.flatMap(({ retrieved }) => retrieved.slice(0, 1)),
      ...plans.flatMap(({ retrieved }) => retrieved),
    ]).slice(0, MAX_RETRIEVED),
    memory: plans.at(-1)?.memory ?? memory,
    rerankMs: reranking?.ms,
  };
}
