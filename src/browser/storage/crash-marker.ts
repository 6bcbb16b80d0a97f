import { withStorage } from '../platform/web-storage.ts';

const PREFIX = 'scout:loading:';

/** Plain HTTP has no locks. */
const locks = (): LockManager | undefined => navigator.locks;

/**
 * A tab that runs out of memory is killed with no event. So a note is left while a model starts, and taken away on any
 * orderly end. It is in `localStorage` because nothing asynchronous can be relied on while a page unloads. Returns the
 * function that takes it away.
 */
export function markStart(model: string): () => void {
  const key = PREFIX + model;
  const ended = new AbortController();
  const { signal } = ended;
  const erase = (): void => withStorage('localStorage', (storage) => storage.removeItem(key));
  // A phone discards hidden tabs whatever they are doing, which is no fault of the model's.
  const write = (): void =>
    document.hidden ? erase() : withStorage('localStorage', (storage) => storage.setItem(key, String(Date.now())));
  write();
  document.addEventListener('visibilitychange', write, { signal });
  addEventListener('pagehide', erase, { signal });
  // The lock dies with the tab, which tells another tab's start from a crashed one.
  const untilEnded = new Promise((resolve) => signal.addEventListener('abort', resolve));
  locks()
    ?.request(key, { mode: 'shared' }, () => untilEnded)
    .catch(() => undefined);
  return () => {
    erase();
    ended.abort();
  };
}

/** The models that were starting when a tab died. Their notes are taken away. */
export async function takeCrashes(): Promise<string[]> {
  const snapshot = await locks()
    ?.query()
    .catch(() => undefined);
  const live = [...(snapshot?.held ?? []), ...(snapshot?.pending ?? [])].map(({ name }) => name);
  const keys = withStorage('localStorage', Object.keys)?.filter((key) => key.startsWith(PREFIX) && !live.includes(key));
  for (const key of keys ?? []) withStorage('localStorage', (storage) => storage.removeItem(key));
  return keys?.map((key) => key.slice(PREFIX.length)) ?? [];
}
