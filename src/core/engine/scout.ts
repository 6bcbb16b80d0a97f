import type { Knowledge } from '../knowledge/knowledge.ts';
import { Vectors } from '../knowledge/vectors.ts';
import { withTimeout } from './abort/timeout.ts';
import type { Calls } from './compose/call.ts';
import type { Composition } from './compose/ladder.ts';
import { afterReading, Reply } from './compose/reply.ts';
import { READING, takesBoundary, taskFor, WIDE_READING, type Task } from './compose/tasks.ts';
import { sourcesOf, type Contract } from './contract/contract.ts';
import type { DenseIndex } from './find/retriever.ts';
import type { HostedGenerator } from './hosted/remote.ts';
import { needsWholeSite } from './hosted/route.ts';
import { makePlan, type Plan, type PlanOptions } from './plan/plan.ts';
import { amendTurn, type Memory } from './remember/memory.ts';
import { useReviewed } from './reviewed/reviewed.ts';
import type { Answer, Trace } from './types/answer.ts';
import type { Encoder, Reranker, Runtime } from './types/runtime.ts';

export interface AskOptions {
  memory?: Memory;
  /** The id of the entity that the page is about. */
  about?: string;
  /** Stops the model. The answer is then whatever has passed the verifier, or else the quote. */
  signal?: AbortSignal;
  /** Gets the quoted answer before a model starts, and the answer again whenever the model has changed it. */
  onUpdate?: (answer: Answer) => void;
}

export interface Asked {
  answer: Answer;
  /** To be given with the next question. */
  memory: Memory;
  plan: Plan;
}

/** The share of the deadline that the model may use. The rest is for stopping it and getting the answer to the page. */
const MODEL_SHARE = 0.97;

/** The prompts and the verifier, which a visitor who loads no model need not fetch. */
export const loadComposer = (): Promise<typeof import('./compose/ladder.ts')> => import('./compose/ladder.ts');

/**
 * Answers questions from one knowledge package. It keeps no conversation: pass each result's `memory` to the next call.
 */
export class Scout<Writer extends Runtime | HostedGenerator = Runtime> {
  /** The model or gateway that writes short answers. Without one, answers are quoted. */
  runtime?: Writer;
  semantics?: DenseIndex;
  /** Search uses it only together with the encoder. */
  reranker?: Reranker;

  constructor(readonly knowledge: Knowledge) {}

  useEncoder(encoder: Encoder, vectors: Uint8Array): void {
    this.semantics = { encoder, vectors: new Vectors(vectors, this.knowledge.units.length) };
  }

  /** Decides what to say without calling the generator, using whichever search models have loaded. */
  plan(question: string, options: PlanOptions = {}): Promise<Plan> {
    const { knowledge, semantics, reranker } = this;
    return makePlan(question, knowledge, { semantics, reranker, ...options });
  }

  /** Rejects only if a shard does not arrive. For a stop, the deadline or a model's failure, the trace says what ended it. */
  async ask(question: string, { memory, about, signal, onUpdate }: AskOptions = {}): Promise<Asked> {
    const { knowledge, semantics } = this;
    const runtime: Runtime | HostedGenerator | undefined = this.runtime;
    const startedAt = performance.now();
    const elapsed = (): number => Math.round((performance.now() - startedAt) * 10) / 10;
    const deadline = startedAt + knowledge.settings.deadline * 1000 * MODEL_SHARE;
    const plan = await this.plan(question, { memory, about, deadline, signal });
    const planned = elapsed();
    const reranked = Math.round(plan.rerankMs ?? 0);
    const trace: Trace = {
      stages: [
        { name: 'plan', ms: Math.round((planned - reranked) * 10) / 10 },
        ...(reranked > 0 ? [{ name: 'rerank', ms: reranked }] : []),
      ],
      drafts: [],
      runtime: runtime?.name ?? 'none',
      model: runtime?.model,
    };
    const { contract } = plan;
    const { statements, related = [], sections = [] } = contract;
    // An excerpt ends with its subsections' headings, and any section that a model reads may come to be shown.
    const quoted = [...statements, ...related, ...(runtime ? sections : [])].filter(({ excerpt }) => excerpt);
    await Promise.all(sourcesOf({ statements: quoted }).map((source) => knowledge.loadSubsections(source)));
    const first = new Reply(contract, knowledge);
    const isReviewed = useReviewed(contract, first, knowledge);
    let [content, remembered] = [first.content, plan.memory];
    const answer = (): Answer => ({
      ...content,
      kind: isReviewed ? 'reviewed' : content.kind,
      runtime: content.kind === 'generated' ? trace.runtime : 'none',
      attempts: trace.drafts.length,
      ms: elapsed(),
      trace: structuredClone(trace),
    });
    const apply = (composition: Composition): void => {
      const read = afterReading(contract, composition, knowledge);
      content = new Reply(read, knowledge, composition).content;
      remembered = amendTurn(plan.memory, { stance: read.stance, sources: sourcesOf(read).map(({ id }) => id) });
    };
    if (!runtime || isReviewed) return { answer: answer(), memory: remembered, plan };

    const isRemote = 'word' in runtime;
    const budget = isRemote && !semantics ? WIDE_READING : READING;
    const task = taskFor(contract, knowledge, isRemote || runtime.reads ? budget : undefined);
    let hosted: Partial<Answer> = {};
    if (isRemote) {
      if (task ?? needsWholeSite(contract, knowledge)) onUpdate?.(answer());
      const job = { question, memory, about, contract, task, knowledge, signal };
      const { whole, attempts = 0, model = runtime.model, ended, error, ...reply } = await runtime.word(job);
      apply({ ...reply, short: reply.wordings?.[0] });
      Object.assign(trace, { model }, ended && { ended, error });
      const replaced = whole && { ...whole, runtime: runtime.name, table: undefined, choices: undefined, related: [] };
      hosted = { ...replaced, attempts };
    } else if (task ?? takesBoundary(contract, knowledge)) {
      onUpdate?.(answer());
      const show = (composition: Composition): void => {
        apply(composition);
        onUpdate?.(answer());
      };
      Object.assign(
        trace,
        await this.compose(contract, task, show, { runtime, signal, deadline, drafts: trace.drafts }),
      );
    } else return { answer: answer(), memory: remembered, plan };
    trace.stages.push({ name: 'compose', ms: Math.round(elapsed() - planned) });
    return { answer: { ...answer(), ...hosted }, memory: remembered, plan };
  }

  /** Runs the ladder until the deadline, and says what cut it short, if anything did. */
  private async compose(
    contract: Contract,
    task: Task | undefined,
    show: (composition: Composition) => void,
    { signal: stop = new AbortController().signal, ...calls }: Omit<Calls, 'signal'> & Pick<AskOptions, 'signal'>,
  ): Promise<Pick<Trace, 'ended' | 'error'>> {
    const { knowledge, reranker } = this;
    try {
      const isLate = await withTimeout(stop, calls.deadline - performance.now(), async (signal) => {
        await (await loadComposer()).compose(contract, task, show, { ...calls, knowledge, reranker, signal });
        // No call is made if the model is too slow to finish one.
        return signal.aborted || (!!task && calls.drafts.length === 0);
      });
      return isLate ? { ended: stop.aborted ? 'stopped' : 'deadline' } : {};
    } catch (error) {
      return { ended: 'error', error: error instanceof Error ? error.message : String(error) };
    }
  }
}
