import type { Limits } from '../config.ts';
import { Refusal } from '../refusal.ts';
import { DAY, dayOf, HOUR, MINUTE, untilMidnight } from '../time.ts';
import { prepareTables, readMeta, type Sql, type Value } from './sql.ts';
import {
  addUsage,
  committed,
  MICROS_PER_ROW,
  MILLION,
  roomFor,
  STORAGE,
  type Cost,
  type Fund,
  type Tokens,
  type UsageKey,
  type UsageRow,
} from './usage.ts';

/** Longer than any call, so a hold (a cost reservation) of this age was left by a process that died. */
const ABANDONED_MS = 11 * MINUTE;
/** The most that one ledger operation's row writes can cost. It is kept free so that they cannot exceed the cap. */
const BOOKKEEPING_MICROS = 10 * MICROS_PER_ROW;

/** A reading test's result lapses, since the model's server or its weights may have changed. */
const READING_TTL_MS = 30 * DAY;

export interface Denial {
  /** `quota` for money and neurons, `busy` for a rate. */
  denied: 'busy' | 'quota';
  ms: number;
}

interface Settlement extends Cost, Tokens {
  failed: boolean;
  estimated: boolean;
  /** Pauses calls to the account. */
  pause?: Denial;
}

export interface LedgerStatus {
  left: Cost & { questionsThisHour: number };
  paused: (Denial & { account: string })[];
  /** False from a failed write until the next that succeeds. No call is made that cannot be recorded. */
  isWritable: boolean;
}

/** Its message is safe to log, since SQLite's errors hold no values. */
export class LedgerError extends Error {}

type Hold = UsageKey & Cost & { at: number };

/** The gateway's rate limits and spending. Each method is one synchronous transaction, so requests cannot race. */
export class Ledger {
  private isWritable = true;

  constructor(
    private readonly sql: Sql,
    readonly now: () => number = () => Date.now(),
  ) {
    sql.transaction(() => this.meter(prepareTables(sql)));
  }

  /** The key that tokens are signed with. */
  get secret(): string {
    return readMeta(this.sql, 'secret') ?? '';
  }

  /** Whether a model passed the reading test. Undefined if it has not taken it lately. */
  readingResult(model: string): boolean | undefined {
    const stored = readMeta(this.sql, `reading ${model}`) ?? '{}';
    const { at = 0, reads } = JSON.parse(stored) as { at?: number; reads?: boolean };
    return this.now() - at < READING_TTL_MS ? reads : undefined;
  }

