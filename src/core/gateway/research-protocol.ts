export const MAX_RESEARCH_QUESTION = 300;
/** Carries a holder's pass where a cookie cannot, since `Authorization` has the visitor's token. */
export const PASS_HEADER = 'X-Scout-Pass';

export type Agent = 'planner' | 'searcher' | 'triage' | 'reader' | 'writer';

/** The part of `/status` that a page needs in order to offer research. */
export interface ResearchStatus {
  simulated: boolean;
  /** Questions are kept, redacted, to teach the student. */
  stores: boolean;
  /** There is an access code. */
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
  /** Outside calls: samples, audits and retries too. */
  calls: number;
  ms: number;
}

export interface Start {
  event: 'start';
  question: string;
  stores: boolean;
}

/** What a step was about, and what came of it. Of a model's words here, only `key_fact` has been verified. */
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
  /** The verifier's reasons against a draft, or against the reader's words. `key_fact` is then the result's own. */
  rejected?: string[];
}

export interface Step extends Costs {
  event: 'step';
  agent: Agent;
  servedBy: 'student' | 'teacher' | 'tool';
  model: string;
  /** The student's, if one was asked. */
  confidence: number | null;
  escalated: boolean;
  pinned: boolean;
  audited: boolean;
  /** Of a student that served. */
  certified?: boolean;
  /** It gave nothing usable, and the run went on without. */
  failed: boolean;
  detail: Detail;
}

export interface Citation {
  n: number;
  title: string;
  url: string;
  fact: string;
}

/** One with no citation is a notice. */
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
  /** `facts`: the writer's words did not pass, so the verified facts stand in their place. */
  outcome: 'written' | 'facts' | 'unanswered';
  searchFailed: boolean;
  /** `saved` is a fraction, and below 0 where the student cost more than it spared. */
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
