import type { Knowledge } from '../knowledge/knowledge.ts';
import { Vectors } from '../knowledge/vectors.ts';
import { aborted } from './abort/timeout.ts';
import { Reply } from './compose/reply.ts';
import type { ShortAnswer } from './compose/short-answer.ts';
import { needsShortAnswer } from './compose/tasks.ts';
import type { Statement } from './contract/statement.ts';
import type { DenseIndex } from './find/retriever.ts';
import { askRemote, type HostedGenerator } from './hosted/remote.ts';
import { needsWholeSite } from './hosted/route.ts';
import { makePlan, type Plan, type PlanOptions } from './plan/plan.ts';
import type { Memory } from './remember/memory.ts';
import { useReviewed } from './reviewed/reviewed.ts';
import type { Answer, Trace } from './types/answer.ts';
import type { Encoder, Reranker, Runtime } from './types/runtime.ts';

export interface AskOptions {
  memory?: Memory;
  /** The id of the entity that the page is about. */
  about?: string;
  /** Stops the model. The answer is then whatever has passed the verifier, or else the quote. */
  signal?: AbortSignal;
  /** Gets the quoted answer before a model starts, and the answer again with each short answer that passes. */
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
export const loadComposer = (): Promise<typeof import('./compose/compose.ts')> => import('./compose/compose.ts');

/**
 * The verifier may look up any word of a draft, so a sharded index is fetched whole first. Resolves to false if that
 * fails or is aborted, which is no fault of the model's.
 */
async function fetchIndex({ contents }: Knowledge, signal: AbortSignal): Promise<boolean> {
  if (signal.aborted) return false;
  const stopped = aborted(signal);
  const fetched = contents.prefetch({ postings: 'all' }).then(
    () => true,
    () => false,
  );
  return (await Promise.race([fetched, stopped])) ?? false;
}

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
    return knowledge.contents.withShards(() => makePlan(question, knowledge, { semantics, reranker, ...options }));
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
    const { reply, isReviewed } = await knowledge.contents.withShards(() => {
      const reply = new Reply(plan.contract, knowledge);
      const isReviewed = useReviewed(plan.contract, reply, knowledge);
      // `content` is read here so that `settle` fetches any shard that a neighbouring section is in.
      return Promise.resolve({ reply, isReviewed, content: reply.content });
    });
    const answer = (): Answer => {
      const { content } = reply;
      const wordedBy = content.kind === 'generated' ? trace.runtime : 'none';
      return {
        ...content,
        kind: isReviewed ? 'reviewed' : content.kind,
        runtime: wordedBy,
        attempts: trace.drafts.length,
        ms: elapsed(),
        trace: structuredClone(trace),
      };
    };
    if (!runtime || isReviewed) return { answer: answer(), memory: plan.memory, plan };
    const statements = plan.contract.statements.filter((statement) => needsShortAnswer(statement, knowledge));
    if ('word' in runtime) {
      const job = { question, memory, about, contract: plan.contract, statements, knowledge, signal };
      if (statements.length > 0 || needsWholeSite(plan.contract, knowledge)) onUpdate?.(answer());
      const hosted = await askRemote(runtime, job, reply, trace);
      return { answer: { ...answer(), ...hosted }, memory: plan.memory, plan };
    }

    if (statements.length === 0) return { answer: answer(), memory: plan.memory, plan };
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), deadline - performance.now());
    const show = (statement: Statement, short: ShortAnswer): void => {
      reply.fill(statement, short);
      onUpdate?.(answer());
    };
    try {
      onUpdate?.(answer());
      const either = AbortSignal.any(signal ? [signal, late.signal] : [late.signal]);
      const [{ compose }, hasIndex] = await Promise.all([loadComposer(), fetchIndex(knowledge, either)]);
      if (!hasIndex) {
        if (signal?.aborted) trace.ended = 'stopped';
        return { answer: answer(), memory: plan.memory, plan };
      }
      await compose(plan.contract, statements, show, {
        knowledge,
        runtime,
        encoder: semantics?.encoder,
        reranker: this.reranker,
        signal: either,
        deadline,
        drafts: trace.drafts,
        onTooSlow: () => (trace.ended = 'deadline'),
      });
      if (either.aborted) trace.ended = signal?.aborted ? 'stopped' : 'deadline';
    } catch (error) {
      Object.assign(trace, { ended: 'error', error: error instanceof Error ? error.message : String(error) });
    } finally {
      clearTimeout(timer);
    }
    const generating = trace.drafts.reduce((sum, { ms }) => sum + ms, 0);
    trace.stages.push({ name: 'compose', ms: Math.max(generating, Math.round(elapsed() - planned)) });
    return { answer: answer(), memory: plan.memory, plan };
  }
}
