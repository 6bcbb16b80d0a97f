import { unique } from '../../language/text/text.ts';
import type { Contract } from '../contract/contract.ts';
import type { Statement } from '../contract/statement.ts';
import { jointVerdict } from './verdict.ts';

/** Two excerpts of one section would repeat each other. */
function isSame(a: Statement, b: Statement): boolean {
  return a.text === b.text || (!!a.excerpt && !!b.excerpt && a.sources[0] === b.sources[0]);
}

/** One contract for a message that asked several things. `partly` is said if some of them have no answer. */
export function mergeContracts(question: string, contracts: Contract[], partly: string): Contract {
  const [first] = contracts as [Contract];
  const answered = contracts.filter(({ stance }) => stance !== 'unknown' && stance !== 'clarify');
  const asksBack = ({ stance, choices }: Contract): boolean => stance === 'clarify' && choices !== undefined;
  if (contracts.length === 1 || answered.length === 0)
    return contracts.findLast(asksBack) ?? contracts.find(({ related }) => related?.length) ?? first;

  const open = contracts.find((contract) => contract.stance === 'unknown' || asksBack(contract));
  const statements = answered
    .flatMap((contract) => contract.statements.map((statement) => ({ ...statement, question: contract.question })))
    .filter((statement, at, all) => all.findIndex((other) => isSame(other, statement)) === at);
  const stance = jointVerdict(answered.map((contract) => contract.stance));
  return {
    question,
    polar: answered.some(({ polar }) => polar),
    stance: open ? 'stated' : stance,
    entities: unique(answered.flatMap(({ entities }) => entities)),
    statements,
    shape: answered.some(({ shape }) => shape) ? 'answer' : undefined,
    boundary: answered.find(({ boundary }) => boundary)?.boundary,
    table: answered.find(({ table }) => table)?.table,
    forbidden: first.forbidden,
    handover: contracts.some(({ handover, stance }) => handover || stance === 'unknown'),
    ...(open &&
      (asksBack(open) ? { notice: open.notice, choices: open.choices } : { notice: partly, related: open.related })),
  };
}
