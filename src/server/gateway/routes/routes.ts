import type { Hono } from 'hono';
import { cors } from 'hono/cors';
import { PROTOCOL, type TokenResponse } from '../../../core/engine/hosted/protocol.ts';
import type { Knowledge } from '../../../core/knowledge/knowledge.ts';
import { answer } from '../answer/answer.ts';
import { PackageStore, type Site } from '../answer/packages.ts';
import { configSchema, type Config } from '../config.ts';
import {
  admitOrigin,
  bearer,
  hasKey,
  isAllowed,
  limitBody,
  networkOf,
  OWNER_KEY,
  refusingApp,
  tokenSubject,
  type Env,
  type Host,
} from '../guard/http.ts';
import { readAnswerRequest } from '../guard/request.ts';
import { Signer } from '../guard/signer.ts';
import { MeteredClient } from '../providers/metered.ts';
import { Model } from '../providers/model.ts';
import { Refusal } from '../refusal.ts';
import { REPORT_DAYS, statusOf, usageReportOf } from './status.ts';

/** What the gateway shares with the features that are handed to it. */
export interface GatewayServices extends Host {
  config: Config;
  client: MeteredClient;
  signer: Signer;
  /** One for each of the site's languages, the main one first. */
  packages: Pick<Knowledge, 'settings' | 'language'>[];
}

/** An optional part of the gateway, such as research. */
export interface Feature {
  /** Mounted under `/v1`. They check the origin themselves, since a program that calls with a key sends none. */
  routes: Hono<Env>;
  /** Fields to add to the reply of `GET /status`. */
  status?(): object;
  /** Request headers that its routes read, which CORS must allow. */
  headers?: string[];
  usesCookies?: boolean;
}

const CHECKS_HEADER = 'X-Scout-Checks';
const OTHER_BUILD =
  'The page has another build. If the package has changed, restart or deploy the gateway, and publish the site.';

export async function createGateway(
  site: Site,
  host: Host,
  createFeatures: (services: GatewayServices) => Feature[],
): Promise<Hono<Env>> {
  // A stored site lacks the defaults of the settings that were added after it was written.
  const config = configSchema.parse(site.config);
  const { ledger, secrets, log } = host;
  const packageStore = await PackageStore.open(site);
  const signer = await Signer.of(ledger.secret);
  const models = config.providers.map((provider) => new Model(provider));
  const client = new MeteredClient(ledger, config.limits, secrets, host.ai);
  const features = createFeatures({ ...host, config, client, signer, packages: packageStore.packages });

  const app = refusingApp(log);
  app.use(
    cors({
      origin: (origin) => (isAllowed(origin, config.origins) ? origin : undefined),
      allowMethods: ['GET', 'POST'],
      allowHeaders: ['Authorization', 'Content-Type', ...features.flatMap(({ headers = [] }) => headers)],
      exposeHeaders: ['Retry-After', CHECKS_HEADER],
      credentials: features.some(({ usesCookies }) => usesCookies),
      maxAge: 7200,
    }),
  );
  app.use((c, next) => {
    c.header('Cache-Control', 'no-store');
    return next();
  });

  app.get('/status', (c) => {
    const own = statusOf(site, ledger.standing(config.limits));
    return c.json(features.reduce((all, feature) => ({ ...all, ...feature.status?.() }), own));
  });

  app.get(`/${PROTOCOL}/ledger`, (c) => {
    if (!hasKey(c, secrets[OWNER_KEY])) throw new Refusal('not-found');
    return c.json(usageReportOf(config, ledger.usage(REPORT_DAYS)));
  });

  for (const { routes } of features) app.route(`/${PROTOCOL}`, routes);
  app.post('*', (c, next) => {
    admitOrigin(c, config.origins);
    return next();
  });

  app.post(`/${PROTOCOL}/token`, async (c) => {
    const token = await signer.issue(tokenSubject(c));
    const { deadline, wholeSite, gate } = config;
    return c.json({ token, ...config.token, deadline, wholeSite, gate: gate !== undefined } satisfies TokenResponse);
  });

  app.post(`/${PROTOCOL}/answer`, limitBody(config.limits), async (c) => {
    await signer.check(bearer(c), tokenSubject(c), config.token);
    const request = readAnswerRequest(await c.req.json().catch(() => undefined));
    const denial = ledger.admit(await signer.label(networkOf(c.env.address)), config.limits);
    if (denial) throw new Refusal(denial.denied, { retryAfter: denial.ms / 1000 });

    const diagnostics = { checks: [] as string[], faults: [] as string[] };
    const startedAt = Date.now();
    let outcome = 'error';
    try {
      const response = await answer(request, {
        ...diagnostics,
        config,
        packageStore,
        models,
        ledger,
        client,
        signal: c.req.raw.signal,
      });
      outcome = response.whole?.kind ?? (response.wordings.length > 0 ? 'generated' : 'quoted');
      c.header(CHECKS_HEADER, diagnostics.checks.join(', ') || undefined);
      return c.json(response);
    } catch (error) {
      if (error instanceof Refusal) outcome = error.code;
      c.header(CHECKS_HEADER, diagnostics.checks.join(', ') || undefined);
      throw error;
    } finally {
      if (c.req.raw.signal.aborted) outcome = 'cancelled';
      log({ outcome, ms: Date.now() - startedAt, ...diagnostics, ...(outcome === 'build' && { advice: OTHER_BUILD }) });
    }
  });

  return app;
}
