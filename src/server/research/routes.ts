import { Hono, type Context } from 'hono';
import { z } from 'zod';
import { MAX_RESEARCH_QUESTION, type ResearchEvent } from '../../core/gateway/research-protocol.ts';
import type { CascadeServices } from '../cascade/services.ts';
import {
  admitOrigin,
  bearer,
  hasKey,
  tokenSubject,
  limitBody,
  OWNER_KEY,
  readBody,
  refuse,
  type Env,
} from '../gateway/guard/http.ts';
import { networkOf } from '../gateway/guard/visitor.ts';
import { accessDigest, Passes } from './access.ts';
import { oneLine } from './agents/results.ts';
import type { ResearchService, Job } from './service.ts';
import { streamEvents } from './stream.ts';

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

export function researchRoutes(services: CascadeServices, research: ResearchService): Hono<Env> {
  const { config, secrets, signer } = services;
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
    const [job, events] = [await admit(c), [] as ResearchEvent[]];
    const refusal = await job((event) => events.push(event), c.req.raw.signal);
    return refusal ? refuse(refusal, c, { events }) : c.json({ events });
  });

  app.post('/research/access', async (c) => {
    const visitor = await visitorOf(c);
    const { code } = await readBody(c, codeSchema);
    research.budget.admitAttempt(visitor);
    return c.json(await passes.signIn(code, c));
  });

  return app;
}
