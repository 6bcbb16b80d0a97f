import type { Contract } from '../contract/contract.ts';
import { admit, word, type Climb } from './ladder.ts';
import type { Reply } from './reply.ts';

/** Has the model word the contract, one statement at a time, so that it never has two facts to confuse. */
export async function compose(contract: Contract, reply: Reply, onChange: () => void, climb: Climb): Promise<void> {
  const { stance, statements, gap } = contract;
  const worded = statements.filter(({ item, sources }) => !item && sources.length > 0);
  for (const [at, statement] of worded.entries()) {
    const asked = statement.question ?? contract.question;
    // A verdict is said once, and only where one statement carries it.
    const own =
      at === 0 && statement.question === undefined && (stance === 'yes' || stance === 'no') ? stance : 'stated';
    const owners = new Set(worded.map(({ sources }) => sources[0]?.entity));
    const entities =
      owners.size > 1 && !statement.derived ? statement.sources.flatMap(({ entity }) => entity ?? []) : [];
    const isAnswer =
      (at === 0 || statement.question !== undefined) && stance !== 'unknown' && (own !== 'stated' || !contract.polar);
    const task = { statement, stance: own, question: isAnswer ? asked : undefined } as const;
    await word(task, { question: asked, entities }, (parts) => (reply.fill(statement, parts), onChange()), climb);
  }
  if (stance === 'unknown' && gap && statements.length === 0)
    await admit(gap, (parts) => (reply.fill('notice', parts), onChange()), climb);
}
