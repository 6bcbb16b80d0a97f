import type { HostedGenerator } from '../../core/engine/hosted/remote.ts';
import type { Runtime, RuntimeName } from '../../core/engine/types/runtime.ts';
import type { ModelChoices } from '../../core/knowledge/settings.ts';
import type { LoadOptions } from '../downloads/load-options.ts';

/** What generates answers: a model on the device, or a gateway. */
export type AnswerGenerator = Runtime | HostedGenerator;

export interface ProbeOptions {
  models: ModelChoices;
  /** A gateway's URL, and the hash by which it knows this build of the package. */
  endpoint?: string;
  build?: string;
  /** The absolute URL of the site's `models/` folder. */
  modelsUrl: string;
  /** The names of the models in that folder. Any other comes from the hub. */
  selfHosted: string[];
}

/** A model that this device can load, with the details needed to ask for the visitor's consent. */
export interface ModelOffer<T> {
  /** `encoder` stands for either search model. */
  name: RuntimeName | 'encoder';
  model: string;
  /** The download, with the runtime's code; 0 for a hosted model. */
  bytes: number;
  /** It is offered only once the model of this name has run out of memory or been too slow. */
  standsInFor?: string;
  /** Whether the model's files are on the device already. */
  cached(): Promise<boolean>;
  /** Rejects with the signal's reason when it is aborted. `causeOf` explains any other failure. */
  load(options: LoadOptions): Promise<T>;
}
