/** Where storage is blocked or full, even reading `localStorage` throws. What it would hold then lasts for the page. */
export function withStorage<T>(area: 'localStorage' | 'sessionStorage', work: (storage: Storage) => T): T | undefined {
  try {
    return work(window[area]);
  } catch {
    return undefined;
  }
}
