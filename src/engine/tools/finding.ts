import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import type { Stance, Table } from '../answer.ts';
import type { Memory } from '../remember/memory.ts';
import type { Query } from '../retrieve/query.ts';
import type { Hit, Retriever } from '../retrieve/retriever.ts';
import type { Question } from '../understand/question.ts';
import type { Reading } from '../understand/subject.ts';

/** Something to tell the visitor: the owner's words, or a result computed from `sources`. */
export interface Statement {
  text: string;
  sources: Source[];
  derived?: boolean;
  /** The part of the message that it answers, where the message asked several things. */
  question?: string;
  /** A line of a list. It is shown as it is, and no model words it. */
  item?: boolean;
}

/** What a tool found. */
export interface Finding {
  stance: Stance;
  entities: Entity[];
  statements: Statement[];
  table?: Table;
  /** The part of the question that the package has nothing on. */
  gap?: string;
  /** The entities that the answer lists or offers, which "the second one" can then mean. */
  shown?: Entity[];
}

/** Everything that a tool may look at. */
export interface Request {
  knowledge: Knowledge;
  retriever: Retriever;
  memory: Memory;
  question: Question;
  reading: Reading;
  query: Query;
  hits: Hit[];
}

/** A tool returns nothing when the question is not one of its kind. */
export type Tool = (request: Request) => Finding | undefined | Promise<Finding | undefined>;

export function quote(source: Source, text = source.text): Statement {
  return { text, sources: [source] };
}
