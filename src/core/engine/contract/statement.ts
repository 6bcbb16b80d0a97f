import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { ToolName } from '../../knowledge/settings.ts';
import type { Source } from '../../knowledge/sources.ts';
import { fill } from '../../language/text/text.ts';
import type { Confidence } from '../decide/confidence.ts';
import type { Finder } from '../find/retriever.ts';
import type { Search } from '../find/search.ts';
import type { Memory } from '../remember/memory.ts';
import type { Reranking } from '../rerank/rerank.ts';
import type { Stance, Table } from '../types/answer.ts';
import type { Question } from '../understand/question.ts';
import type { Reading } from '../understand/subject.ts';

/** More statements than this are a list. */
export const MOST_AT_ONCE = 3;

/** What is shown of a passage, as the numbers of its segments. */
export interface Excerpt {
  shown: number[];
  /** The sentence or two that answer. */
  marked: number[];
  /** Those that a short answer rests on. They are marked instead. */
  supporting?: number[];
}

/** Something to tell the visitor: the owner's words, or a result computed from `sources`. */
export interface Statement {
  text: string;
  sources: Source[];
  derived?: boolean;
  /** What is shown of a passage. `text` is then its marked sentences. */
  excerpt?: Excerpt;
  /** Other words could only blur it: code made it for this very question, or the answer is steps, a list, a table or code. */
  fixed?: boolean;
  /** The source's strength, where the text does not name it. It is shown after the text, whoever words that. */
  strength?: string;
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
  /** The entities that the answer lists or offers, which "the second one" can then mean. */
  shown?: Entity[];
  /** On `unknown`, the sections that may help. */
  related?: Statement[];
  /** Where the confidence decided: the candidates in their final order, and how sure the first was. */
  search?: Search;
  confidence?: Confidence;
  /** What settled it: a tool, the search, or the owner's own word on this question. */
  cause?: ToolName | 'near-miss' | 'phrasing' | 'declined';
}

/** Everything that a tool may look at. */
export interface Request {
  knowledge: Knowledge;
  finder: Finder;
  reranking?: Reranking;
  memory: Memory;
  question: Question;
  reading: Reading;
  search: Search;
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
