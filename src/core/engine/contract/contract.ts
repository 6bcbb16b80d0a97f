import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { unique } from '../../language/text/text.ts';
import type { Stance, Table } from '../types/answer.ts';
import type { Statement } from './statement.ts';

/** What a model is asked to make of the evidence. */
export type Shape = 'answer' | 'comparison' | 'fit' | 'brief' | 'denial';

/** Everything that an answer must say, fixed before any model is called. */
export interface Contract {
  question: string;
  /** The question asks for a yes or a no. */
  polar?: boolean;
  /** What a follow-up leaves unsaid: the topic of the question before it. */
  earlier?: string;
  stance: Stance;
  /** Absent where a model could add nothing: a single value, a list, steps, code, or a line that is read at a glance. */
  shape?: Shape;
  entities: Entity[];
  statements: Statement[];
  /** A limit to show beside the facts, so that they do not promise too much: "We do not align lifted trucks." */
  boundary?: Source;
  /** On `unknown`, the sections that may help. */
  related?: Statement[];
  /** The best sections, for a model that reads. Absent where a tool or the owner's own question settled the answer. */
  sections?: Statement[];
  /** Interface text: all of the answer where there are no statements. */
  notice?: string;
  /** Claims that the owner never wants made. */
  forbidden: string[];
  table?: Table;
  choices?: string[];
  /** The visitor has asked for a person, has complained, or has a part of their message unanswered. */
  handover?: boolean;
}

export function sourcesOf({ statements, boundary }: Pick<Contract, 'statements' | 'boundary'>): Source[] {
  return unique([...statements.flatMap(({ sources }) => sources), ...(boundary ? [boundary] : [])]);
}
