import { compose } from '../../../core/engine/compose/compose.ts';
import type { GenerationContext } from '../../../core/engine/compose/ladder.ts';
import type { ShortAnswer } from '../../../core/engine/compose/short-answer.ts';
import type { Contract } from '../../../core/engine/contract/contract.ts';
import type { Statement } from '../../../core/engine/contract/statement.ts';
import type { AnswerResponse, Wording } from '../../../core/engine/hosted/protocol.ts';
import { CallsExhausted } from '../providers/chain.ts';

export type WriterOutput = Pick<AnswerResponse, 'wordings' | 'whole'>;

/** Has a model write an answer, and gives only what was verified. */
export type Writer = (context: GenerationContext) => Promise<WriterOutput>;

export function unlessExhausted(error: unknown): undefined {
  if (!(error instanceof CallsExhausted)) throw error;
}

/** Generates with the engine's `compose`, and returns only the short answers: the browser has the rest. */
export function contractWriter(contract: Contract): Writer {
  return async (context) => {
    const wordings: Wording[] = [];
    const keep = ({ text, sources }: Statement, answer: ShortAnswer): void =>
      void wordings.push({ ...answer, source: sources[0]?.id ?? '', replaces: text });
    await compose(contract, contract.statements, keep, context).catch(unlessExhausted);
    return { wordings };
  };
}
