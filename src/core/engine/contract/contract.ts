import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Source } from '../../knowledge/sources.ts';
import { fill, unique } from '../../language/text/text.ts';
import type { Stance, Table } from '../types/answer.ts';

/** The most statements that are answered one by one. More would need a list. */
export const MAX_STATEMENTS = 3;
export const MAX_RELATED = 3;
export const MAX_LINES = 12;
/** The most sections that a plan proposes to a model. */
export const MAX_SECTIONS = 8;

/** What is shown of a passage, as the numbers of its segments. */
export interface Excerpt {
  shown: number[];
  /** The sentence or two that answer. */
  marked: number[];
  /** The segments that support a generated short answer. They are highlighted instead of `marked`. */
  supporting?: number[];
}

/** Something to tell the visitor: the owner's words, or a result computed from `sources`. */
export interface Statement {
  text: string;
  sources: Source[];
  derived?: boolean;
  /** What is shown of a passage. `text` is then its marked sentences. */
  excerpt?: Excerpt;
  /** No model may reword it: code wrote it for this question, or it is steps, a list, a table or code. */
  fixed?: boolean;
  /** The source's strength ("course"), if the text does not name it. Shown after the quoted or generated text. */
  strength?: string;
  /** The part of the message that it answers, where the message asked several things. */
  question?: string;
  /** A line of a list. It is shown as it is, and no model words it. */
  item?: boolean;
}

export function quote(source: Source, text = source.text): Statement {
  return { text, sources: [source] };
}

/** The lines of a list, and a last one that counts those of `total` that were left out. */
export function withRestCounted(lines: Statement[], total: number, { language }: Knowledge): Statement[] {
  const count = total - lines.length;
  const text = fill(language.data.templates.others, { count });
  return count > 0 ? [...lines, { text, sources: [], derived: true, item: true }] : lines;
}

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
