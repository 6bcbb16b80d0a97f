import type { ResearchStatus, ResearchEvent } from '../../core/gateway/research-protocol.ts';
import { isLanguageTag } from '../../core/knowledge/schema.ts';
import { baseLanguage } from '../../core/language/language.ts';
import { CallLimit, CallBudget } from '../cascade/call-budget.ts';
import type { Billing, CascadeServices } from '../cascade/model-pool.ts';
import { searchOf } from '../gateway/config.ts';
import { refusalFor } from '../gateway/guard/http.ts';
import type { ResearchFund } from '../gateway/ledger/usage.ts';
import { Refusal } from '../gateway/refusal.ts';
import { accessDigest } from './access.ts';
import { Checker } from './agents/checker.ts';
import { Pipeline, type PipelineDependencies } from './agents/pipeline.ts';
import { WebSearcher } from './agents/search.ts';
import { STUDENT_TASKS } from './agents/tasks.ts';
import { ResearchBudget, type BudgetStatus } from './budget.ts';
import { mockDependencies } from './simulated/mock.ts';

interface ResearchRequest {
  question: string;
  language?: string;
  fund: ResearchFund;
  /** The visitor's label for the rate limits. Absent for the owner. */
  visitor?: string;
}

/** Performs an admitted run. It never rejects: it emits `done`, or emits `error` and resolves to the Refusal. */
export type Job = (emit: (event: ResearchEvent) => void, signal: AbortSignal) => Promise<Refusal | undefined>;

/** Checks research requests against the budget, runs them, and settles their search credits. */
export class ResearchService {
  readonly budget: ResearchBudget;
  /** One for each of the site's languages, the main one first. */
  private readonly checkers: Checker[];

  constructor(private readonly services: CascadeServices) {
    this.checkers = services.packages.map(({ settings, language }) => new Checker(settings, language));
    this.budget = new ResearchBudget(services.ledger, services.config);
  }

  /** Research's part of `/status`, if it is on. */
  get status(): (ResearchStatus & BudgetStatus & { limits: object; students: object[] }) | undefined {
    const { config, secrets, cascade } = this.services;
    if (!config.research) return undefined;
    const students = STUDENT_TASKS.map(({ name }) => {
      const live = cascade.versions.of(name).find(({ state }) => state === 'certified');
      return { task: name, live: live ? { version: live.number, model: live.model, ...live.certificate } : null };
    });
    const features = {
      simulated: config.research.mock,
      stores: this.stores,
      access: accessDigest(secrets) !== undefined,
    };
    const { reserve, visitorRunsPerHour, callsPerRun } = config.limits;
    return { ...features, limits: { reserve, visitorRunsPerHour, callsPerRun }, ...this.budget.status, students };
  }

  /** Throws a Refusal if the run cannot start. */
  admit({ question, language = '', fund, visitor }: ResearchRequest): Job {
    const { config, log } = this.services;
    const code = isLanguageTag(language) && baseLanguage(language);
    const checker = this.checkers.find((each) => each.code === code) ?? this.checkers[0];
    if (!config.research || !checker) throw new Refusal('off');
    if (checker.refuses(question)) throw new Refusal('refused');
    const { deadline, mock: simulated } = config.research;
    const billing: Billing = { fund, budget: new CallBudget(new CallLimit(config.limits.callsPerRun)), faults: [] };
    const base = this.createDependencies(billing, checker);
    const reservation = this.budget.admit(fund, visitor);
    const dependencies = { ...base, fund, budget: billing.budget, checker, searches: reservation.credits, simulated };

    return async (emit, signal) => {
      const startedAt = Date.now();
      const logOutcome = (outcome: string): void =>
        log({ research: outcome, ms: Date.now() - startedAt, calls: billing.budget.calls, faults: billing.faults });
      try {
        emit({ event: 'start', question, stores: this.stores, simulated });
        const run = new Pipeline(question, dependencies, (step) => emit({ ...step, simulated }));
        const done = await run
          .finish(signal, deadline * 1000)
          .finally(() => this.budget.settle(reservation, dependencies.searcher.used));
        emit({ ...done, simulated });
        logOutcome(done.outcome);
        return undefined;
      } catch (error) {
        const refusal = refusalFor(error, log);
        emit({
          event: 'error',
          code: refusal.code,
          message: refusal.message,
          retryAfter: refusal.retryAfter,
          simulated,
        });
        logOutcome(signal.aborted ? 'cancelled' : refusal.code);
        return refusal;
      }
    };
  }

  private get stores(): boolean {
    const { cascade, research } = this.services.config;
    return cascade.store && !research?.mock;
  }

  private createDependencies(
    billing: Billing,
    { code }: Checker,
  ): Pick<PipelineDependencies, 'cascade' | 'models' | 'searcher'> {
    const { config, ledger, client, cascade, modelPool } = this.services;
    const search = searchOf(config);
    if (!search) return mockDependencies(ledger);
    return { cascade, models: modelPool.modelsFor(billing), searcher: new WebSearcher(search, code, client, billing) };
  }
}
