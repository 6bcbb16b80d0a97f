import type { Knowledge } from '../../knowledge/knowledge.ts';
import { cite } from '../decide/present.ts';
import type { Reranker } from '../types/runtime.ts';
import type { Task } from './tasks.ts';

/** In the reranker's log-odds: how far a short answer may score below its excerpt. */
const MAX_SCORE_DROP = 0.5;

/**
 * Checks that a short answer is relevant, since a small model often copies a true sentence that is beside the point.
 * The reranker scores a real answer about as high as the whole excerpt. With no working reranker, everything passes.
 */
export function relevanceFor(
  { question, statement }: Task,
  knowledge: Knowledge,
  reranker?: Reranker,
): (text: string) => Promise<boolean> {
  const [source] = statement.sources;
  if (!reranker || !source || !statement.excerpt) return () => Promise.resolve(true);
  const { title, text: excerpt } = cite(source, knowledge, statement.excerpt);
  const score = (text: string): Promise<number> => reranker.score(question, title ? `${title}. ${text}` : text);
  let whole: number | undefined;
  return async (text) => {
    try {
      whole ??= await score(excerpt);
      return (await score(text)) >= whole - MAX_SCORE_DROP;
    } catch {
      return true;
    }
  };
}
