import type { Trace } from '../answer.ts';
import type { Contract } from '../contract/contract.ts';
import type { Outline, Worded } from './protocol.ts';

export interface RemoteJob extends Pick<Outline, 'question' | 'about' | 'memory'> {
  contract: Contract;
  signal?: AbortSignal;
  /** Called before anything is sent, so that the quote can be shown meanwhile. */
  onStart: () => void;
}

/** A gateway, which climbs the ladder itself and so is given no prompt. */
export interface Remote {
  readonly name: 'hosted';
  readonly model: string;
  /** Seconds for an answer. It is the gateway's own, not the package's. */
  readonly deadline: number;
  /** Never rejects: `ended` says what went wrong. */
  word(job: RemoteJob): Promise<Worded & Pick<Trace, 'ended' | 'error'>>;
  dispose(): Promise<void>;
}
