import type { Contract } from '../contract/contract.ts';
import type { Rung } from '../types/answer.ts';
import prompts from '../../language/locales/en/prompts.ts';
import { callModel, canFinish } from './call.ts';
import { checkBoundary, judge, type JudgeContext, type Judgement, type ShortAnswer } from './judge.ts';
import { boundaryPrompt, promptFor, repairPrompt, type Prompt } from './prompt.ts';
import { takesBoundary, type Task } from './tasks.ts';

/** What the model made of a contract. With none of these, the plan's own answer stands. */
export interface Composition {
  short?: ShortAnswer;
  /** The model read the sections and found no answer in them. */
  isUnanswered?: boolean;
  /** One sentence on what was not found, and the words that introduce the related sections after it. */
  boundary?: { text: string; related: string };
}

type Attempt = Judgement & { reply?: string };

/** What a model adds when it is told. Told what it made up, one that cannot read makes up something else. */
const OMISSIONS = ['condition', 'incomplete', 'cut'];

async function attempt(rung: Rung, prompt: Prompt, task: Task, context: JudgeContext): Promise<Attempt> {
  const reply = await callModel(rung, prompt, context, context.knowledge.language);
  if (!reply) return { reasons: [] };
  const judgement = await judge(reply.text, task, context);
  reply.trace.reasons = judgement.reasons;
  return context.signal.aborted ? { reasons: [] } : { ...judgement, reply: reply.trace.text };
}

/** The first three rungs: draft, repair and recovery. */
export async function writeShortAnswer(whole: Task, context: JudgeContext): Promise<Judgement> {
  const { knowledge, runtime } = context;
  const promptOf = (task: Task): Prompt => promptFor(task, knowledge, runtime.name === 'cpu');
  const upTo = (count: number): Task => ({ ...whole, evidence: whole.evidence.slice(0, count) });
  // A slow model reads as many of the sections as it has time for.
  const shorter = whole.isOpen ? whole.evidence.map((_, at) => upTo(at + 1)) : [];
  const task = shorter.findLast((each) => canFinish(promptOf(each), context)) ?? whole;

  let last = await attempt('draft', promptOf(task), task, context);
  const isRepairable = last.reasons.every(({ code }) => (runtime.reads ? code !== 'veto' : OMISSIONS.includes(code)));
  if (last.reply !== undefined && !last.answer && !last.abstains && isRepairable) {
    // A repair is held to the draft's sections. A model that is corrected may copy a true sentence on another subject.
    const { sources: drawn = [] } = last;
    const evidence = task.evidence.filter(({ sources }) => sources.some((source) => drawn.includes(source)));
    const held = task.isOpen && evidence.length > 0 ? { ...task, evidence } : task;
    last = await attempt('repair', repairPrompt(promptOf(task), last.reply, last.reasons), held, context);
    // Told that the excerpts lack some word, a model often just says so back. That is no finding about the question.
    if (last.abstains) return { reasons: last.reasons };
  }
  const mayRecover = task.isOpen && task.stance !== 'unknown' && task.evidence.length > 1;
  if (last.reply === undefined || last.answer || last.abstains || !mayRecover) return last;
  return attempt('recovery', promptOf(upTo(1)), upTo(1), context);
}

async function writeBoundary(question: string, context: JudgeContext): Promise<Composition['boundary']> {
  const { knowledge } = context;
  const reply = await callModel('boundary', boundaryPrompt(question), context, knowledge.language);
  if (!reply) return undefined;
  const { text, trace } = reply;
  trace.reasons = checkBoundary(text, question, knowledge);
  return trace.reasons.length === 0 ? { text, related: prompts.boundary.related } : undefined;
}

/** Climbs the ladder. `show` gets the composition each time that it grows, so that the deadline loses nothing. */
export async function compose(
  contract: Contract,
  task: Task | undefined,
  show: (composition: Composition) => void,
  context: JudgeContext,
): Promise<void> {
  const { answer, abstains } = task ? await writeShortAnswer(task, context) : {};
  if (answer) return show({ short: answer });
  const isUnanswered = abstains && task?.isOpen;
  if (isUnanswered) show({ isUnanswered });
  if (!takesBoundary(isUnanswered ? { ...contract, stance: 'unknown' } : contract, context.knowledge)) return;
  const boundary = await writeBoundary(contract.question, context);
  if (boundary) show({ isUnanswered, boundary });
}
