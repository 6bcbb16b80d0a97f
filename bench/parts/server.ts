import { spread } from '../../src/core/cases/public-cases.ts';
import type { Scout } from '../../src/core/engine/scout.ts';
import type { Runtime } from '../../src/core/engine/types/runtime.ts';
import { openScout } from '../../src/owner/package/open-scout.ts';
import { compare, type Question, type Result, type TimedAnswer } from '../answers.ts';
import { askBaseline } from '../baseline.ts';
import type { Job } from '../rig.ts';

async function askScout({ question, about }: Question, scout: Scout): Promise<TimedAnswer> {
  let firstMs: number | undefined;
  const { answer } = await scout.ask(question, { about, onUpdate: ({ ms }) => (firstMs ??= ms) });
  const { text, kind, ms, attempts, trace } = answer;
  if (trace.error) throw new Error(trace.error);
  const total = (key: 'promptTokens' | 'completionTokens' | 'ms'): number =>
    trace.drafts.reduce((sum, draft) => sum + (draft[key] ?? 0), 0);
  const tokens = { promptTokens: total('promptTokens'), completionTokens: total('completionTokens') };
  return {
    text,
    kind,
    ended: trace.ended,
    firstMs: firstMs ?? ms,
    ms,
    calls: attempts,
    ...tokens,
    modelMs: total('ms'),
  };
}

/**
 * Compares Scout with the baseline on an OpenAI-compatible server. The baseline runs all its questions first: if they
 * alternated, each would evict the other's cached prompt.
 */
export async function server({ folder, questions, count = 20, server: url, model }: Job): Promise<Result> {
  if (!url) throw new Error('The part "server" needs --server, the address of an OpenAI-compatible server.');
  const scout = await openScout(folder, { server: url, model });
  const asked = spread(questions, count);
  const run = async (ask: (question: Question) => Promise<TimedAnswer>): Promise<TimedAnswer[]> => {
    const answers: TimedAnswer[] = [];
    // The last question is also asked first, uncounted, to load the model and warm its cache.
    for (const question of [...questions.slice(-1), ...asked]) answers.push(await ask(question));
    return answers.slice(1);
  };
  const theirs = await run((question) => askBaseline(question, scout.knowledge, scout.runtime as Runtime));
  const ours = await run((question) => askScout(question, scout));
  return compare(
    asked.map((question, at) => ({ ...question, scout: ours[at] as TimedAnswer, baseline: theirs[at] as TimedAnswer })),
  );
}
