export const MAX_RESEARCH_QUESTION = 300;
/** Carries the pass issued for an access code, where a cookie cannot. `Authorization` holds the visitor's token. */
export const PASS_HEADER = 'X-Scout-Pass';

export type Agent = 'planner' | 'searcher' | 'triage' | 'reader' | 'writer';

/** The part of `/status` that a page needs in order to offer research. */
export interface ResearchStatus {
  simulated: boolean;
  /** Questions are stored, redacted, to train the student model. */
  stores: boolean;
  /** The gateway has an access code. */
  access: boolean;
}

/** The reply to `POST /v1/research/access`. With no `pass`, it is in a cookie. */
export interface Access {
  pass?: string;
  /** In seconds from now. */
  expires: number;
}

/** In micro-dollars, at paid prices. */
export interface Costs {
  cost: number;
  /** What it would have cost with no student. */
  allTeacherCost: number;
  /** Calls to external services, including samples, audits and retries. */
  calls: number;
  ms: number;
}

export interface Start {
  event: 'start';
  question: string;
  stores: boolean;
}

/** A step's input and result. Of the model-written text here, only `key_fact` has been verified. */
export interface Detail {
  queries?: string[];
  query?: string;
  results?: number;
  title?: string;
  url?: string;
  relevant?: boolean;
  source_type?: string;
  reason?: string;
  answers_question?: boolean;
  fact_type?: string;
  key_fact?: string;
  /** Why the verifier rejected a draft or the reader's fact. `key_fact` is then quoted from the search result. */
  rejected?: string[];
}

export interface Step extends Costs {
  event: 'step';
  agent: Agent;
  servedBy: 'student' | 'teacher' | 'tool';
  model: string;
  /** The student's confidence, if a student was asked. */
  confidence: number | null;
  escalated: boolean;
  pinned: boolean;
  audited: boolean;
  /** Whether the student is certified. Set only if a student served the step. */
  certified?: boolean;
  /** The step gave nothing usable, and the run continued without it. */
  failed: boolean;
  detail: Detail;
}

export interface Citation {
  n: number;
  title: string;
  url: string;
  fact: string;
}

/** A sentence with no citation is a notice. */
export interface Sentence {
  text: string;
  cites: number[];
}

export interface Done {
  event: 'done';
  kind: 'web';
  /** The sentences as plain text, with their `[n]`. */
  answer: string;
  sentences: Sentence[];
  citations: Citation[];
  /** `facts`: the writer's draft failed verification, so the verified facts are shown instead. */
  outcome: 'written' | 'facts' | 'unanswered';
  searchFailed: boolean;
  /** `saved` is a fraction of the all-teacher cost. It is negative where the student cost more than it saved. */
  totals: Costs & { saved: number };
}

export interface Failure {
  event: 'error';
  code: string;
  message: string;
  /** In seconds. */
  retryAfter?: number;
}

export type ResearchEvent = (Start | Step | Done | Failure) & { simulated: boolean };
