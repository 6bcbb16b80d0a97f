export const DEV_PATHS = { events: 'dev-events', corrections: 'dev-corrections', sections: 'dev-sections' };

/** What `scout dev` tells its page, on connecting and after every change. */
export interface DevEvent {
  /** The page reloads when this is not the revision that it was served with. */
  revision: string;
  /** Why the package cannot be read, or else the errors of `scout check` and what an import has left unsettled. */
  fault?: string;
}

export interface Section {
  id: string;
  title: string;
}

/** What the owner says of one answer. */
export interface Correction {
  /** The messages that ask it: the question, after the one that it follows on from. */
  questions: string[];
  /** The question as it was searched for. */
  asked: string;
  about?: string;
  /** The source that answers it. With none, it is to be declined. */
  source?: string;
}
