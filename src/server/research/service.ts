import type { ResearchStatus, ResearchEvent } from '../../core/gateway/research-protocol.ts';
import { isLanguageTag } from '../../core/knowledge/schema.ts';
import { baseLanguage } from '../../core/language/language.ts';
import { CallLimit, CallBudget } from '../cascade/call-budget.ts';
import type { Billing } from '../cascade/model-pool.ts';
import type { CascadeServices } from '../cascade/services.ts';
import { searchOf } from '../gateway/config.ts';
import { refusalFor } from '../gateway/guard/http.ts';
import type { ResearchFund } from '../gateway/ledger/reserve.ts';
import { Refusal } from '../gateway/refusal.ts';
import { accessDigest } from './access.ts';
import type { Checker } from './agents/checker.ts';
import { Pipeline, type PipelineDependencies } from './agents/pipeline.ts';
import { WebSearcher } from './agents/search.ts';
import { STUDENT_TASKS } from './agents/tasks.ts';
import { Budget, type Standing } from './budget.ts';
import { mockDependencies } from './simulated/mock.ts';

export interface ResearchRequest {
  question: string;
  language?: string;
  fund: ResearchFund;
  /** The label that a visitor is counted under. The owner has none. */
  visitor?: string;
}

/** Does the run that was admitted. It never rejects: it ends with `done`, or with `error` and resolves to the reason. */
export type Job = (emit: (event: ResearchEvent) => void, signal: AbortSignal) => Promise<Refusal | undefined>;

/** Where runs are admitted, staffed and settled. */
export class ResearchService {
  readonly budget: Budget;

  /** There is a checker for each of the site's languages, the main one first. */
  constructor(
    private readonly school: CascadeServices,
    private readonly checkers: Checker[],
  ) {
    this.budget = new Budget(school.ledger, school.config);
  }

  /** Research's part of `/status`, if it is on. */
  get status(): (ResearchStatus & Standing & { limits: object; students: object[] }) | undefined {
    const { config, secrets, cascade } = this.school;
    if (!config.research) return undefined;
    const students = STUDENT_TASKS.map(({ name }) => {
      const live = cascade.versions.of(name).find(({ state }) => state === 'certified');
      return { task: name, live: live ? { version: live.number, model: live.model, ...live.certificate } : null };
    });
    const offer = { simulated: config.research.mock, stores: this.stores, access: accessDigest(secrets) !== undefined };
    const { reserve, visitorRunsPerHour, callsPerRun } = config.limits;
    return { ...offer, limits: { reserve, visitorRunsPerHour, callsPerRun }, ...this.budget.standing, students };
  }

  /** Throws a Refusal if the run cannot start. */
  admit({ question, language = '', fund, visitor }: ResearchRequest): Job {
    const { config, log } = this.school;
    const code = isLanguageTag(language) && baseLanguage(language);
    const checker = this.checkers.find((each) => each.code === code) ?? this.checkers[0];
    if (!config.research || !checker) throw new Refusal('off');
    if (checker.refuses(question)) throw new Refusal('refused');
    const { deadline, mock: simulated } = config.research;
    const hire: Billing = { fund, tab: new CallBudget(new CallLimit(config.limits.callsPerRun)), faults: [] };
    const staff = this.staff(hire, checker);
    const ticket = this.budget.admit(fund, visitor);
    const crew = { ...staff, fund, tab: hire.tab, checker, searches: ticket.credits, simulated };

    return async (emit, signal) => {
      const startedAt = Date.now();
      const note = (outcome: string): void =>
        log({ research: outcome, ms: Date.now() - startedAt, calls: hire.tab.calls, faults: hire.faults });
      try {
        emit({ event: 'start', question, stores: this.stores, simulated });
        const run = new Pipeline(question, crew, (step) => emit({ ...step, simulated }));
        const done = await run
          .finish(signal, deadline * 1000)
          .finally(() => this.budget.settle(ticket, crew.searcher.used));
        emit({ ...done, simulated });
        note(done.outcome);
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
        note(signal.aborted ? 'cancelled' : refusal.code);
        return refusal;
      }
    };
  }

  private get stores(): boolean {
    const { cascade, research } = this.school.config;
    return cascade.store && !research?.mock;
  }

  private staff(hire: Billing, { code }: Checker): Pick<PipelineDependencies, 'cascade' | 'cast' | 'searcher'> {
    const { config, ledger, client, cascade, faculty } = this.school;
    const search = searchOf(config);
    if (!search) return mockDependencies(ledger);
    return { cascade, cast: faculty.cast(hire), searcher: new WebSearcher(search, code, client, hire) };
  }
}
