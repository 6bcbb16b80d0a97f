import type { Agent, Detail, Done, Step } from '../../../core/gateway/research-protocol.ts';
import type { CallBudget } from '../../cascade/call-budget.ts';
import type { Call, Cascade, RequestContext, Served } from '../../cascade/cascade.ts';
import { Refusal } from '../../gateway/refusal.ts';

/** How a step was served. */
export type Service = Pick<Step, 'servedBy' | 'model' | 'failed' | 'detail'> & Partial<Step>;

const elapsed = (since: number): number => Math.round(performance.now() - since);

/** Does a run's steps, tells of each, and adds them up. */
export class Steps {
  /** Why the last model that failed did. */
  failure?: Refusal;
  private readonly succeeded = new Set<Agent>();
  private readonly startedAt = performance.now();
  private allTeacherCost = 0;

  constructor(
    private readonly cascade: Cascade,
    private readonly whole: Omit<RequestContext, 'signal'>,
    private readonly tell: (step: Step) => void,
  ) {}

  async record<Outcome>(agent: Agent, tab: CallBudget, work: () => Promise<[Outcome, Service]>): Promise<Outcome> {
    const startedAt = performance.now();
    const [outcome, { servedBy, model, ...service }] = await work().finally(() => tab.close());
    const usual = { confidence: null, escalated: false, pinned: false, audited: false };
    const costs = { cost: tab.micros, allTeacherCost: tab.micros, calls: tab.calls, ms: elapsed(startedAt) };
    const step: Step = { event: 'step', agent, servedBy, model, ...usual, ...costs, ...service };
    this.allTeacherCost += step.allTeacherCost;
    if (!step.failed) this.succeeded.add(agent);
    this.tell(step);
    return outcome;
  }

  /** One call through the cascade. If it fails, `digest` is given no value, and the run can go on. */
  ask<Value, Outcome>(
    call: Call<Value>,
    { tab, signal }: Pick<RequestContext, 'tab' | 'signal'>,
    digest: (value?: Value) => Promise<[Outcome, Detail]> | [Outcome, Detail],
  ): Promise<Outcome> {
    const { name } = call.task;
    return this.record(name as Agent, tab, async () => {
      const served = await this.cascade.answer(call, { ...this.whole, tab, signal }).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        this.failure = error;
      });
      const [outcome, detail] = await digest(served?.value);
      const unserved = { model: this.whole.cast.teacher.model, pinned: this.cascade.isPinned(name) };
      const service = served ? serviceOf(served) : { servedBy: 'teacher' as const, ...unserved };
      return [outcome, { ...service, failed: served?.value === undefined, detail }];
    });
  }

  /** Throws if none of an agent's steps gave anything. */
  require(agent: Agent): void {
    if (!this.succeeded.has(agent)) throw this.failure ?? new Refusal('upstream');
  }

  get totals(): Done['totals'] {
    const { allTeacherCost } = this;
    const { micros: cost, calls } = this.whole.tab;
    const saved = allTeacherCost > 0 ? 1 - cost / allTeacherCost : 0;
    return { cost, allTeacherCost, saved, calls, ms: elapsed(this.startedAt) };
  }
}

function serviceOf(served: Served<unknown>): Omit<Service, 'failed' | 'detail'> {
  const { servedBy, spoken, confidence = null, escalated, pinned, audited, certified, allTeacherMicros } = served;
  const flags = { escalated, pinned, audited, certified };
  return { servedBy, model: spoken.model, confidence, ...flags, allTeacherCost: allTeacherMicros };
}
