import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Task } from '../compose/tasks.ts';
import type { Contract } from '../contract/contract.ts';
import { MAX_QUESTION } from '../guard/guard.ts';
import type { Trace } from '../types/answer.ts';
import { seemsForeign } from './known-words.ts';
import type { PlanOutline, AnswerResponse } from './protocol.ts';

export interface RemoteJob extends Pick<PlanOutline, 'question' | 'about' | 'memory'> {
  contract: Contract;
  /** Absent if a model could add nothing to the plan. */
  task?: Task;
  knowledge: Knowledge;
  signal?: AbortSignal;
}

export type RemoteResult = Partial<AnswerResponse> & Pick<Trace, 'ended' | 'error'>;

/** A gateway. It builds prompts and runs the ladder itself, so it is sent a plan rather than a prompt. */
export interface HostedGenerator {
  readonly name: 'hosted';
  readonly model: string;
  /** Seconds for an answer. It is the gateway's own, not the package's. */
  readonly deadline: number;
  /** Rejects if the gateway is down. `word` may be called all the same. */
  connect(signal: AbortSignal): Promise<void>;
  /** Never rejects: `ended` says what went wrong. */
  word(job: RemoteJob): Promise<RemoteResult>;
  dispose(): Promise<void>;
}

/** Whether the plan has nothing to offer, so that a gateway in whole-site mode should read every source. */
export function needsWholeSite({ stance, question }: Contract, knowledge: Knowledge): boolean {
  if (stance === 'refused' || stance === 'chat' || question.length > MAX_QUESTION) return false;
  return stance === 'unknown' || seemsForeign(question, knowledge);
}
