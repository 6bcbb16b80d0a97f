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
  /** Told of a draft that was not started, since the model is too slow to finish it. */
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

async function attempt(rung: Rung, prompt: Prompt, judge: DraftChecker, climb: GenerationContext): Promise<Reason[]> {
  if (!canFinish(prompt, climb)) {
    if (climb.drafts.length === 0) climb.onTooSlow?.();
    return [];
  }
  const { runtime, signal, knowledge, drafts } = climb;
  return (await callModel({ rung, prompt, runtime, signal, judge, language: knowledge.language }, drafts)).reasons;
}

/** Told what it left out, a model adds it. Told what it made up, it makes up something else. */
function isRepairable(reasons: Reason[]): boolean {
  return reasons.length > 0 && reasons.every(({ code }) => ['condition', 'incomplete', 'entity'].includes(code));
}

/** Climbs the ladder. `show` gets the first answer that passes. If none does, the excerpt stands alone. */
export async function generateShortAnswer(
  task: Task,
  show: (answer: ShortAnswer) => void,
  climb: GenerationContext,
): Promise<void> {
  const { knowledge, runtime, encoder, reranker, signal } = climb;
  // A model that a CPU can run is faithful only when made to quote, and then needs a check on what it chose. A larger
  // one chooses worse when made to.
  const quotes = runtime.name === 'cpu';
  const check = draftCheckerFor(task, knowledge, { encoder, reranker: quotes ? reranker : undefined });
  let isShown = false;
  const judge: DraftChecker = async (text, cut) => {
    const { reasons, answer, hopeless } = await check(text, cut);
    if (answer && !signal.aborted) {
      isShown = true;
      show(answer);
    }
    return { reasons, final: isShown || hopeless };
  };
  // A CPU reads about ten tokens a second.
  const readsAll = !quotes && canFinish(promptFor(task, { extent: 'shown', quotes }, [], knowledge), climb);
  const extent = readsAll ? 'shown' : 'marked';
  const prompt = (reasons: Reason[]): Prompt => promptFor(task, { extent, quotes }, reasons, knowledge);
  const reasons = await attempt('draft', prompt([]), judge, climb);
  if (!isShown && isRepairable(reasons)) await attempt('repair', prompt(reasons), judge, climb);
}
