import { compose } from '../../../core/engine/compose/compose.ts';
import type { GenerationContext } from '../../../core/engine/compose/ladder.ts';
import type { ShortAnswer } from '../../../core/engine/compose/short-answer.ts';
import type { Contract } from '../../../core/engine/contract/contract.ts';
import type { Statement } from '../../../core/engine/contract/statement.ts';
import type { AnswerResponse, Wording } from '../../../core/engine/hosted/protocol.ts';
import { Exhausted } from '../providers/chain.ts';

export type Written = Pick<AnswerResponse, 'wordings' | 'whole'>;

/** Has a model write an answer, and gives only what was verified. */
export type Writer = (climb: GenerationContext) => Promise<Written>;

export function unlessExhausted(error: unknown): undefined {
  if (!(error instanceof Exhausted)) throw error;
}

/** The engine's own ladder. The browser has the rest of the answer, so only the short answers go back. */
export function contractWriter(contract: Contract): Writer {
  return async (climb) => {
    const wordings: Wording[] = [];
    const keep = ({ text, sources }: Statement, answer: ShortAnswer): void =>
      void wordings.push({ ...answer, source: sources[0]?.id ?? '', replaces: text });
    await compose(contract, contract.statements, keep, climb).catch(unlessExhausted);
    return { wordings };
  };
}
