import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { DraftTrace, Reason, Rung } from '../types/answer.ts';
import type { Runtime } from '../types/runtime.ts';
import { callModel, type DraftChecker } from './call.ts';
import { estimateTokens, promptFor, type Prompt } from './prompt.ts';
import { draftCheckerFor, type SearchModels, type ShortAnswer } from './short-answer.ts';
import type { Task } from './tasks.ts';

export interface GenerationContext extends SearchModels {
  knowledge: Knowledge;
  runtime: Runtime;
  signal: AbortSignal;
  /** When the signal will fire, on the clock of `performance.now`. */
  deadline: number;
  drafts: DraftTrace[];
  /** Called if the first draft is not started because the model could not finish it by the deadline. */
  onTooSlow?: () => void;
}

/** What a chat template adds to a prompt. */
const TEMPLATE_TOKENS = 12;

function canFinish({ text, maxTokens }: Prompt, { runtime: { speed }, deadline, signal }: GenerationContext): boolean {
  if (signal.aborted) return false;
  // Replies run to about half of what they are allowed.
  const seconds = speed ? (estimateTokens(text) + TEMPLATE_TOKENS) / speed.prefill + maxTokens / 2 / speed.decode : 0;
  return performance.now() + seconds * 1000 < deadline;
}

async function attempt(
  rung: Rung,
  prompt: Prompt,
  checkDraft: DraftChecker,
  context: GenerationContext,
): Promise<Reason[]> {
  if (!canFinish(prompt, context)) {
    if (context.drafts.length === 0) context.onTooSlow?.();
    return [];
  }
  const { runtime, signal, knowledge, drafts } = context;
  return (await callModel({ rung, prompt, runtime, signal, checkDraft, language: knowledge.language }, drafts)).reasons;
}

/**
 * Only omissions are worth a repair. A model adds what it is told it left out, but replaces one invention with another.
 */
function isRepairable(reasons: Reason[]): boolean {
  return reasons.length > 0 && reasons.every(({ code }) => ['condition', 'incomplete', 'entity'].includes(code));
}

/**
 * Runs the ladder: a draft, then at most one repair. `show` gets the first that passes; if none does, the excerpt
 * stands alone.
 */
export async function generateShortAnswer(
  task: Task,
  show: (answer: ShortAnswer) => void,
  context: GenerationContext,
): Promise<void> {
  const { knowledge, runtime, encoder, reranker, signal } = context;
  // The small CPU model is faithful only when forced to quote, and the reranker then checks that the quote is relevant.
  // Larger models choose worse sentences when forced to quote.
  const quotes = runtime.name === 'cpu';
  const check = draftCheckerFor(task, knowledge, { encoder, reranker: quotes ? reranker : undefined });
  let isShown = false;
  const checkDraft: DraftChecker = async (text, cut) => {
    const { reasons, answer, hopeless } = await check(text, cut);
    if (answer && !signal.aborted) {
      isShown = true;
      show(answer);
    }
    return { reasons, final: isShown || hopeless };
  };
  // The CPU model gets only the marked sentences, since it reads about ten tokens a second.
  const readsAll = !quotes && canFinish(promptFor(task, { extent: 'shown', quotes }, [], knowledge), context);
  const extent = readsAll ? 'shown' : 'marked';
  const prompt = (reasons: Reason[]): Prompt => promptFor(task, { extent, quotes }, reasons, knowledge);
  const reasons = await attempt('draft', prompt([]), checkDraft, context);
  if (!isShown && isRepairable(reasons)) await attempt('repair', prompt(reasons), checkDraft, context);
}
