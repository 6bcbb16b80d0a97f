import { Hono } from 'hono';
import { MAX_QUESTION } from '../../core/engine/guard/guard.ts';
import { reportSchema, type PostedReport } from '../../core/gateway/report.ts';
import { redact } from '../../core/language/text/redact.ts';
import type { Config } from '../gateway/config.ts';
import { admitOrigin, hasKey, limitBody, networkOf, OWNER_KEY, readBody, type Env } from '../gateway/guard/http.ts';
import type { Ledger } from '../gateway/ledger/ledger.ts';
import { MICROS_PER_ROW } from '../gateway/ledger/usage.ts';
import { Refusal } from '../gateway/refusal.ts';
import type { Feature, GatewayServices } from '../gateway/routes/routes.ts';
import { DAY, untilMidnight } from '../gateway/time.ts';

/** The rows that taking one report writes, with its count and its cost. */
const ROWS_PER_REPORT = 5;

const postedSchema = reportSchema.refine(({ type, message }) => type !== 'message' || message?.trim(), {
  path: ['message'],
  error: 'is empty',
});

/** Visitors' reports and messages, in the ledger. Nothing that is stored with them tells who sent them. */
export class Inbox {
  constructor(private readonly ledger: Ledger) {}

  /** As JSON Lines, oldest first. */
  get log(): string {
    return this.ledger
      .read<{ json: string }>('SELECT json FROM inbox WHERE until > ? ORDER BY number', this.ledger.now())
      .map(({ json }) => `${json}\n`)
      .join('');
  }

  /** Stores a report, or throws a Refusal. Messages have limits of their own, so that no flood of reports keeps one out. */
  take({ question, message, email, ...rest }: PostedReport, visitor: string, { inbox, limits }: Config): void {
    const { ledger } = this;
    const kind = rest.type === 'message' ? 'message' : 'report';
    const now = ledger.now();
    if (inbox.days === 0) throw new Refusal('not-found');
    ledger.checkRate(kind, kind === 'message' ? limits.visitorMessagesPerHour : limits.visitorReportsPerHour, visitor);
    ledger.checkRate(kind, limits.perHour);
    if (ledger.left(limits).micros < ROWS_PER_REPORT * MICROS_PER_ROW)
      throw new Refusal('quota', { retryAfter: untilMidnight(now) / 1000 });
    this.forgetExpired();
    const [stored] = ledger.read<{ n: number }>('SELECT count(*) AS n FROM inbox WHERE kind = ?', kind);
    if ((stored?.n ?? 0) >= inbox.most) throw new Refusal('quota', { detail: 'The inbox is full.' });

    // Only a message is meant for the owner's eyes as it is, and the visitor may have edited the question out of it.
    const words =
      kind === 'message' ? { question: '', message, email } : { question: redact(question.slice(0, MAX_QUESTION)) };
    const json = JSON.stringify({ ...rest, ...words, format: Number(rest.format), at: new Date(now).toISOString() });
    ledger.countTry(kind, visitor, 'answers');
    ledger.write('answers', (sql) =>
      sql.run('INSERT INTO inbox (until, kind, json) VALUES (?, ?, ?)', now + inbox.days * DAY, kind, json),
    );
  }

  forgetExpired(): void {
    this.ledger.write('answers', (sql) => sql.run('DELETE FROM inbox WHERE until <= ?', this.ledger.now()));
  }
}

export function inboxFeature({ ledger, config, secrets, signer }: GatewayServices): Feature {
  const inbox = new Inbox(ledger);
  const routes = new Hono<Env>()
    // It takes no token: a report is posted at once, since the visitor may be leaving, and it costs no model call.
    .post('/inbox', limitBody(config.limits), async (c) => {
      admitOrigin(c, config.origins);
      inbox.take(await readBody(c, postedSchema), await signer.label(networkOf(c.env.address)), config);
      return c.body(null, 204);
    })
    .get('/inbox', (c) => {
      if (!hasKey(c, secrets[OWNER_KEY])) throw new Refusal('not-found');
      inbox.forgetExpired();
      return c.text(inbox.log);
    });
  inbox.forgetExpired();
  return { routes, status: () => ({ inbox: { days: config.inbox.days } }) };
}
