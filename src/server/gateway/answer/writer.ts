import type { JudgeContext } from '../../../core/engine/compose/judge.ts';
import { compose } from '../../../core/engine/compose/ladder.ts';
import { taskFor, WIDE_READING } from '../../../core/engine/compose/tasks.ts';
import type { Contract } from '../../../core/engine/contract/contract.ts';
import type { AnswerResponse } from '../../../core/engine/hosted/protocol.ts';
import { CallsExhausted } from '../providers/chain.ts';

export type WriterOutput = Pick<AnswerResponse, 'wordings' | 'whole' | 'isUnanswered' | 'boundary'>;

/** Has a model write an answer, and gives only what was verified. */
export type Writer = (context: JudgeContext) => Promise<WriterOutput>;

export function unlessExhausted(error: unknown): undefined {
  if (!(error instanceof CallsExhausted)) throw error;
}

/** Climbs the engine's ladder, and returns only the model's part: the browser has the rest. */
export function contractWriter(contract: Contract): Writer {
  return async (context) => {
    let output: WriterOutput = { wordings: [] };
    const task = taskFor(contract, context.knowledge, context.runtime.reads ? WIDE_READING : undefined);
    await compose(
      contract,
      task,
      ({ short, ...rest }) => (output = { ...rest, wordings: short ? [short] : [] }),
      context,
    ).catch(unlessExhausted);
    return output;
  };
}
