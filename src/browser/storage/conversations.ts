import type { Memory } from '../../core/engine/remember/memory.ts';
import type { Answer } from '../../core/engine/types/answer.ts';
import { resultOf, withStore } from './database.ts';
import { hasFields, isAnswer, isMemory, optional, shape, text, type Fields } from './shapes.ts';

const FORMAT = 1;
const MAX_TURNS = 100;

export interface StoredTurn {
  id: string;
  /** When the question was asked. Orders the turns of several tabs. */
  at: number;
  question: string;
  about?: string;
  answer: Answer;
  /** The bundle that was in use when it was asked. */
  bundle?: string;
  /** What a search of the web found, where the answer was `unknown`. */
  web?: Answer;
  vote?: 'up' | 'down';
}

export interface Conversation {
  turns: StoredTurn[];
  memory?: Memory;
}

/** Tabs store and exchange changes, never whole conversations, so that none overwrites what another has added. */
export type Change = { type: 'turn'; turn: StoredTurn; memory?: Memory } | { type: 'reset' };

const isTurn = shape({
  id: text,
  at: Number.isFinite,
  question: text,
  answer: isAnswer,
  web: optional(isAnswer),
}) as (value: unknown) => value is StoredTurn;

/** Any script on the site can write to its storage, so only what the panel and the engine can use is taken. */
function parseConversation(stored: unknown): Conversation {
  const { turns, memory }: Fields = hasFields(stored) ? stored : {};
  return {
    turns: Array.isArray(turns) ? turns.filter(isTurn) : [],
    memory: isMemory(memory) ? memory : undefined,
  };
}

/** A turn replaces the one with its id. */
function apply({ turns, memory }: Conversation, change: Change): Conversation {
  if (change.type === 'reset') return { turns: [] };
  const all = [...turns.filter(({ id }) => id !== change.turn.id), change.turn];
  return { turns: all.sort((a, b) => a.at - b.at).slice(-MAX_TURNS), memory: change.memory ?? memory };
}

/** A conversation that is stored in IndexedDB and synchronised with the site's other tabs. */
export class ConversationStore {
  current: Conversation = { turns: [] };
  readonly loaded: Promise<void>;
  private readonly channel: BroadcastChannel;
  private closed = false;

  constructor(
    readonly key: string,
    private readonly onChange: (change: Change, elsewhere: boolean) => void,
  ) {
    this.loaded = withStore('readonly', async (store) => {
      this.current = parseConversation(await resultOf(store.get(key)));
    });
    this.channel = new BroadcastChannel(`scout:${key}`);
    this.channel.onmessage = ({ data }: MessageEvent<Change>) => void this.loaded.then(() => this.show(data, true));
  }

  async change(change: Change): Promise<void> {
    this.show(change, false);
    if (!this.closed) this.channel.postMessage(change);
    await withStore('readwrite', async (store) => {
      if (change.type === 'reset') return store.delete(this.key);
      const stored = parseConversation(await resultOf(store.get(this.key)));
      return store.put({ format: FORMAT, ...apply(stored, change) }, this.key);
    });
  }

  close(): void {
    this.closed = true;
    this.channel.close();
  }

  private show(change: Change, elsewhere: boolean): void {
    this.current = apply(this.current, change);
    this.onChange(change, elsewhere);
  }
}

export interface ConversationSummary {
  key: string;
  turns: number;
}

/** Every conversation on this origin, including those left behind by a package that was renamed or moved. */
export async function storedConversations(): Promise<ConversationSummary[]> {
  const listed = await withStore('readonly', async (store) => {
    const [keys, records] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    return keys.map((key, at) => ({ key: key as string, turns: parseConversation(records[at]).turns.length }));
  });
  return listed ?? [];
}

export async function eraseConversation(key: string): Promise<void> {
  const store = new ConversationStore(key, () => undefined);
  await store.change({ type: 'reset' });
  store.close();
}
