import type { Scout } from '../../core/engine/scout.ts';
import type { Mention } from '../../core/knowledge/names.ts';
import type { Entity } from '../../core/knowledge/schema.ts';
import type { Language } from '../../core/language/language.ts';
import { unique } from '../../core/language/text/text.ts';
import { readWords, writeWords, type Word } from '../../core/language/words.ts';
import { addTurn, EMPTY_MEMORY, focus, type Memory } from '../../core/engine/remember/memory.ts';
import { readQuestion } from '../../core/engine/understand/question.ts';

/** A mention with this share of a name counts as the whole name, which allows for a dropped article. */
const WHOLE_NAME_SHARE = 0.8;
const REPLAYED_TURNS = 3;

interface HistoryTurn {
  role: string;
  text: string;
}

/**
 * The entity that a mention in a transcript means. One word of a name is often chance, so it counts only if the entity
 * has come up before, or if the word starts the name and is capitalised.
 */
function entityOf(mention: Mention, words: Word[], memory: Memory, language: Language): Entity | undefined {
  const known = mention.entities.filter(({ id }) => [...memory.active, ...memory.previous].includes(id));
  const candidates = known.length > 0 ? known : mention.entities;
  const mentioned = words.slice(mention.from, mention.to);
  const [first] = readWords(candidates[0]?.name ?? '', language).filter((word) => !word.stop);
  const isShortName = mentioned[0]?.name === true && mentioned[0].stem === first?.stem;
  // "Milton Road" is a name of its own, whatever else has Milton in its name.
  const runsOn = [words[mention.from - 1], words[mention.to]].some(
    (word, at) => word?.name && (at === 0 ? mentioned[0] : word)?.before === ' ',
  );
  const isPlain =
    mention.share >= WHOLE_NAME_SHARE || mentioned.length > 1 || ((known.length > 0 || isShortName) && !runsOn);
  const credible = isPlain && !mention.ordinary;
  return credible && candidates.length === 1 ? candidates[0] : undefined;
}

/**
 * Rebuilds the conversation's memory from a plain-text transcript. Entities are known by their names in it. Which page
 * or section a question was about is known only by planning it again.
 */
export async function recall(history: readonly HistoryTurn[], scout: Scout): Promise<Memory> {
  const { knowledge } = scout;
  const replayed =
    knowledge.outline.subjects.length > 0 ? history.filter(({ role }) => role === 'user').slice(-REPLAYED_TURNS) : [];
  let memory = EMPTY_MEMORY;
  for (const turn of history) {
    const { role, text } = turn;
    if (replayed.includes(turn)) {
      ({ memory } = await scout.plan(text, { memory }));
      continue;
    }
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
