import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Reply } from '../compose/reply.ts';
import type { Contract } from '../contract/contract.ts';
import type { Statement } from '../contract/statement.ts';
import type { Answer, Trace } from '../types/answer.ts';
import type { PlanOutline, AnswerResponse } from './protocol.ts';

export interface RemoteJob extends Pick<PlanOutline, 'question' | 'about' | 'memory'> {
  contract: Contract;
  /** The contract's statements that are worth a short answer. */
  statements: Statement[];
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

/** Puts a gateway's words in the reply and its outcome in the trace, and returns what else it changes in the answer. */
export async function askRemote(
  remote: HostedGenerator,
  job: RemoteJob,
  reply: Reply,
  trace: Trace,
): Promise<Partial<Answer>> {
  const startedAt = performance.now();
  const { wordings = [], whole, attempts = 0, model = remote.model, ended, error } = await remote.word(job);
  for (const wording of wordings) {
    // A short answer for a source that this device did not plan is dropped.
    const statement = job.statements.find(({ sources }) => sources[0]?.id === wording.source);
    if (statement) reply.fill(statement, wording);
  }
  Object.assign(trace, { model }, ended && { ended, error });
  trace.stages.push({ name: 'compose', ms: Math.round(performance.now() - startedAt) });
  return whole
    ? { ...whole, runtime: remote.name, table: undefined, choices: undefined, related: [], attempts }
    : { attempts };
}
