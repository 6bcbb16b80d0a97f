import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Contract } from '../contract/contract.ts';
import { MAX_RELATED, type Statement } from '../contract/statement.ts';
import type { Composition } from './ladder.ts';

/** The contract as it stands once a model has read its sections: with those that support its answer, or with none. */
export function afterReading(
  contract: Contract,
  { short, isUnanswered }: Composition,
  { language }: Knowledge,
): Contract {
  const { sections = [], statements, related = [], boundary } = contract;
  const ids = [...(short?.parts.flatMap(({ sources }) => sources) ?? []), ...Object.keys(short?.marked ?? {})];
  const isSupport = ({ sources }: Statement): boolean => sources.some(({ id }) => ids.includes(id));
  // What the visitor has been shown stays in view.
  const others = [...statements, ...related].filter((statement) => !isSupport(statement));
  if (short && sections.length > 0) {
    const kept = { related: others, boundary: statements.some(isSupport) ? boundary : undefined };
    return {
      ...contract,
      ...kept,
      stance: 'stated',
      statements: sections.filter(isSupport),
      notice: undefined,
      choices: undefined,
    };
  }
  if (!isUnanswered || statements.length === 0 || sections.length === 0) return contract;
  const [notice] = language.data.notices.unsure;
  return {
    ...contract,
    stance: 'unknown',
    statements: [],
    boundary: undefined,
    related: sections.slice(0, MAX_RELATED),
    notice,
  };
}
