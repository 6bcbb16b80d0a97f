import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { fill } from '../../language/text/text.ts';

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

export function quote(source: Source, text = source.text): Statement {
  return { text, sources: [source] };
}

/** The lines of a list, and a last one that counts those of `total` that were left out. */
export function withRestCounted(lines: Statement[], total: number, { language }: Knowledge): Statement[] {
  const count = total - lines.length;
  const text = fill(language.data.templates.others, { count });
  return count > 0 ? [...lines, { text, sources: [], derived: true, item: true }] : lines;
}
