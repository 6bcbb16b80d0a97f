import type { Knowledge } from '../../knowledge/knowledge.ts';
import { CLEAR_SHARE, type Mention } from '../../knowledge/names.ts';
import type { Entity } from '../../knowledge/schema.ts';
import { unique } from '../../language/text.ts';
import { readWords, writeWords, type Word } from '../../language/words.ts';
import { readQuestion } from '../understand/question.ts';
import { addTurn, EMPTY_MEMORY, focus, type Memory } from './memory.ts';

export interface HistoryTurn {
  role: string;
  text: string;
}

/** Running text is full of words that are part of some name, so a partial name needs more than itself. */
function entityOf(mention: Mention, words: Word[], memory: Memory): Entity | undefined {
  const known = mention.entities.filter(({ id }) => [...memory.active, ...memory.previous].includes(id));
  const candidates = known.length > 0 ? known : mention.entities;
  const written = words.slice(mention.from, mention.to).some((word) => word.name);
  const credible = known.length > 0 || written || mention.share >= CLEAR_SHARE;
  return credible && candidates.length === 1 ? candidates[0] : undefined;
}

/** The state that a transcript in plain text leaves behind. */
export function recall(history: readonly HistoryTurn[], knowledge: Knowledge): Memory {
  let memory = EMPTY_MEMORY;
  for (const { role, text } of history) {
    const words = readWords(text, knowledge.language);
    const named = knowledge.names.find(words).flatMap((mention) => entityOf(mention, words, memory)?.id ?? []);
    memory = focus(memory, unique(named));
    if (role !== 'user') continue;
    const { topic, polar } = readQuestion(text, knowledge);
    memory = addTurn(memory, { topic: writeWords(topic), polar, stance: 'stated', sources: [] });
  }
  return memory;
}
