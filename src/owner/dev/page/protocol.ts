export const DEV_PATHS = {
  events: 'dev-events',
  corrections: 'dev-corrections',
  sections: 'dev-sections',
  unanswered: 'dev-unanswered',
};

/** What `scout dev` tells its page, on connecting and after every change. */
export interface DevEvent {
  /** The page reloads when this is not the revision that it was served with. */
  revision: string;
  /** Why the package does not compile, or else the errors of `scout check` and an import's unresolved conflicts. */
  fault?: string;
}

/** Questions to mend that are on one topic, and how often they were asked. */
export interface QuestionGroup {
  name: string;
  count: number;
  questions: string[];
}

export interface Section {
  id: string;
  title: string;
}

/** The owner's correction of one answer. */
export interface Correction {
  /** The messages as typed, in order. For a follow-up, the earlier questions come first. */
  questions: string[];
  /** The question as it was searched for. */
  asked: string;
  about?: string;
  /** The id of the source that answers the question. Undefined if the question should be declined. */
  source?: string;
}
