import type { Memory } from '../../core/engine/remember/memory.ts';
import type { Answer, Trace } from '../../core/engine/types/answer.ts';
import type { RuntimeName } from '../../core/engine/types/runtime.ts';
import type { ModelChoices, Settings } from '../../core/knowledge/settings.ts';
import type { SiteManifest } from '../../core/site/site-manifest.ts';
import type { FailureCause } from '../downloads/failure.ts';

/** Where the worker finds things. Both URLs are absolute, since a blob worker has no base to resolve against. */
export interface SiteLocation {
  knowledge: string;
  endpoint?: string;
  /** Most wanted first. */
  languages: string[];
  /** In place of the package's choices. */
  models?: ModelChoices;
}

/** A model's id is its name, or `hosted` for whatever is at the endpoint. */
export function idOf({ name, model }: { name: string; model: string }): string {
  return name === 'hosted' ? name : model;
}

export interface Opened {
  settings: Settings;
  manifest: SiteManifest;
}

/** A model that this device may load. */
export interface Listed extends Proposal {
  id: string;
  /** Its files are on the device. */
  cached: boolean;
  /** The owner has it load without asking. */
  autoload?: boolean;
}

export interface Active {
  name: RuntimeName;
  model: string;
  /** A gateway has one of its own, in seconds. */
  deadline?: number;
}

/** A model can be loaded and have a `cause` too: it could not be stored, or it is a gateway that is down. */
export interface Outcome {
  isLoaded: boolean;
  cause?: FailureCause;
  runtime?: Active;
}

/** To the proposal on show, to the search models alone, to whichever runtime works, or to those that have failed. */
export type Consent = 'proposal' | 'search' | 'any' | 'retry';

/** What the visitor is asked to agree to. `encoder` stands for both search models, which a runtime's size includes. */
export interface Proposal {
  part: RuntimeName | 'encoder';
  model: string;
  bytes: number;
}

export interface ModelStatus {
  active?: Active;
  proposal?: Proposal;
  /** The size of the search models that the visitor has yet to agree to. */
  searchBytes?: number;
  /** The encoder has loaded. */
  isSearchReady?: boolean;
  /** The id of the model that is being downloaded or started. */
  loading?: string;
  /** A total of 0 means that nothing has to be downloaded. */
  progress?: { loaded: number; total: number };
  /** The download has stopped short, and accepting the proposal resumes it. */
  halted?: 'paused' | 'interrupted';
  /** Why it was interrupted. */
  cause?: FailureCause;
  /** The models that have been passed over, and why. */
  failures?: { model: string; cause: FailureCause }[];
  /** Every runtime has failed. */
  failed?: boolean;
  /** The ids that have the visitor's consent and still need it. */
  agreed: string[];
}

export interface Question {
  text: string;
  memory?: Memory;
  about?: string;
}

export interface Reply {
  /** Holds no drafts. */
  answer: Answer;
  memory?: Memory;
  /** The trace with its drafts, under `scout dev` only. */
  ownerTrace?: Trace;
  /** What was there to word it. */
  runtime?: Active;
}
