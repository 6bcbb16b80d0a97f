export const DEV_EVENTS_PATH = 'dev-events';

/** What `scout dev` tells its page, on connecting and after every change. */
export interface DevEvent {
  /** The page reloads when this is not the revision that it was served with. */
  revision: string;
  fault?: string;
}
