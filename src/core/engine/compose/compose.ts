import type { Contract } from '../contract/contract.ts';
import type { Statement } from '../contract/statement.ts';
import { generateShortAnswer, type GenerationContext } from './ladder.ts';
import type { ShortAnswer } from './short-answer.ts';
import { taskFor } from './tasks.ts';

/** Has the model answer from each of the statements in turn, so that it never has two sources to confuse. */
export async function compose(
  contract: Contract,
  statements: Statement[],
  show: (statement: Statement, answer: ShortAnswer) => void,
  context: GenerationContext,
): Promise<void> {
  for (const statement of statements)
    await generateShortAnswer(taskFor(statement, contract), (answer) => show(statement, answer), context);
}
