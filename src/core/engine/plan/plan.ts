import type { Knowledge } from '../../knowledge/knowledge.ts';
import { isEntity } from '../../knowledge/outline.ts';
import type { Source } from '../../knowledge/sources.ts';
import { outside } from '../../language/phrases.ts';
import { fill, unique } from '../../language/text/text.ts';
import { writeWords } from '../../language/words.ts';
import { sourcesOf, type Contract } from '../contract/contract.ts';
import type { Confidence } from '../decide/confidence.ts';
import type { Finding, ToolRequest } from '../decide/finding.ts';
import { freshNotice, makeContract, mergeContracts } from '../decide/make-contract.ts';
import { Retriever, type DenseIndex } from '../find/retriever.ts';
import { search, settle, type Search } from '../find/search.ts';
import { guard, MAX_NEEDS, MAX_QUESTION } from '../guard/guard.ts';
import { addTurn, dropFocus, EMPTY_MEMORY, focus, lastAsked, type Memory, type Turn } from '../remember/memory.ts';
import { Reranking } from '../rerank/rerank.ts';
import { runTool } from '../tools/tools.ts';
import type { Stance } from '../types/answer.ts';
import type { Reranker } from '../types/runtime.ts';
import { isComplaint, readChat } from '../understand/chat.ts';
import { readFollowUp } from '../understand/follow-up.ts';
import { needsIn } from '../understand/needs.ts';
import { splitQuestions } from '../understand/split.ts';
import { interpret, type Context } from '../understand/subject.ts';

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
  /** The time that "open now" means. */
  now?: Date;
}

const MAX_RETRIEVED = 10;
/**
 * The most words that a follow-up passes on from earlier questions, so that a chain of them does not grow without end.
 */
const MAX_CARRIED_WORDS = 6;

const idsOf = (items: { id: string }[]): string[] => items.map(({ id }) => id);

function noticePlan(question: string, stance: Stance, notice: string, memory: Memory, handover = false): Plan {
  return {
    contract: { question, stance, entities: [], statements: [], notice, forbidden: [], handover },
    retrieved: [],
    memory: addTurn(memory, { topic: '', polar: false, stance, sources: [], notice }),
  };
}

/** Adds a turn to the memory. What its answer was about becomes "it". */
function remember(memory: Memory, finding: Finding, contract: Contract, asked: Partial<Turn> = {}): Memory {
  const { subjects, shown = [], absent } = finding;
  const { stance, notice, polar = false } = contract;
  const focused = focus(memory, idsOf(subjects));
  const turn = {
    topic: '',
    polar,
    stance,
    notice,
    sources: idsOf(sourcesOf(contract)),
    ...asked,
    ...(absent?.length && { absent }),
  };
  return addTurn({ ...focused, compared: shown.length > 1 ? idsOf(shown) : focused.compared }, turn);
}

/** What a later follow-up may take from this question. */
function topicOf(
  { question, interpretation, search: { earlier } }: ToolRequest,
  { subjects, cause }: Finding,
): Partial<Turn> {
  const carried = writeWords(earlier.slice(0, MAX_CARRIED_WORDS));
  // The owner is no topic.
  const topic = cause === 'profile' ? '' : `${carried} ${writeWords(interpretation.topic)}`.trim();
  const namesPart = interpretation.origin === 'named' && !interpretation.subjects.every(isEntity);
  // "It" stays what it was. A page is found by its name, which the topic lacks.
  const referent = namesPart ? writeWords(outside(question.words, question.framing)) : question.pointsBack && carried;
  return {
    topic,
    ...(referent && { referent }),
    subjectless: interpretation.origin !== 'named' && !subjects.some(isEntity),
  };
}

/** Whether a question had a topic of its own that is no subject: a passage answered it, or nothing did. */
function movesOn({ question, interpretation, search: found }: ToolRequest, finding: Finding): boolean {
  const { origin, loose } = interpretation;
  if ((origin === 'referred' && question.pointsBack) || found.earlier.length > 0 || (origin === 'named' && !loose))
    return false;
  const isPassage = finding.statements.length > 0 && sourcesOf(finding).every(({ entity }) => !entity);
  return finding.stance === 'unknown' || (isPassage && finding.subjects.every(isEntity));
}

