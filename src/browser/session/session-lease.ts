import type { SiteLocation } from '../worker/messages.ts';
import { Session } from './session.ts';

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
