import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { fill } from '../../language/text/text.ts';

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
