import { Hono, type Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { cors } from 'hono/cors';
import { PROTOCOL, type Pass, type Refused } from '../engine/hosted/protocol.ts';
import { answer } from './answer/answer.ts';
import { readAsk } from './guard/request.ts';
import { sameSecret, Signer } from './guard/signer.ts';
import { isAllowed, networkOf } from './guard/visitor.ts';
import type { Ledger } from './ledger/ledger.ts';
import { Library, type Site } from './library.ts';
import { MeteredClient, type Ai } from './providers/metered.ts';
import { Model } from './providers/model.ts';
import { Refusal } from './refusal.ts';
import { REPORT_DAYS, statementOf, statusOf } from './status.ts';

/** The variable that holds the key to `/v1/ledger`. Without it there is no such route. */
export const OWNER_KEY = 'SCOUT_OWNER_KEY';
const CHECKS_HEADER = 'X-Scout-Checks';

/** What Node or the Durable Object gives the gateway. */
export interface Host {
  ledger: Ledger;
  secrets: Record<string, unknown>;
  ai?: Ai;
  log: (entry: object) => void;
}

interface Env {
  /** The client's address, as far as the host can vouch for it. */
  Bindings: { address: string };
}

const bearer = (c: Context<Env>): string => c.req.header('Authorization')?.replace(/^Bearer /i, '') ?? '';
const holder = (c: Context<Env>): string[] => [networkOf(c.env.address), c.req.header('Origin') ?? ''];

function refuse({ code, message, status, retryAfter }: Refusal, c: Context<Env>): Response {
  if (retryAfter) c.header('Retry-After', String(retryAfter));
  return c.json({ error: { code, message } } satisfies Refused, status);
}

export async function createGateway(site: Site, { ledger, secrets, ai, log }: Host): Promise<Hono<Env>> {
  const { config } = site;
  const library = await Library.open(site);
  for (const build of site.builds) ledger.keepBuild(build);
  const signer = await Signer.of(ledger.secret);
  const models = config.providers.map((provider) => new Model(provider));
  const client = new MeteredClient(ledger, config.limits, secrets, ai);

  const app = new Hono<Env>().notFound((c) => refuse(new Refusal('not-found'), c));
  app.onError((error, c) => {
    if (error instanceof Refusal) return refuse(error, c);
    // A message could hold a visitor's words, and the frames cannot.
    log({ error: error.name, at: error.stack?.match(/^\s+at .*/gm)?.join('\n') });
    return refuse(new Refusal('unavailable'), c);
  });
  app.use(
    cors({
      origin: (origin) => (isAllowed(origin, config.origins) ? origin : undefined),
      allowMethods: ['GET', 'POST'],
      allowHeaders: ['Authorization', 'Content-Type'],
      exposeHeaders: ['Retry-After', CHECKS_HEADER],
      maxAge: 7200,
    }),
  );
  app.use((c, next) => {
    c.header('Cache-Control', 'no-store');
    if (c.req.method === 'POST' && !isAllowed(c.req.header('Origin') ?? '', config.origins))
      throw new Refusal('origin');
    return next();
  });

  app.get('/status', (c) => c.json(statusOf(site, ledger.standing(config.limits))));

  app.get(`/${PROTOCOL}/ledger`, (c) => {
    const key = secrets[OWNER_KEY];
    if (typeof key !== 'string' || !key || !sameSecret(bearer(c), key)) throw new Refusal('not-found');
    return c.json(statementOf(config, ledger.usage(REPORT_DAYS)));
  });

  app.post(`/${PROTOCOL}/token`, async (c) => {
    const token = await signer.issue(holder(c));
    const { deadline, wholeSite, gate } = config;
    return c.json({ token, ...config.token, deadline, wholeSite, gate: gate !== undefined } satisfies Pass);
  });

  const tooLarge = (): never => {
    throw new Refusal('too-large', { detail: `The limit is ${config.limits.bodyBytes} bytes.` });
  };
  app.post(`/${PROTOCOL}/answer`, bodyLimit({ maxSize: config.limits.bodyBytes, onError: tooLarge }), async (c) => {
    await signer.check(bearer(c), holder(c), config.token);
    const ask = readAsk(await c.req.json().catch(() => undefined));
    const denial = ledger.admit(await signer.label(networkOf(c.env.address)), config.limits);
    if (denial) throw new Refusal(denial.denied, { retryAfter: denial.ms / 1000 });

    const noted = { checks: [] as string[], faults: [] as string[] };
    const startedAt = Date.now();
    let outcome = 'error';
    try {
      const worded = await answer(ask, { ...noted, config, library, models, ledger, client, signal: c.req.raw.signal });
      outcome = worded.whole?.kind ?? (worded.wordings.length > 0 ? 'generated' : 'quoted');
      c.header(CHECKS_HEADER, noted.checks.join(', ') || undefined);
      return c.json(worded);
    } catch (error) {
      if (error instanceof Refusal) outcome = error.code;
      c.header(CHECKS_HEADER, noted.checks.join(', ') || undefined);
      throw error;
    } finally {
      log({ outcome: c.req.raw.signal.aborted ? 'cancelled' : outcome, ms: Date.now() - startedAt, ...noted });
    }
  });

  return app;
}
