import type { Memory } from '../../core/engine/remember/memory.ts';
import type { Answer } from '../../core/engine/types/answer.ts';
import { resultOf, withStore } from './database.ts';
import { FORMAT, migrate } from './migrations.ts';
import { hasFields, isAnswer, isMemory, optional, shape, text, type Fields } from './shapes.ts';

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

/** Extracts the turns and memory that this version can use from a stored record of any format. */
function parseConversation(stored: unknown): Conversation {
  const { turns, memory }: Fields = hasFields(stored) ? migrate(stored) : {};
  return {
    turns: Array.isArray(turns) ? turns.filter(isTurn).slice(-MAX_TURNS) : [],
    memory: isMemory(memory) ? memory : undefined,
  };
}

/** Validates a change broadcast by another tab, which may run another version. */
function parseChange(message: unknown): Change | undefined {
  const { type, turn, memory }: Fields = hasFields(message) ? message : {};
  if (type === 'reset') return { type };
  return type === 'turn' && isTurn(turn) ? { type, turn, memory: isMemory(memory) ? memory : undefined } : undefined;
}

/** Replaces the turn with the same id, or else inserts by time. Other turns, even unreadable ones, keep their order. */
function withTurn<Other>(turns: Other[], turn: StoredTurn): (Other | StoredTurn)[] {
  const all: (Other | StoredTurn)[] = turns;
  const same = all.findIndex((each) => hasFields(each) && each.id === turn.id);
  if (same >= 0) return all.with(same, turn);
  const later = all.findIndex((each) => isTurn(each) && each.at > turn.at);
  return all.toSpliced(later < 0 ? all.length : later, 0, turn);
}

function apply({ turns, memory }: Conversation, change: Change): Conversation {
  if (change.type === 'reset') return { turns: [] };
  return { turns: withTurn(turns, change.turn).slice(-MAX_TURNS), memory: change.memory ?? memory };
}

/** The stored record with the turn added. Undefined if another version's record has no list of turns to add to. */
function withAddedTurn(stored: unknown = { format: FORMAT }, change: Change & { type: 'turn' }): Fields | undefined {
  if (!hasFields(stored)) return undefined;
  const record = migrate(stored);
  if (record.format === FORMAT) return { ...record, ...apply(parseConversation(record), change) };
  // Another version wrote this record, so drop nothing from it, not even turns beyond `MAX_TURNS`.
  const { turns = [], memory } = record;
  if (!Array.isArray(turns)) return undefined;
  const remembers = change.memory && (memory === undefined || isMemory(memory));
  return {
    ...record,
    turns: withTurn(turns, change.turn),
    ...(remembers && { memory: { ...memory, ...change.memory } }),
  };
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
    this.channel.onmessage = ({ data }) => {
      const change = parseChange(data);
      if (change) void this.loaded.then(() => this.show(change, true));
    };
  }

  async change(change: Change): Promise<void> {
    this.show(change, false);
    if (!this.closed) this.channel.postMessage(change);
    await withStore('readwrite', async (store) => {
      // A reset erases the record whatever its format.
      if (change.type === 'reset') return store.delete(this.key);
      const record = withAddedTurn(await resultOf<unknown>(store.get(this.key)), change);
      return record && store.put(record, this.key);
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