  keepReadingResult(model: string, reads: boolean): void {
    const value = JSON.stringify({ at: this.now(), reads });
    this.write('answers', (sql) => sql.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', `reading ${model}`, value));
  }

  /** Queries the tables that the gateway's features own. */
  read<Row>(query: string, ...values: Value[]): Row[] {
    return this.sql.all(query, ...values);
  }

  /** Writes to those tables. `work` returns the number of rows written, which are charged to the fund. */
  write(fund: Fund, work: (sql: Sql) => number): void {
    this.transaction(() => this.meter(work(this.sql), fund));
  }

  /** Counts a question, unless a limit is reached. A refusal writes nothing. */
  admit(visitor: string, limits: Limits, fund: Fund = 'answers'): Denial | undefined {
    const { sql } = this;
    const now = this.now();
    const wait = (most: number, span: number, ...who: string[]): number => {
      const whose = who.length > 0 ? 'AND visitor = ?' : '';
      const query = `SELECT at FROM visits WHERE at > ? ${whose} ORDER BY at DESC LIMIT 1 OFFSET ?`;
      const [oldest] = most === 0 ? [{ at: now }] : sql.all<{ at: number }>(query, now - span, ...who, most - 1);
      return oldest ? oldest.at + span - now : 0;
    };
    return this.transaction(() => {
      const ms = Math.max(
        wait(limits.visitorPer10Minutes, 10 * MINUTE, visitor),
        wait(limits.visitorPerDay, DAY, visitor),
        wait(limits.perHour, HOUR),
      );
      if (ms > 0) return { denied: 'busy', ms };
      if (this.left(limits, fund).micros < BOOKKEEPING_MICROS) return { denied: 'quota', ms: untilMidnight(now) };
      this.meter(
        sql.run('INSERT INTO visits VALUES (?, ?, ?)', now, crypto.randomUUID(), visitor) +
          sql.run(
            'DELETE FROM visits WHERE (at, id) IN (SELECT at, id FROM visits WHERE at <= ? LIMIT 100)',
            now - DAY,
          ) +
          sql.run('DELETE FROM tries WHERE at <= ?', now - HOUR) +
          this.chargeAbandoned(),
        fund,
      );
      return undefined;
    });
  }

  /** Throws a Refusal if there have been `most` tries of this kind in the last hour, by the visitor or else by anyone. */
  checkRate(kind: string, most: number, visitor?: string): void {
    const now = this.now();
    const tries = this.read<{ at: number }>(
      'SELECT at FROM tries WHERE at > ? AND kind = ? AND visitor = coalesce(?, visitor) ORDER BY at DESC',
      now - HOUR,
      kind,
      visitor ?? null,
    );
    if (tries.length >= most)
      throw new Refusal('busy', { retryAfter: ((tries[most - 1]?.at ?? now) + HOUR - now) / 1000 });
  }

  countTry(kind: string, visitor: string, fund: Fund): void {
    const now = this.now();
    this.write(
      fund,
      (sql) =>
        sql.run('INSERT INTO tries VALUES (?, ?, ?, ?)', now, crypto.randomUUID(), visitor, kind) +
        sql.run('DELETE FROM tries WHERE at <= ?', now - HOUR),
    );
  }

  /** Reserves a call's worst-case cost as a hold, and returns the hold's id. */
  reserve(usageKey: UsageKey, most: Cost, limits: Limits): string | Denial {
    const { account, model, purpose, fund = 'answers' } = usageKey;
    const micros = most.micros + BOOKKEEPING_MICROS;
    return this.transaction(() => {
      const pause = this.paused().find((each) => each.account === account);
      if (pause) return pause;
      const left = this.left(limits, fund);
      if (micros + BOOKKEEPING_MICROS > left.micros || most.neurons > left.neurons)
        return { denied: 'quota', ms: untilMidnight(this.now()) };
      const id = crypto.randomUUID();
      const values = [id, this.now(), account, model, purpose, micros, most.neurons, fund];
      this.meter(this.sql.run('INSERT INTO holds VALUES (?, ?, ?, ?, ?, ?, ?, ?)', ...values), fund);
      return id;
    });
  }

  /** Replaces a hold with the call's real cost. */
  settle(id: string, { failed, estimated, pause, ...used }: Settlement): void {
    const { sql } = this;
    this.transaction(() => {
      const [hold] = sql.all<Hold>('SELECT * FROM holds WHERE id = ?', id);
      if (!hold) return;
      const totals = { ...used, calls: 1, failed: Number(failed), estimated: Number(estimated) };
      const paused = pause && [hold.account, this.now() + pause.ms, pause.denied];
      this.meter(
        sql.run('DELETE FROM holds WHERE id = ?', id) +
          addUsage(sql, dayOf(this.now()), hold, totals) +
          (paused ? sql.run('INSERT OR REPLACE INTO pauses VALUES (?, ?, ?)', ...paused) : 0),
        hold.fund,
      );
    });
  }

  countShown(usageKey: UsageKey): void {
    this.transaction(() => this.meter(addUsage(this.sql, dayOf(this.now()), usageKey, { shown: 1 })));
  }

  standing(limits: Limits): LedgerStatus {
    const [hour] = this.sql.all<{ n: number }>('SELECT count(*) AS n FROM visits WHERE at > ?', this.now() - HOUR);
    const questionsThisHour = Math.max(0, limits.perHour - (hour?.n ?? 0));
    return { left: { ...this.left(limits), questionsThisHour }, paused: this.paused(), isWritable: this.isWritable };
  }

  usage(days: number): UsageRow[] {
    return this.sql.all('SELECT * FROM usage WHERE day > ? ORDER BY day', dayOf(this.now() - days * DAY));
  }

  /** What a fund may still spend today. Research and answers have separate dollar caps, but share the neurons. */
  left(limits: Limits, fund: Fund = 'answers'): Cost {
    const used = committed(this.sql, dayOf(this.now()));
    const micros =
      fund === 'answers'
        ? Math.round(limits.dollarsPerDay * MILLION) - used.answers
        : roomFor(fund, Math.round(limits.researchDollarsPerDay * MILLION), limits.reserve, used);
    return {
      micros: Math.max(0, micros),
      neurons: Math.max(0, Math.round(limits.neuronsPerDay * MILLION) - used.neurons),
    };
  }

  paused(): LedgerStatus['paused'] {
    const now = this.now();
    return this.sql.all('SELECT account, reason AS denied, until - ? AS ms FROM pauses WHERE until > ?', now, now);
  }

  private transaction<Result>(work: () => Result): Result {
    try {
      return this.sql.transaction(work);
    } catch (cause) {
      this.isWritable = false;
      throw new LedgerError(`The ledger cannot be written (${(cause as Error).message}). Check its disk.`, { cause });
    }
  }

  /** Charges abandoned holds in full, since the real cost of their calls is unknown. */
  private chargeAbandoned(): number {
    const before = this.now() - ABANDONED_MS;
    const charged = this.sql
      .all<Hold>('SELECT * FROM holds WHERE at < ?', before)
      .map((hold) => addUsage(this.sql, dayOf(hold.at), hold, { ...hold, calls: 1, failed: 1, estimated: 1 }));
    return charged.reduce((sum, rows) => sum + rows, this.sql.run('DELETE FROM holds WHERE at < ?', before));
  }

  /** Charges for rows written, plus one for the usage row that records the charge. */
  private meter(rows: number, fund?: Fund): void {
    if (rows === 0) return;
    const totals = { calls: rows + 1, micros: (rows + 1) * MICROS_PER_ROW };
    addUsage(this.sql, dayOf(this.now()), { ...STORAGE, fund }, totals);
    this.isWritable = true;
  }
}
