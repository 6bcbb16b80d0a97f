/** Returns undefined if storage is blocked or full. Where it is blocked, even reading `localStorage` throws. */
export function withStorage<T>(area: 'localStorage' | 'sessionStorage', work: (storage: Storage) => T): T | undefined {
  try {
    return work(window[area]);
  } catch {
    return undefined;
  }
}
