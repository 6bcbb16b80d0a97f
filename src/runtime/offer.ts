import type { RuntimeName } from '../engine/runtime.ts';
import type { ModelChoices } from '../knowledge/settings.ts';

export interface ProbeOptions {
  models: ModelChoices;
  /** The base URL of an OpenAI-compatible server. */
  endpoint?: string;
  /** The absolute URL of the site's `models/` folder. */
  modelsUrl: string;
  /** The names of the models in that folder. Any other comes from the hub. */
  selfHosted: string[];
}

export interface LoadOptions {
  signal: AbortSignal;
  /** Counts up to the offer's `bytes`, which it reaches when only starting is left. A loader says so with Infinity. */
  onProgress: (loadedBytes: number) => void;
}

/** Something that this device can load, described well enough to ask the visitor's consent. */
export interface Offer<T> {
  name: RuntimeName | 'encoder';
  model: string;
  /** The download, with the runtime's code; 0 for a hosted model. */
  bytes: number;
  /** Whether the model's files are on the device already. */
  cached(): Promise<boolean>;
  /** Rejects with the signal's reason when it is aborted. */
  load(options: LoadOptions): Promise<T>;
}