/** One question's path: understand, search, run a tool, make the contract, remember. */
async function planQuestion(
  text: string,
  context: Context,
  helpers: Pick<ToolRequest, 'knowledge' | 'retriever' | 'reranking' | 'now'>,
): Promise<Plan> {
  const { knowledge } = helpers;
  const { memory } = context;
  const question = readFollowUp(text, memory, knowledge);
  const interpretation = interpret(question, context, knowledge);
  await knowledge.loadWords(writeWords(question.words));
  await knowledge.load(interpretation.subjects.filter(isEntity).flatMap((entity) => knowledge.sourcesOf(entity)));

  const understood = { ...helpers, memory, question, interpretation };
  const request = { ...understood, ...settle(understood, await search(understood)) };
  const finding = await runTool(request);

  const isFollowUp = request.search.earlier.length > 0 || request.interpretation.origin === 'referred';
  const earlier = isFollowUp ? lastAsked(memory)?.topic : undefined;
  const handover = question.facet?.name === 'contact';
  const contract = makeContract(
    finding,
    { question: text, polar: question.polar, earlier, handover },
    memory,
    knowledge,
  );
  const remembered = remember(memory, finding, contract, topicOf(request, finding));
  const { search: found = request.search, confidence, cause } = finding;
  const candidates = [...found.candidates, ...request.search.candidates].map(({ source }) => source);
  return {
    ...{ contract, search: found, confidence, cause },
    retrieved: unique([...sourcesOf(contract), ...candidates]).slice(0, MAX_RETRIEVED),
    memory: movesOn(request, finding) ? dropFocus(remembered) : remembered,
  };
}

/** Runs every stage before generation, for a message of one question or several. */
export async function makePlan(raw: string, knowledge: Knowledge, options: PlanOptions = {}): Promise<Plan> {
  const { language, settings } = knowledge;
  const { notices } = language.data;
  const { memory = EMPTY_MEMORY, semantics, reranker, deadline, signal, now = new Date() } = options;
  const message = raw.trim();
  const about = knowledge.entity(options.about);

  const needs = message.length <= MAX_NEEDS ? needsIn(message, memory, knowledge) : [];
  if (message.length > (needs.length > 0 ? MAX_NEEDS : MAX_QUESTION))
    return noticePlan('', 'refused', fill(notices.tooLong, { limit: MAX_QUESTION, listLimit: MAX_NEEDS }), memory);
  const refusal = guard(message, knowledge, { pasted: needs.length > 0 });
  if (refusal) return noticePlan(message, 'refused', fill(notices[refusal], { name: settings.name }), memory);

  await knowledge.loadWords(`${message}\n${lastAsked(memory)?.topic ?? ''}`);
  if (needs.length > 0) {
    // Few visitors paste a list, so the others need not fetch this.
    const { match, subjectOfNeeds } = await import('../tools/match.ts');
    const finding = await match(needs, subjectOfNeeds(message, needs, about, knowledge), knowledge);
    const contract = makeContract(
      { ...finding, cause: 'match' },
      { question: message, polar: false },
      memory,
      knowledge,
    );
    return { contract, retrieved: sourcesOf(contract), memory: remember(memory, finding, contract) };
  }
  const act = readChat(message, knowledge);
  if (act) return noticePlan(message, 'chat', freshNotice(notices[act], memory, knowledge), memory, isComplaint(act));

  const reranking = semantics && reranker && new Reranking(reranker, knowledge, deadline, signal);
  const helpers = { knowledge, retriever: new Retriever(knowledge, semantics), reranking, now };
  const plans: Plan[] = [];
  for (const text of splitQuestions(message, language))
    plans.push(await planQuestion(text, { about, memory: plans.at(-1)?.memory ?? memory }, helpers));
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
