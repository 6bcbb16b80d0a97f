import { plainText } from '../../knowledge/blocks.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import { selectSegments } from '../../knowledge/segments.ts';
import { blocksOf } from '../../knowledge/sources.ts';
import { segmentsOf, withContext } from '../../knowledge/units.ts';
import { fill } from '../../language/text/text.ts';
import { cite } from '../decide/present.ts';
import type { Reason } from '../types/answer.ts';
import type { Task } from './tasks.ts';

export interface Prompt {
  text: string;
  opening: string;
  maxTokens: number;
}

/** How much of an excerpt the model reads. */
export type Extent = 'shown' | 'marked';

export interface PromptStyle {
  extent: Extent;
  /** Forces the reply to open as a quotation. */
  quotes: boolean;
}

const MAX_REASONS = 2;
/** Room for one long sentence. */
const MAX_TOKENS = 64;

/** Near enough for a budget: small models' tokenizers take three to four characters at a time. */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 3.5);
}

function textOf(
  {
    statement: {
      text,
      sources: [source],
      excerpt,
    },
  }: Task,
  extent: Extent,
  knowledge: Knowledge,
): string {
  if (!source) return text;
  if (!excerpt) return source.fact ? [source.entity?.name, cite(source, knowledge).text].join('\n') : text;
  const { language } = knowledge;
  const numbers = withContext(excerpt[extent], segmentsOf(source, language));
  const body = plainText(selectSegments(blocksOf(source), numbers, [], language));
  return [source.title ?? source.entity?.name ?? [], body].flat().join('\n');
}

/** The text comes first, so that a runtime which caches its prompt reads it only once for a draft and its repair. */
export function promptFor(
  task: Task,
  { extent, quotes }: PromptStyle,
  reasons: Reason[],
  knowledge: Knowledge,
): Prompt {
  const { prompts } = knowledge.language.data;
  const advice = reasons.slice(0, MAX_REASONS).map(({ message }) => message);
  const lines = [
    fill(prompts.text, { text: textOf(task, extent, knowledge) }),
    '',
    fill(prompts.question, { question: task.question }),
    [prompts.instruction, ...advice].join(' '),
  ];
  return { text: lines.join('\n'), opening: quotes ? prompts.opening : '', maxTokens: MAX_TOKENS };
}
