import type { Knowledge } from '../knowledge/knowledge.ts';
import { Vectors } from '../knowledge/vectors.ts';
import { Reply } from './compose/reply.ts';
import { sourcesOf } from './contract/contract.ts';
import type { DenseIndex } from './find/retriever.ts';
import type { HostedGenerator } from './hosted/remote.ts';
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

/** What is done with a model or a gateway, which a visitor who has neither need not fetch. */
export const loadModelStage = (): Promise<typeof import('./ask-model.ts')> => import('./ask-model.ts');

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
    let content = first.content;
    let remembered = plan.memory;
    const answer = (): Answer => ({
      ...content,
      kind: isReviewed ? 'reviewed' : content.kind,
      runtime: content.kind === 'generated' ? trace.runtime : 'none',
      attempts: trace.drafts.length,
      ms: elapsed(),
      trace: structuredClone(trace),
    });
    if (!runtime || isReviewed) return { answer: answer(), memory: remembered, plan };

    const { askModel } = await loadModelStage();
    const hosted = await askModel({
      ...{ question, memory, about, signal, deadline, contract, knowledge, runtime, trace },
      reranker: this.reranker,
      hasSemantics: !!semantics,
      update: () => onUpdate?.(answer()),
      apply(read, composition) {
        content = new Reply(read, knowledge, composition).content;
        remembered = amendTurn(plan.memory, { stance: read.stance, sources: sourcesOf(read).map(({ id }) => id) });
      },
    });
    if (hosted) trace.stages.push({ name: 'compose', ms: Math.round(elapsed() - planned) });
    return { answer: { ...answer(), ...hosted }, memory: remembered, plan };
  }
}
