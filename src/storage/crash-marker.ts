import { withStorage } from './web-storage.ts';

const PREFIX = 'scout:loading:';
/** After this a model gets another chance, since what else the device was running plays a part. */
const REMEMBERED_MS = 30 * 24 * 3600 * 1000;

/** Plain HTTP has no locks. */
const locks = (): LockManager | undefined => navigator.locks;

/**
 * A tab that runs out of memory is killed with no event. So a note is left while a model loads, and taken away on any
 * orderly end. It is in `localStorage` because nothing asynchronous can be relied on while a page unloads.
 */
export class CrashMarker {
  private id?: string;
  private clear?: () => void;

  /** Marks the model that is loading, or none. */
  set(id: string | undefined): void {
    if (id === this.id) return;
    this.clear?.();
    this.id = id;
    this.clear = id && id !== 'hosted' ? mark(PREFIX + id) : undefined;
  }
}

function mark(key: string): () => void {
  const ended = new AbortController();
  const { signal } = ended;
  const erase = (): void => withStorage('localStorage', (storage) => storage.removeItem(key));
  // A phone discards hidden tabs whatever they are doing, which is no fault of the model's.
  const write = (): void =>
    document.hidden ? erase() : withStorage('localStorage', (storage) => storage.setItem(key, String(Date.now())));
  write();
  document.addEventListener('visibilitychange', write, { signal });
  addEventListener('pagehide', erase, { signal });
  // The lock dies with the tab, which tells another tab's load from a crashed one.
  const untilEnded = new Promise((resolve) => signal.addEventListener('abort', resolve));
  locks()
    ?.request(key, { mode: 'shared' }, () => untilEnded)
    .catch(() => undefined);
  return () => {
    erase();
    ended.abort();
  };
}

/** The ids of the models that were loading when a tab died. */
export async function crashedModels(): Promise<string[]> {
  const snapshot = await locks()
    ?.query()
    .catch(() => undefined);
  const live = [...(snapshot?.held ?? []), ...(snapshot?.pending ?? [])].map(({ name }) => name);
  const notes = withStorage('localStorage', (storage) => Object.entries<string>(storage)) ?? [];
  return notes
    .filter(([key, at]) => key.startsWith(PREFIX) && !live.includes(key) && Date.now() - Number(at) < REMEMBERED_MS)
    .map(([key]) => key.slice(PREFIX.length));
}
