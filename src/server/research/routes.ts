import { Hono, type Context } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { MAX_RESEARCH_QUESTION, PASS_HEADER, type ResearchEvent } from '../../core/gateway/research-protocol.ts';
import type { CascadeServices } from '../cascade/model-pool.ts';
import {
  admitOrigin,
  bearer,
  hasKey,
  limitBody,
  networkOf,
  OWNER_KEY,
  readBody,
  refuse,
  tokenSubject,
  type Env,
} from '../gateway/guard/http.ts';
import type { Feature } from '../gateway/routes/routes.ts';
import { accessDigest, Passes } from './access.ts';
import { oneLine } from './agents/results.ts';
import { ResearchService, type Job } from './service.ts';

const KEEP_ALIVE_MS = 15_000;

function streamEvents(c: Context<Env>, job: Job): Response {
  // nginx would otherwise buffer the events.
  c.header('X-Accel-Buffering', 'no');
  return streamSSE(c, async (stream) => {
    const disconnected = new AbortController();
    stream.onAbort(() => disconnected.abort());
    // Writes are queued, so that a slow client does not block the run.
    let written: Promise<unknown> = Promise.resolve();
    const write = (text: string): void => void (written = written.then(() => stream.write(`${text}\n\n`)));
    const timer = setInterval(() => write(': keep-alive'), KEEP_ALIVE_MS);
    const work = job(
      (event) => write(`data: ${JSON.stringify(event)}`),
      AbortSignal.any([c.req.raw.signal, disconnected.signal]),
    );
    c.env.waitUntil(work);
    await work.finally(() => clearInterval(timer));
    await written;
  });
}

const requestSchema = z.strictObject({
  question: z
    .string()
    .overwrite(oneLine)
    .min(1, 'is empty')
    .refine(
      (text) => [...text].length <= MAX_RESEARCH_QUESTION,
      `may have ${MAX_RESEARCH_QUESTION} characters at most`,
    ),
  language: z.string().max(35).optional(),
});
const codeSchema = z.strictObject({ code: z.string().trim().min(1).max(200) });

export function researchFeature(services: CascadeServices): Feature {
  const { config, secrets, signer } = services;
  const research = new ResearchService(services);
  const passes = new Passes(signer, accessDigest(secrets));
  const app = new Hono<Env>().use('/research/*', limitBody(config.limits));

  /** Checks the origin and the token, and resolves to the visitor's label. */
  async function visitorOf(c: Context<Env>): Promise<string> {
    admitOrigin(c, config.origins);
    await signer.check(bearer(c), tokenSubject(c), config.token);
    return signer.label(networkOf(c.env.address));
  }

  async function admit(c: Context<Env>): Promise<Job> {
    const visitor = hasKey(c, secrets[OWNER_KEY]) ? undefined : await visitorOf(c);
    const fund = visitor === undefined || (await passes.isHolder(c)) ? 'holders' : 'public';
    return research.admit({ ...(await readBody(c, requestSchema)), fund, visitor });
  }

  app.post('/research/stream', async (c) => streamEvents(c, await admit(c)));

  app.post('/research', async (c) => {
    const job = await admit(c);
    const events: ResearchEvent[] = [];
    const refusal = await job((event) => events.push(event), c.req.raw.signal);
    return refusal ? refuse(refusal, c, { events }) : c.json({ events });
  });

  app.post('/research/access', async (c) => {
    const visitor = await visitorOf(c);
    const { code } = await readBody(c, codeSchema);
    research.budget.admitAttempt(visitor);
    return c.json(await passes.signIn(code, c));
  });

  return {
    routes: app,
    status: () => ({ research: research.status }),
    headers: [PASS_HEADER],
    // A visitor who has entered the access code keeps their pass in a cookie.
    usesCookies: config.research !== undefined,
  };
}
