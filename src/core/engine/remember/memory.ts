import { unique } from '../../language/text/text.ts';
import type { Stance } from '../types/answer.ts';

const TURNS_KEPT = 5;
const ENTITIES_KEPT = 8;

export interface Turn {
  /**
   * The question without its entity and politeness, after any words carried over from the last. Empty for small talk.
   */
  topic: string;
  /** The words that "it" stands for, where they are not all of `topic`. */
  referent?: string;
  /** What was asked for and is not on the site, which stays the subject while the visitor presses. */
  absent?: string[];
  /** It was a yes-or-no question. */
  polar: boolean;
  stance: Stance;
  sources: string[];
  /** The question was about no entity, so a next message that only names one does not repeat the question for it. */
  subjectless?: boolean;
  /** The interface text that was shown, so that the next can differ. */
  notice?: string;
}

/** What the next plan knows of the conversation. Plain JSON; subjects are ids. */
export interface Memory {
  /** Oldest first. */
  turns: Turn[];
  /** What "it" or "they" means now. */
  active: string[];
  /** Entities that were active before, latest first. */
  previous: string[];
  /** The entities last compared, listed or offered as choices, in the order shown. */
  compared: string[];
  /** The language of the package that it belongs to, where that is not the one that the page chose. */
  language?: string;
}

export const EMPTY_MEMORY: Memory = { turns: [], active: [], previous: [], compared: [] };

/** Makes these entities the active ones. With none, the focus stays where it was. */
export function focus(memory: Memory, entities: string[]): Memory {
  if (entities.length === 0) return memory;
  const previous = unique([...memory.active, ...memory.previous]).filter((id) => !entities.includes(id));
  const compared = entities.length > 1 ? entities : memory.compared;
  return { ...memory, active: entities, previous: previous.slice(0, ENTITIES_KEPT), compared };
}

/** The conversation has moved on to something that is no subject, so "it" is none of them. */
export function dropFocus(memory: Memory): Memory {
  return { ...memory, active: [], previous: unique([...memory.active, ...memory.previous]).slice(0, ENTITIES_KEPT) };
}

export function addTurn(memory: Memory, turn: Turn): Memory {
  return { ...memory, turns: [...memory.turns, turn].slice(-TURNS_KEPT) };
}

/** Changes the latest turn, as when a model's reading has changed its answer. */
export function amendTurn(memory: Memory, change: Partial<Turn>): Memory {
  const last = memory.turns.at(-1);
  return last ? { ...memory, turns: memory.turns.with(-1, { ...last, ...change }) } : memory;
}

/** The latest turn that was neither small talk nor refused. */
export function lastAsked(memory: Memory): Turn | undefined {
  return memory.turns.findLast((turn) => turn.stance !== 'chat' && turn.stance !== 'refused');
}
