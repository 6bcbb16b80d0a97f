import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { unique } from '../../language/text/text.ts';
import type { Stance, Table } from '../types/answer.ts';
import type { Statement } from './statement.ts';

/** Everything that an answer must say, fixed before any model is called. */
export interface Contract {
  question: string;
  /** The question asks for a yes or a no. */
  polar?: boolean;
  stance: Stance;
  entities: Entity[];
  statements: Statement[];
  /** A limit to show beside the facts, so that they do not promise too much: "We do not align lifted trucks." */
  boundary?: Source;
  /** On `unknown`, the sections that may help. */
  related?: Statement[];
  /** Interface text: all of the answer where there are no statements. */
  notice?: string;
  /** Claims that the owner never wants made. */
  forbidden: string[];
  table?: Table;
  choices?: string[];
}

export function sourcesOf({ statements, boundary }: Pick<Contract, 'statements' | 'boundary'>): Source[] {
  return unique([...statements.flatMap(({ sources }) => sources), ...(boundary ? [boundary] : [])]);
}
