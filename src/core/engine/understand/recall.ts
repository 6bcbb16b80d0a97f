import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Mention } from '../../knowledge/names.ts';
import type { Entity } from '../../knowledge/schema.ts';
import type { Language } from '../../language/language.ts';
import { unique } from '../../language/text/text.ts';
import { readWords, writeWords, type Word } from '../../language/words.ts';
import { addTurn, EMPTY_MEMORY, focus, type Memory } from '../remember/memory.ts';
import { readQuestion } from './question.ts';

/** A name's share once its articles are left out. */
const WHOLE = 0.8;

export interface HistoryTurn {
  role: string;
  text: string;
}

/** Running text is full of words that are part of some name, so a partial name needs more than itself. */
function entityOf(mention: Mention, words: Word[], memory: Memory, language: Language): Entity | undefined {
  const known = mention.entities.filter(({ id }) => [...memory.active, ...memory.previous].includes(id));
  const candidates = known.length > 0 ? known : mention.entities;
  const said = words.slice(mention.from, mention.to);
  const [first] = readWords(candidates[0]?.name ?? '', language).filter((word) => !word.stop);
  const isShortName = said[0]?.name === true && said[0].stem === first?.stem;
  // "Milton Road" is a name of its own, whatever else has Milton in its name.
  const runsOn = [words[mention.from - 1], words[mention.to]].some(
    (word, at) => word?.name && (at === 0 ? said[0] : word)?.before === ' ',
  );
  const isPlain = mention.share >= WHOLE || said.length > 1 || ((known.length > 0 || isShortName) && !runsOn);
  const credible = isPlain && !mention.ordinary;
  return credible && candidates.length === 1 ? candidates[0] : undefined;
}

/** The state that a transcript in plain text leaves behind. */
export function recall(history: readonly HistoryTurn[], knowledge: Knowledge): Memory {
  let memory = EMPTY_MEMORY;
  for (const { role, text } of history) {
    const words = readWords(text, knowledge.language);
    const named = knowledge.names
      .find(words)
      .flatMap((mention) => entityOf(mention, words, memory, knowledge.language)?.id ?? []);
    memory = focus(memory, unique(named));
    if (role !== 'user') continue;
    const { topic, polar } = readQuestion(text, knowledge);
    memory = addTurn(memory, { topic: writeWords(topic), polar, stance: 'stated', sources: [] });
  }
  return memory;
}
