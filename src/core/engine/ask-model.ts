import type { Knowledge } from '../knowledge/knowledge.ts';
import { withTimeout } from './abort/timeout.ts';
import type { Composition } from './compose/ladder.ts';
import { READING, takesBoundary, taskFor, WIDE_READING, type Task } from './compose/tasks.ts';
import { MAX_RELATED, type Contract, type Statement } from './contract/contract.ts';
import { needsWholeSite, type HostedGenerator } from './hosted/remote.ts';
import type { Memory } from './remember/memory.ts';
import type { Answer, Trace } from './types/answer.ts';
import type { Reranker, Runtime } from './types/runtime.ts';

/** A planned question, on its way to a model or a gateway. */
export interface ModelJob {
  question: string;
  memory?: Memory;
  about?: string;
  signal?: AbortSignal;
  /** On the clock of `performance.now()`. */
  deadline: number;
  contract: Contract;
  knowledge: Knowledge;
  runtime: Runtime | HostedGenerator;
  reranker?: Reranker;
  hasSemantics: boolean;
  /** Is given the drafts, the model's name, and what cut it short. */
  trace: Trace;
  /** Makes the answer from the contract as the model's reading has left it. */
  apply(read: Contract, composition: Composition): void;
  /** Shows the answer as it stands. */
  update(): void;
}

/** The prompts and the verifier, which a visitor who uses a gateway need not fetch. */
export const loadComposer = (): Promise<typeof import('./compose/ladder.ts')> => import('./compose/ladder.ts');

/** Resolves to the fields that a gateway replaces in the answer, or to undefined if the model had nothing to do. */
export async function askModel(job: ModelJob): Promise<Partial<Answer> | undefined> {
  const { question, memory, about, signal, contract, knowledge, runtime, trace } = job;
  const apply = (composition: Composition): void =>
    job.apply(afterReading(contract, composition, knowledge), composition);
  const isRemote = 'word' in runtime;
  const budget = isRemote && !job.hasSemantics ? WIDE_READING : READING;
  const task = taskFor(contract, knowledge, isRemote || runtime.reads ? budget : undefined);
  if (isRemote) {
    if (task ?? needsWholeSite(contract, knowledge)) job.update();
    const sent = { question, memory, about, contract, task, knowledge, signal };
    const { whole, attempts = 0, model = runtime.model, ended, error, ...reply } = await runtime.word(sent);
    apply({ ...reply, short: reply.wordings?.[0] });
    Object.assign(trace, { model }, ended && { ended, error });
    const replaced = whole && { ...whole, runtime: runtime.name, table: undefined, choices: undefined, related: [] };
    return { ...replaced, attempts };
  }
  if (!(task ?? takesBoundary(contract, knowledge))) return undefined;
  job.update();
  const show = (composition: Composition): void => {
    apply(composition);
    job.update();
  };
  Object.assign(trace, await climb(job, runtime, task, show));
  return {};
}

/** Runs the ladder until the deadline, and says what cut it short, if anything did. */
async function climb(
  { contract, knowledge, reranker, deadline, trace: { drafts }, signal: stop = new AbortController().signal }: ModelJob,
  runtime: Runtime,
  task: Task | undefined,
  show: (composition: Composition) => void,
): Promise<Pick<Trace, 'ended' | 'error'>> {
  try {
    const isLate = await withTimeout(stop, deadline - performance.now(), async (signal) => {
      const { compose } = await loadComposer();
      await compose(contract, task, show, { runtime, deadline, drafts, knowledge, reranker, signal });
      // No call is made if the model is too slow to finish one.
      return signal.aborted || (!!task && drafts.length === 0);
    });
    return isLate ? { ended: stop.aborted ? 'stopped' : 'deadline' } : {};
  } catch (error) {
    return { ended: 'error', error: error instanceof Error ? error.message : String(error) };
  }
}

/** The contract as it stands once a model has read its sections: with those that support its answer, or with none. */
export function afterReading(
  contract: Contract,
  { short, isUnanswered }: Composition,
  { language }: Knowledge,
): Contract {
  const { sections = [], statements, related = [], boundary } = contract;
  const ids = [...(short?.parts.flatMap(({ sources }) => sources) ?? []), ...Object.keys(short?.marked ?? {})];
  const isSupport = ({ sources }: Statement): boolean => sources.some(({ id }) => ids.includes(id));
  // What the visitor has been shown stays in view.
  const others = [...statements, ...related].filter((statement) => !isSupport(statement));
  if (short && sections.length > 0) {
    const kept = { related: others, boundary: statements.some(isSupport) ? boundary : undefined };
    return {
      ...contract,
      ...kept,
      stance: 'stated',
      statements: sections.filter(isSupport),
      notice: undefined,
      choices: undefined,
    };
  }
  if (!isUnanswered || statements.length === 0 || sections.length === 0) return contract;
  const [notice] = language.data.notices.unsure;
  return {
    ...contract,
    stance: 'unknown',
    statements: [],
    boundary: undefined,
    related: sections.slice(0, MAX_RELATED),
    notice,
  };
}
