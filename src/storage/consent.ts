import { withStorage } from './web-storage.ts';

const DOWNLOADS = 'scout:downloads';
const endpointKey = (endpoint: string): string => `scout:endpoint:${endpoint}`;

/** The ids of the models that the visitor has agreed to. */
export function loadConsent(endpoint: string | undefined): string[] {
  const downloads = withStorage('sessionStorage', (storage) => storage.getItem(DOWNLOADS))?.split('\n') ?? [];
  const hosted = endpoint && withStorage('localStorage', (storage) => storage.getItem(endpointKey(endpoint)));
  return [...downloads.filter(Boolean), ...(hosted ? ['hosted'] : [])];
}

/** Consent to a download follows the tab from page to page. Consent to an endpoint lasts until it is withdrawn. */
export function saveConsent(endpoint: string | undefined, agreed: string[]): void {
  withStorage('sessionStorage', (storage) =>
    storage.setItem(DOWNLOADS, agreed.filter((id) => id !== 'hosted').join('\n')),
  );
  if (!endpoint) return;
  const key = endpointKey(endpoint);
  withStorage('localStorage', (storage) =>
    agreed.includes('hosted') ? storage.setItem(key, '1') : storage.removeItem(key),
  );
}
