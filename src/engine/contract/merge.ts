import { unique } from '../../language/text.ts';
import type { Stance } from '../answer.ts';
import type { Contract } from './contract.ts';

function jointStance(stances: Stance[]): Stance {
  const [first = 'unknown', ...others] = unique(stances);
  if (others.length === 0) return first;
  return stances.every((stance) => ['yes', 'no', 'mixed'].includes(stance)) ? 'mixed' : 'stated';
}

/** One contract for a message that asked several things. What could not be answered is named beside what could. */
export function mergeContracts(question: string, contracts: Contract[]): Contract {
  const [first] = contracts as [Contract];
  const answered = contracts.filter(({ stance }) => stance !== 'unknown' && stance !== 'clarify');
  const asksBack = ({ stance, choices }: Contract): boolean => stance === 'clarify' && choices !== undefined;
  if (contracts.length === 1 || answered.length === 0) return contracts.findLast(asksBack) ?? first;

  const open = contracts.find((contract) => contract.gap ?? asksBack(contract));
  const statements = answered
    .flatMap((contract) => contract.statements.map((statement) => ({ ...statement, question: contract.question })))
    .filter((statement, at, all) => all.findIndex(({ text }) => text === statement.text) === at);
  const stance = jointStance(answered.map((contract) => contract.stance));
  return {
    question,
    polar: answered.some(({ polar }) => polar),
    stance: open ? 'stated' : stance,
    entities: unique(answered.flatMap(({ entities }) => entities)),
    statements,
    boundary: answered.find(({ boundary }) => boundary)?.boundary,
    table: answered.find(({ table }) => table)?.table,
    forbidden: first.forbidden,
    notice: (open ?? answered[0])?.notice,
    ...(open && { gap: open.gap, choices: asksBack(open) ? open.choices : undefined }),
  };
}
