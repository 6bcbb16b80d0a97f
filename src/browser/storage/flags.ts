import { withStorage } from '../platform/web-storage.ts';

/** A `sessionStorage` key, set when the visitor says "Not now" to a model. */
export const DECLINED = 'scout:declined';

const keyOf = (endpoint: string): string => `scout:endpoint:${endpoint}`;

/** Whether the visitor has let their questions go to this gateway. That lasts until they withdraw it. */
export function allowsEndpoint(endpoint: string | undefined): boolean {
  return !!endpoint && !!withStorage('localStorage', (storage) => storage.getItem(keyOf(endpoint)));
}

export function saveConsent(endpoint: string | undefined, isGiven: boolean): void {
  if (!endpoint) return;
  const key = keyOf(endpoint);
  withStorage('localStorage', (storage) => (isGiven ? storage.setItem(key, '1') : storage.removeItem(key)));
}

/** The marker's value when the start before this one left its marker too. */
const AGAIN = 'again';

/**
 * Sets a marker while a model starts, and returns the function that removes it. A tab that runs out of memory is killed
 * with no event, and leaves the marker. So does a browser that quits, so only two in a row count as a crash, and this
 * then returns nothing. It is in `localStorage` because asynchronous storage is unreliable while a page unloads.
 * Only one tab starts a model at a time, so a marker that is found is not another tab's.
 */
export function markStart(model: string): (() => void) | undefined {
  const key = `scout:loading:${model}`;
  const erase = (): void => withStorage('localStorage', (storage) => storage.removeItem(key));
  const left = withStorage('localStorage', (storage) => storage.getItem(key));
  if (left === AGAIN) return void erase();
  const ended = new AbortController();
  const { signal } = ended;
  // No marker while hidden: a phone discards hidden tabs whatever they are doing, which is not the model's fault.
  const write = (): void =>
    document.hidden ? erase() : withStorage('localStorage', (storage) => storage.setItem(key, left ? AGAIN : '1'));
  write();
  document.addEventListener('visibilitychange', write, { signal });
  addEventListener('pagehide', erase, { signal });
  return () => {
    erase();
    ended.abort();
  };
}
