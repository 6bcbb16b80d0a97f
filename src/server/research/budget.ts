import { searchOf, type Config } from '../gateway/config.ts';
import type { Ledger } from '../gateway/ledger/ledger.ts';
import { MILLION, roomFor, type ResearchFund } from '../gateway/ledger/usage.ts';
import { accountOf } from '../gateway/providers/metered.ts';
import { Refusal } from '../gateway/refusal.ts';
import { dayOf, untilMidnight } from '../gateway/time.ts';
import { QUERIES } from './agents/results.ts';

const CODE_ATTEMPTS_PER_HOUR = 10;

/** A run that has been admitted, and the search credits that are reserved for it. */
interface Reservation {
  day: string;
  fund: ResearchFund;
  credits: number;
}

/** One of a day's allowances, and what each fund may still use of it. */
interface Allowance {
  today: number;
  left: Record<ResearchFund, number>;
}

export interface BudgetStatus {
  microDollars: Allowance;
  runs: Allowance;
  /** Absent where searches are not counted. */
  credits?: Allowance & { monthly: number; usedThisMonth: number };
  /** Seconds until calls to the search service resume. */
  searchPausedFor: number;
}

function daysLeftInMonth(time: number): number {
  const date = new Date(time);
  return new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + 1, 0)).getUTCDate() - date.getUTCDate() + 1;
}

/** Research's limits. Every method is synchronous, so requests cannot race between a check and its write. */
export class ResearchBudget {
  constructor(
    private readonly ledger: Ledger,
    private readonly config: Config,
  ) {}

  get status(): BudgetStatus {
    const { ledger, config } = this;
    const { limits } = config;
    const search = searchOf(config);
    const today = dayOf(ledger.now());
    const month = ledger.read<Reservation & { runs: number }>(
      'SELECT * FROM runs WHERE day >= ?',
      `${today.slice(0, -2)}01`,
    );
    const credits = (rows: typeof month): number => rows.reduce((sum, row) => sum + row.credits, 0);
    const allowance = (total: number, unit: 'runs' | 'credits'): Allowance => {
      const used = { public: 0, holders: 0 };
      for (const row of month) if (row.day === today) used[row.fund] = row[unit];
      const room = (fund: ResearchFund): number => roomFor(fund, total, limits.reserve, used);
      return { today: total, left: { public: room('public'), holders: room('holders') } };
    };
    const paced = (monthly: number): BudgetStatus['credits'] => {
      // What the month has left is shared among its days, so a quiet day leaves more for the rest.
      const left = Math.max(0, monthly - credits(month.filter(({ day }) => day < today)));
      const share = Math.ceil(left / daysLeftInMonth(ledger.now()));
      return { monthly, usedThisMonth: credits(month), ...allowance(share, 'credits') };
    };
    const pause = search && ledger.paused().find(({ account }) => account === accountOf(search));
    return {
      microDollars: {
        today: Math.round(limits.researchDollarsPerDay * MILLION),
        left: { public: ledger.left(limits, 'public').micros, holders: ledger.left(limits, 'holders').micros },
      },
      runs: allowance(limits.runsPerDay, 'runs'),
      credits: search?.monthlyCredits === undefined ? undefined : paced(search.monthlyCredits),
      searchPausedFor: Math.ceil((pause?.ms ?? 0) / 1000),
    };
  }

  /**
   * Counts a run, or throws a Refusal and writes nothing. The refusal is the same whether or not a reserve is left.
   * Only the owner has no `visitor`.
   */
  admit(fund: ResearchFund, visitor?: string): Reservation {
    const { ledger } = this;
    const { limits } = this.config;
    const { microDollars, runs, credits, searchPausedFor } = this.status;
    if ([microDollars, runs, credits].some((allowance) => allowance?.left[fund] === 0))
      throw new Refusal('quota', { retryAfter: untilMidnight(ledger.now()) / 1000 });
    if (searchPausedFor > 0) throw new Refusal('quota', { retryAfter: searchPausedFor });
    if (visitor !== undefined) {
      ledger.checkRate('run', limits.visitorRunsPerHour, visitor);
      const denial = ledger.admit(visitor, limits, fund);
      if (denial) throw new Refusal(denial.denied, { retryAfter: denial.ms / 1000 });
      ledger.countTry('run', visitor, fund);
    }
    const reservation = { day: dayOf(ledger.now()), fund, credits: Math.min(QUERIES, credits?.left[fund] ?? QUERIES) };
    this.count(reservation, 1);
    return reservation;
  }

  /** Refunds the search credits that a run did not use. A run whose process crashed gets no refund. */
  settle(reservation: Reservation, used: number): void {
    if (used !== reservation.credits) this.count({ ...reservation, credits: used - reservation.credits }, 0);
  }

  /** Counts a try at the access code, or throws a Refusal. Everyone's tries together are limited too. */
  admitAttempt(visitor: string): void {
    this.ledger.checkRate('code', CODE_ATTEMPTS_PER_HOUR, visitor);
    this.ledger.checkRate('code', this.config.limits.perHour);
    this.ledger.countTry('code', visitor, 'public');
  }

  private count({ day, fund, credits }: Reservation, runs: number): void {
    const add = `INSERT INTO runs VALUES (?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET runs = runs + excluded.runs, credits = credits + excluded.credits`;
    this.ledger.write(fund, (sql) => sql.run(add, day, fund, runs, credits));
  }
}
