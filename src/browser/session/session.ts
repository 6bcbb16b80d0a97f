import type { Answer } from '../../core/engine/types/answer.ts';
import type { Settings } from '../../core/knowledge/settings.ts';
import type { Usage } from '../../core/runtime/usage.ts';
import { ConversationStore, type StoredTurn } from '../storage/conversations.ts';
import type { Vote } from '../ui/events.ts';
import type { Consent, ModelStatus, Reply, SiteLocation } from '../worker/messages.ts';
import { Supervisor } from './supervisor.ts';

export interface Turn extends Omit<StoredTurn, 'answer'> {
  /** While `pending`, the answer so far. */
  answer?: Answer;
  /** Absent once the question has been answered. */
  state?: 'pending' | 'failed';
}

/** One visitor's conversation with one knowledge package. Fires `change` whenever its state changes. */
export class Session extends EventTarget {
  /** The package or the worker could not be loaded. */
  broken = false;
  /** The ids of the turns whose answers quote what the site no longer says. */
  readonly outdated = new Set<string>();
  supervisor?: Supervisor;
  store?: ConversationStore;
  private isOpen = false;
  private started: Promise<{ supervisor: Supervisor; store: ConversationStore }>;
  private unfinished: Turn[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  /** For each turn, the bundle that it was last held against. */
  private readonly checked = new Map<string, string>();
  /** One for each question since the last stop. */
  private readonly stops: (() => void)[] = [];

  constructor(readonly place: SiteLocation) {
    super();
    this.started = this.start();
  }

  get settings(): Settings | undefined {
    return this.isOpen ? this.supervisor?.opened?.settings : undefined;
  }

  get models(): ModelStatus | undefined {
    return this.supervisor?.models.status;
  }

  get turns(): Turn[] {
    const stored = this.store?.current.turns.filter(({ id }) => !this.unfinished.some((turn) => turn.id === id));
    return [...(stored ?? []), ...this.unfinished].sort((a, b) => a.at - b.at);
  }

  get busy(): boolean {
    return this.unfinished.some((turn) => turn.state === 'pending');
  }

  /** Starts again, if the last start failed. */
  retry(): void {
    if (!this.broken) return this.supervisor?.restartIfFailed();
    this.dispose();
    this.broken = false;
    this.started = this.start();
    this.changed();
  }

  ask(question: string, about?: string): Promise<Reply> {
    this.retry();
    // `randomUUID` is missing on plain HTTP. A clock that is set back must not reorder the conversation.
    const id = Math.random().toString(36);
    const at = Math.max(Date.now(), (this.turns.at(-1)?.at ?? 0) + 1);
    const turn: Turn = { id, at, question, about, state: 'pending' };
    this.unfinished.push(turn);
    this.changed();
    const stopped = new Promise<void>((stop) => this.stops.push(stop));
    const reply = this.queue.then(() => this.answer(turn, stopped));
    this.queue = reply.catch(() => undefined);
    return reply;
  }

  stop(): void {
    for (const stop of this.stops.splice(0)) stop();
  }

  vote(turn: StoredTurn, vote: Vote | undefined): void {
    void this.store?.change({ type: 'turn', turn: { ...turn, vote } });
  }

  /** Stores a web answer beside its turn. It never enters the memory that the next question is planned with. */
  addWebAnswer(id: string, web: Answer): void {
    const turn = this.store?.current.turns.find((each) => each.id === id);
    if (turn) void this.store?.change({ type: 'turn', turn: { ...turn, web } });
  }

  async accept(consent: Consent): Promise<ModelStatus> {
    this.retry();
    return (await this.started).supervisor.models.accept(consent);
  }

  async usage(): Promise<Usage | undefined> {
    return (await this.started).supervisor.usage();
  }

  async reset(): Promise<void> {
    this.dropUnfinished();
    const { store } = await this.started;
    await store.change({ type: 'reset' });
  }

  dispose(): void {
    this.supervisor?.dispose();
    this.store?.close();
  }

  private start(): Session['started'] {
    const open = async (): Session['started'] => {
      const supervisor = (this.supervisor = new Supervisor(this.place, () => this.changed()));
      const settings = await supervisor.settings;
      // One URL can serve different packages in turn, as `scout dev` does.
      const key = [new URL('.', this.place.knowledge).href, settings.name, settings.language].join(' ');
      const store = (this.store = new ConversationStore(key, (change, elsewhere) => {
        if (change.type === 'reset' && elsewhere) this.dropUnfinished();
        this.changed();
      }));
      await store.loaded;
      this.isOpen = true;
      return { supervisor, store };
    };
    const started = open();
    void started
      .catch((error: unknown) => {
        console.warn('Scout:', error);
        this.broken = true;
      })
      .then(() => this.changed());
    return started;
  }

  private async answer(turn: Turn, stopped: Promise<void>): Promise<Reply> {
    const { id, at, question, about } = turn;
    try {
      const { supervisor, store } = await this.started;
      const { bundle } = supervisor.opened ?? {};
      const save = async ({ answer, memory }: Reply): Promise<void> => {
        const erased = !this.unfinished.includes(turn);
        if (!erased) await store.change({ type: 'turn', turn: { id, at, question, about, answer, bundle }, memory });
      };
      const onUpdate = (answer: Answer): void => {
        turn.answer = answer;
        // Save each update, since the visitor may follow a source's link before generation ends.
        void save({ answer });
      };
      const reply = await supervisor.answerInTime(
        { text: question, memory: store.current.memory, about },
        onUpdate,
        stopped,
      );
      turn.state = undefined;
      const saved = save(reply);
      this.unfinished = this.unfinished.filter((each) => each !== turn);
      await saved;
      return reply;
    } catch (error) {
      turn.state = 'failed';
      throw error;
    } finally {
      this.changed();
    }
  }

  private dropUnfinished(): void {
    this.stop();
    this.unfinished = [];
  }

  /** Holds each answer from another build against the one in use. Offline it may fail, and is then left unmarked. */
  private markOutdated(): void {
    const { supervisor, store, checked, outdated } = this;
    const current = supervisor?.opened?.bundle;
    for (const { id, answer, bundle } of (current && store?.current.turns) || []) {
      if (!current || (checked.get(id) ?? bundle) === current) continue;
      checked.set(id, current);
      const mark = (isOutdated: boolean): void => {
        if (isOutdated ? outdated.add(id) : outdated.delete(id)) this.changed();
      };
      supervisor
        .isOutdated([...answer.sources, ...(answer.related ?? [])], answer.language)
        .then(mark, () => undefined);
    }
  }

  private changed(): void {
    this.markOutdated();
    this.dispatchEvent(new Event('change'));
  }
}

/** How long a session outlives its last element. A framework that replaces the element must not unload the model. */
const LINGER_MS = 10_000;

const sessions = new Map<string, { session: Session; users: number; timer?: ReturnType<typeof setTimeout> }>();

export interface Lease {
  key: string;
  session: Session;
  release(): void;
}

/** Returns the page's session for this site location, shared by reference count between the elements that use it. */
export function leaseSession(site: SiteLocation, onChange: () => void): Lease {
  const key = JSON.stringify(site);
  const entry = sessions.get(key) ?? { session: new Session(site), users: 0 };
  const { session } = entry;
  sessions.set(key, entry);
  entry.users++;
  clearTimeout(entry.timer);
  session.addEventListener('change', onChange);

  const end = (): void => {
    if (session.busy) return void (entry.timer = setTimeout(end, LINGER_MS));
    session.dispose();
    sessions.delete(key);
  };
  const release = (): void => {
    session.removeEventListener('change', onChange);
    if (--entry.users === 0) entry.timer = setTimeout(end, LINGER_MS);
  };
  return { key, session, release };
}
