import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import type { Answer } from '../engine/answer.ts';
import type { Memory } from '../engine/remember/memory.ts';

const FORMAT = 1;
const MAX_TURNS = 100;
/** `indexedDB.open` can wait for ever, behind another tab or a browser bug. */
const OPEN_TIMEOUT_MS = 3000;

export interface StoredTurn {
  id: string;
  /** When it was asked, which orders the turns of several tabs. */
  at: number;
  question: string;
  about?: string;
  answer: Answer;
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

interface Schema extends DBSchema {
  conversations: { key: string; value: Conversation & { format: number } };
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

function connect(): Promise<IDBPDatabase<Schema>> {
  connection ??= new Promise((resolve, reject) => {
    setTimeout(reject, OPEN_TIMEOUT_MS);
    openDB<Schema>('scout', 1, {
      upgrade: (database) => void database.createObjectStore('conversations'),
      // Lets a newer version in another tab upgrade the database.
      blocking: () => void connection?.then((database) => database.close()),
    }).then((database) => {
      resolve(database);
      // It may have come after the timeout, and can still keep the turns that follow.
      connection = Promise.resolve(database);
    }, reject);
  });
  return connection;
}

/** Storage is a convenience: where it is blocked or full, the conversation lasts as long as the page. */
function attempt<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T | undefined> {
  return connect()
    .then(work)
    .catch(() => undefined);
}

function readable(stored: Schema['conversations']['value'] | undefined): Conversation {
  return stored?.format === FORMAT ? stored : { turns: [] };
}

function apply({ turns, memory }: Conversation, change: Change): Conversation {
  if (change.type === 'reset') return { turns: [] };
  const others = turns.filter(({ id }) => id !== change.turn.id);
  return {
    turns: [...others, change.turn].sort((a, b) => a.at - b.at).slice(-MAX_TURNS),
    memory: change.memory ?? memory,
  };
}

/** A conversation that is kept in IndexedDB, and in step with this site's other tabs. */
export class ConversationStore {
  current: Conversation = { turns: [] };
  readonly loaded: Promise<void>;
  private readonly channel: BroadcastChannel;
  private closed = false;

  constructor(
    private readonly key: string,
    private readonly onChange: (change: Change, elsewhere: boolean) => void,
  ) {
    this.loaded = attempt((database) => database.get('conversations', key)).then((stored) => {
      this.current = readable(stored);
    });
    this.channel = new BroadcastChannel(`scout:${key}`);
    this.channel.onmessage = ({ data }: MessageEvent<Change>) => void this.loaded.then(() => this.show(data, true));
  }

  async change(change: Change): Promise<void> {
    this.show(change, false);
    if (!this.closed) this.channel.postMessage(change);
    await attempt((database) => {
      const { store, done } = database.transaction('conversations', 'readwrite');
      const write = async (): Promise<unknown> =>
        change.type === 'reset'
          ? store.delete(this.key)
          : store.put({ ...apply(readable(await store.get(this.key)), change), format: FORMAT }, this.key);
      return Promise.all([write(), done]);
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
