import type { ReadingResult } from '../../core/engine/compose/reading-test.ts';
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
  /** In order of preference. */
  languages: string[];
  /** Overrides the package's model choices. */
  models?: ModelChoices;
}

/** A model's id is its name, or `hosted` for whatever is at the endpoint. */
export function idOf({ name, model }: { name: string; model: string }): string {
  return name === 'hosted' ? name : model;
}

export interface OpenedPackage {
  /** Its file's name, which changes with its contents. */
  bundle: string;
  settings: Settings;
  /** In the package's language. */
  greeting: string;
  manifest: SiteManifest;
}

/** A model that this device may load. */
export interface ListedModel extends Proposal {
  id: string;
  /** Its files are on the device. */
  cached: boolean;
  /** The owner has set it to load without asking the visitor. */
  autoload?: boolean;
  /** It is offered only once the model with this id has run out of memory or been too slow. */
  standsInFor?: string;
}

export interface ActiveRuntime {
  name: RuntimeName;
  model: string;
  /** A GPU model's result. Any other model on the device takes no test, and only words what the plan has settled. */
  readingTest?: ReadingResult;
  /** A gateway's own time limit for an answer, in seconds. */
  deadline?: number;
}

export type ReportProgress = (loaded: number, cause?: FailureCause) => unknown;

/** A model can be loaded and have a `cause` too: it could not be stored, or it is a gateway that is down. */
export interface LoadOutcome {
  isLoaded: boolean;
  cause?: FailureCause;
  runtime?: ActiveRuntime;
}

/** What is accepted: the proposal shown, only the search models, any runtime that works, or a retry after failure. */
export type Consent = 'proposal' | 'search' | 'any' | 'retry';

/**
 * What the visitor is asked to accept. `encoder` stands for both search models. `bytes` covers every model in the
 * proposal, so a runtime's includes the search models that are still needed.
 */
export interface Proposal {
  part: RuntimeName | 'encoder';
  model: string;
  bytes: number;
}

export interface ModelStatus {
  active?: ActiveRuntime;
  proposal?: Proposal;
  /** The size of the search models that the visitor has yet to agree to. */
  searchBytes?: number;
  /** The encoder has loaded. */
  isSearchReady?: boolean;
  /** The id of the model that is being downloaded or started. */
  loading?: string;
  /** A total of 0 means that nothing has to be downloaded. */
  progress?: { loaded: number; total: number };
  /** The download is unfinished, and accepting the proposal resumes it. */
  halted?: 'paused' | 'interrupted';
  /** Why the download was interrupted, or `full` if it goes on without being stored. */
  cause?: FailureCause;
  /** The models that have failed, and why. */
  failures?: { model: string; cause: FailureCause }[];
  /** Every runtime has failed. */
  failed?: boolean;
  /** The ids with consent in effect: downloads in progress, and `hosted` if the gateway is allowed. */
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
  /** The runtime that was loaded when the question was asked. */
  runtime?: ActiveRuntime;
}
