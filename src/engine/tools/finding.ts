import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { fill } from '../../language/text.ts';
import type { Stance, Table } from '../answer.ts';
import type { Memory } from '../remember/memory.ts';
import type { Query } from '../retrieve/query.ts';
import type { Retriever } from '../retrieve/retriever.ts';
import type { Hit } from '../retrieve/score.ts';
import type { Question } from '../understand/question.ts';
import type { Reading } from '../understand/subject.ts';

/** More statements than this are a list. */
export const MOST_AT_ONCE = 3;

/** Something to tell the visitor: the owner's words, or a result computed from `sources`. */
export interface Statement {
  text: string;
  sources: Source[];
  derived?: boolean;
  /** Code made the sentence for this very question, and other words could only blur it. */
  fixed?: boolean;
  /** It says that its source, a complete list, leaves something out. */
  closed?: boolean;
  /** The source's strength, where the text does not name it. It is shown after the text, whoever words that. */
  strength?: string;
  /** The part of the message that it answers, where the message asked several things. */
  question?: string;
  /** The question has words that the source lacks, which a model would be tempted to affirm. */
  partial?: boolean;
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
  /** The statements may be beside the point, and the answer says so. */
  unsure?: boolean;
  /** The owner's questions that come close, where none is close enough to answer with. */
  nearby?: string[];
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

/** The lines of a list, and a last one that counts those of `total` that were left out. */
export function withRestCounted(lines: Statement[], total: number, { language }: Knowledge): Statement[] {
  const count = total - lines.length;
  const text = fill(language.data.templates.others, { count });
  return count > 0 ? [...lines, { text, sources: [], derived: true, item: true }] : lines;
}
