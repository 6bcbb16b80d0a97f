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
