import { aborted } from '../../core/engine/abort/timeout.ts';
import { withStorage } from '../platform/web-storage.ts';

const PREFIX = 'scout:loading:';

/** Plain HTTP has no locks. */
const locks = (): LockManager | undefined => navigator.locks;

/**
 * Sets a marker while a model starts, and returns the function that removes it. A tab that runs out of memory is killed
 * with no event, so a leftover marker means a crash. It is in `localStorage` because asynchronous storage is unreliable
 * while a page unloads.
 */
export function markStart(model: string): () => void {
  const key = PREFIX + model;
  const ended = new AbortController();
  const { signal } = ended;
  const erase = (): void => withStorage('localStorage', (storage) => storage.removeItem(key));
  // No marker while hidden: a phone discards hidden tabs whatever they are doing, which is not the model's fault.
  const write = (): void =>
    document.hidden ? erase() : withStorage('localStorage', (storage) => storage.setItem(key, String(Date.now())));
  write();
  document.addEventListener('visibilitychange', write, { signal });
  addEventListener('pagehide', erase, { signal });
  // The lock is released when the tab dies. A marker whose lock is still held means another tab is starting the model.
  const untilEnded = aborted(signal);
  locks()
    ?.request(key, { mode: 'shared' }, () => untilEnded)
    .catch(() => undefined);
  return () => {
    erase();
    ended.abort();
  };
}

/** Returns the models that were starting when a tab died, and removes their markers. */
export async function takeCrashes(): Promise<string[]> {
  const snapshot = await locks()
    ?.query()
    .catch(() => undefined);
  const live = [...(snapshot?.held ?? []), ...(snapshot?.pending ?? [])].map(({ name }) => name);
  const keys = withStorage('localStorage', Object.keys)?.filter((key) => key.startsWith(PREFIX) && !live.includes(key));
  for (const key of keys ?? []) withStorage('localStorage', (storage) => storage.removeItem(key));
  return keys?.map((key) => key.slice(PREFIX.length)) ?? [];
}
