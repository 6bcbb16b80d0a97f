import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { contentStems, readWords } from '../../language/words.ts';
import { quote, type Statement } from '../contract/statement.ts';

export function stemsOf(texts: (string | undefined)[], { language }: Knowledge): string[] {
  return contentStems(readWords(texts.join('. '), language));
}

/** A source with its strength named, so that a course is never read as a job. */
export function withStrength(source: Source, text: string, knowledge: Knowledge): Statement {
  const { strength } = source;
  const textStems = new Set(stemsOf([text], knowledge));
  if (!strength || stemsOf([strength], knowledge).every((stem) => textStems.has(stem))) return quote(source, text);
  return { ...quote(source, text), strength };
}
