import type { Agent, Detail, Done, Step } from '../../../core/gateway/research-protocol.ts';
import type { CallBudget } from '../../cascade/call-budget.ts';
import type { Call, Cascade, RequestContext, Served } from '../../cascade/cascade.ts';
import { Refusal } from '../../gateway/refusal.ts';

/** What a step reports about itself. `Steps.record` adds the defaults, costs and timing. */
type StepResult = Pick<Step, 'servedBy' | 'model' | 'failed' | 'detail'> & Partial<Step>;

const elapsed = (since: number): number => Math.round(performance.now() - since);

/** Runs the steps of a research run, reports each to `onStep`, and totals their costs. */
export class Steps {
  /** The most recent model failure. */
  failure?: Refusal;
  private readonly succeeded = new Set<Agent>();
  private readonly startedAt = performance.now();
  private allTeacherCost = 0;

  constructor(
    private readonly cascade: Cascade,
    private readonly context: Omit<RequestContext, 'signal'>,
    private readonly onStep: (step: Step) => void,
  ) {}

  async record<Outcome>(
    agent: Agent,
    budget: CallBudget,
    work: () => Promise<[Outcome, StepResult]>,
  ): Promise<Outcome> {
    const startedAt = performance.now();
    const [outcome, { servedBy, model, ...result }] = await work().finally(() => budget.close());
    const defaults = { confidence: null, escalated: false, pinned: false, audited: false };
    const costs = { cost: budget.micros, allTeacherCost: budget.micros, calls: budget.calls, ms: elapsed(startedAt) };
    const step: Step = { event: 'step', agent, servedBy, model, ...defaults, ...costs, ...result };
    this.allTeacherCost += step.allTeacherCost;
    if (!step.failed) this.succeeded.add(agent);
    this.onStep(step);
    return outcome;
  }

  /** One call through the cascade. If it fails, `interpret` gets no value, and the run can go on. */
  ask<Value, Outcome>(
    call: Call<Value>,
    { budget, signal }: Pick<RequestContext, 'budget' | 'signal'>,
    interpret: (value?: Value) => [Outcome, Detail],
  ): Promise<Outcome> {
    const { name } = call.task;
    return this.record(name as Agent, budget, async () => {
      const served = await this.cascade.answer(call, { ...this.context, budget, signal }).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        this.failure = error;
      });
      const [outcome, detail] = interpret(served?.value);
      const failure = { model: this.context.models.teacher.model, pinned: this.cascade.isPinned(name) };
      const result = served ? resultOf(served) : { servedBy: 'teacher' as const, ...failure };
      return [outcome, { ...result, failed: served?.value === undefined, detail }];
    });
  }

  /** Throws if none of an agent's steps succeeded. */
  require(agent: Agent): void {
    if (!this.succeeded.has(agent)) throw this.failure ?? new Refusal('upstream');
  }

  get totals(): Done['totals'] {
    const { allTeacherCost } = this;
    const { micros: cost, calls } = this.context.budget;
    const saved = allTeacherCost > 0 ? 1 - cost / allTeacherCost : 0;
    return { cost, allTeacherCost, saved, calls, ms: elapsed(this.startedAt) };
  }
}

function resultOf(served: Served<unknown>): Omit<StepResult, 'failed' | 'detail'> {
  const { servedBy, reply, confidence = null, escalated, pinned, audited, certified, allTeacherMicros } = served;
  const flags = { escalated, pinned, audited, certified };
  return { servedBy, model: reply.model, confidence, ...flags, allTeacherCost: allTeacherMicros };
}
