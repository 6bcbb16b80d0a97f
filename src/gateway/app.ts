import { Hono, type Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { cors } from 'hono/cors';
import { PROTOCOL, type Pass, type Refused } from '../engine/hosted/protocol.ts';
import { answer } from './answer/answer.ts';
import { readAsk } from './guard/request.ts';
import { sameSecret, Signer } from './guard/signer.ts';
import { isAllowed, networkOf } from './guard/visitor.ts';
import type { Books } from './ledger/ledger.ts';
import { Library, type Site } from './library.ts';
import { MeteredClient, type Ai } from './providers/metered.ts';
import { Model } from './providers/model.ts';
import { Refusal } from './refusal.ts';
import { REPORT_DAYS, statementOf, statusOf } from './status.ts';

/** The variable that holds the key to `/v1/ledger`. Without it there is no such route. */
export const OWNER_KEY = 'SCOUT_OWNER_KEY';
const CHECKS_HEADER = 'X-Scout-Checks';

/** What Node or the Worker gives with each request. */
export interface Host {
  books: Books;
  /** The client's, as far as the host can vouch for it. */
  address: string;
  secrets: Record<string, unknown>;
  ai?: Ai;
  log(entry: object): void;
}

interface Env {
  Bindings: Host;
}

export interface Gateway {
  app: Hono<Env>;
  library: Library;
  /** Records the current builds in the ledger. The first request does so otherwise. */
  connect: (books: Books) => Promise<Signer>;
}

const bearer = (c: Context<Env>): string => c.req.header('Authorization')?.replace(/^Bearer /i, '') ?? '';
const holder = (c: Context<Env>): string[] => [networkOf(c.env.address), c.req.header('Origin') ?? ''];

function refuse(error: Error, c: Context<Env>): Response {
  // A message could hold a visitor's words, and the frames cannot.
  if (!(error instanceof Refusal)) c.env.log({ error: error.name, at: error.stack?.match(/^\s+at .*/gm)?.join('\n') });
  const { code, message, status, retryAfter } = error instanceof Refusal ? error : new Refusal('unavailable');
  if (retryAfter) c.header('Retry-After', String(retryAfter));
  return c.json({ error: { code, message } } satisfies Refused, status);
}

export async function createGateway(site: Site): Promise<Gateway> {
  const { config } = site;
  const library = await Library.open(site);
  const models = config.providers.map((provider) => new Model(provider));
  // The value is kept and not its promise, which in a Worker would die with the request that made it.
  let signer: Signer | undefined;
  const connect = async (books: Books): Promise<Signer> => {
    if (signer) return signer;
    const { secret, builds } = await books.open();
    for (const build of site.builds) if (!builds.includes(build.hash)) await books.keepBuild(build);
    return (signer = await Signer.of(secret));
  };

  const app = new Hono<Env>().onError(refuse).notFound((c) => refuse(new Refusal('not-found'), c));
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

  app.get('/status', async (c) => c.json(statusOf(site, await c.env.books.standing(config.limits))));

  app.get(`/${PROTOCOL}/ledger`, async (c) => {
    const key = c.env.secrets[OWNER_KEY];
    if (typeof key !== 'string' || !key || !sameSecret(bearer(c), key)) throw new Refusal('not-found');
    return c.json(statementOf(config, await c.env.books.usage(REPORT_DAYS)));
  });

  app.post(`/${PROTOCOL}/token`, async (c) => {
    const token = await (await connect(c.env.books)).issue(holder(c));
    const { deadline, wholeSite, gate } = config;
    return c.json({ token, ...config.token, deadline, wholeSite, gate: gate !== undefined } satisfies Pass);
  });

  const tooLarge = (): never => {
    throw new Refusal('too-large', { detail: `The limit is ${config.limits.bodyBytes} bytes.` });
  };
  app.post(`/${PROTOCOL}/answer`, bodyLimit({ maxSize: config.limits.bodyBytes, onError: tooLarge }), async (c) => {
    const { books, secrets, ai, address } = c.env;
    const keys = await connect(books);
    await keys.check(bearer(c), holder(c), config.token);
    const ask = readAsk(await c.req.json().catch(() => undefined));
    const denial = await books.admit(await keys.label(networkOf(address)), config.limits);
    if (denial) throw new Refusal(denial.denied, { retryAfter: denial.ms / 1000 });

    const client = new MeteredClient(books, config.limits, secrets, ai);
    const noted = { checks: [] as string[], faults: [] as string[] };
    const startedAt = Date.now();
    let outcome = 'error';
    try {
      const worded = await answer(ask, { ...noted, config, library, models, books, client, signal: c.req.raw.signal });
      outcome = worded.whole?.kind ?? (worded.wordings.length > 0 ? 'generated' : 'quoted');
      c.header(CHECKS_HEADER, noted.checks.join(', ') || undefined);
      return c.json(worded);
    } catch (error) {
      if (error instanceof Refusal) outcome = error.code;
      c.header(CHECKS_HEADER, noted.checks.join(', ') || undefined);
      throw error;
    } finally {
      c.env.log({ outcome: c.req.raw.signal.aborted ? 'cancelled' : outcome, ms: Date.now() - startedAt, ...noted });
    }
  });

  return { app, library, connect };
}
