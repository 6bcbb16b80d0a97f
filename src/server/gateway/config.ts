import { z } from 'zod';
import { formatSchema, listOf, text, texts } from '../../core/knowledge/schema.ts';
import { REASONING_TOKENS } from '../../core/openai/chat.ts';

export const CONFIG_FORMAT = 1;
/** The smallest research run: a planner, three searches, one triage, one reader, a writer, and digest lookups. */
const MIN_CALLS = 10;

const amount = z.coerce.number('must be a number').nonnegative();
const count = amount.int('must be a whole number');
const seconds = amount.positive().max(600);
const rate = z.strictObject({ input: amount, output: amount.default(0) });
const flag = z.union([z.boolean(), z.stringbool()], 'must be true or false');
const address = text
  .refine((url) => /^https?:\/\//.test(url) && URL.canParse(url), 'must be an http or https address')
  .transform((url) => url.replace(/\/+$/, ''));
const variable = text.refine(
  (name) => /^[A-Z_][A-Z\d_]*$/.test(name),
  'must be the name of an environment variable, not the key itself',
);
const origin = text
  .refine((url) => /^https?:\/\/[^*]+(:\*)?$/.test(url), 'must be like https://example.com')
  .refine((url) => URL.canParse(url.replace(/:\*$/, '')), 'is not an address')
  .transform((url) => (url.endsWith(':*') ? url.toLowerCase() : new URL(url).origin));
/** Scout reads every YAML scalar as text, and a server needs its type. */
const json: z.ZodType = z.lazy(() =>
  z.union([
    z
      .string()
      .regex(/^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?)$/)
      .transform((value): unknown => JSON.parse(value)),
    z.array(json),
    z.record(z.string(), json),
    z.unknown(),
  ]),
);

const common = {
  /** Dollars for a million tokens. A free model is metered at this price too. */
  price: rate.optional(),
  stream: flag.default(false),
  /** Whether the model may read unsure questions. If absent, it takes the reading test. */
  reads: flag.optional(),
  /** Seconds to wait before falling back to the next model. */
  timeout: seconds.default(20),
  /** Added to `max_tokens`, for a model that thinks although it was asked not to. */
  reasoningTokens: count.default(REASONING_TOKENS),
  /** Added to each chat request. Null leaves a field out. */
  fields: z.record(z.string(), json).optional(),
};

const providerSchema = z.discriminatedUnion(
  'type',
  [
    z.strictObject({
      ...common,
      type: z.literal('workers-ai'),
      model: text,
      /** Neurons (Cloudflare's billing unit) for a million tokens. */
      neurons: rate,
      /** With an account, calls go to the REST API instead of the Worker's binding. */
      account: text.optional(),
      url: address.default('https://api.cloudflare.com/client/v4'),
      key: variable.default('CLOUDFLARE_API_TOKEN'),
    }),
    z.strictObject({
      ...common,
      type: z.literal('openrouter'),
      model: text.default('openrouter/free'),
      url: address.default('https://openrouter.ai/api/v1'),
      key: variable.default('OPENROUTER_API_KEY'),
      freeRequests: count.default(50),
    }),
    z.strictObject({
      ...common,
      type: z.literal('openai'),
      model: text,
      url: address,
      key: variable.optional(),
      digest: text.refine((hex) => /^(sha256:)?[\da-f]{12,64}$/.test(hex), 'must be 12 to 64 hex digits').optional(),
      freeRequests: count.optional(),
    }),
  ],
  'must be workers-ai, openrouter or openai',
);

const searchSchema = z.discriminatedUnion(
  'type',
  [
    z.strictObject({
      type: z.literal('tavily'),
      url: address.default('https://api.tavily.com'),
      key: variable.default('TAVILY_API_KEY'),
      /** Dollars for one search. */
      price: amount.default(0.008),
      monthlyCredits: count.default(1000),
      timeout: common.timeout,
    }),
    z.strictObject({
      type: z.literal('searxng'),
      url: address,
      key: variable.optional(),
      price: amount.default(0),
      monthlyCredits: count.optional(),
      timeout: common.timeout,
    }),
  ],
  'must be tavily or searxng',
);

const researchSchema = z
  .strictObject({
    search: searchSchema.optional(),
    /** Simulated results and models, in place of the configured ones. */
    mock: flag.default(false),
    deadline: amount.positive().max(3600).default(120),
  })
  .refine(({ search, mock }) => search ?? mock, 'needs a "search" service');

const cascadeSchema = z.strictObject({
  /** If absent, the `providers` are the teacher. */
  teacher: providerSchema.optional(),
  student: providerSchema.optional(),
  /** An uncertified student, used where no certified student is available. */
  fallback: providerSchema.optional(),
  /** Tasks that only the teacher answers, besides the planner and the writer. */
  pinned: texts.default([]),
  /** Whether the teacher's answers are stored, with their prompts, as training rows for the student. */
  store: flag.default(false),
  mostRows: count.positive().default(5000),
  /** The share of a student's answers that the teacher checks. */
  audit: amount.max(1).default(0.05),
});

const decider = (threshold: number): z.ZodType<Decider | undefined> =>
  z.strictObject({ provider: providerSchema, threshold: amount.max(1).default(threshold) }).optional();

export const configSchema = z.strictObject({
  format: formatSchema(CONFIG_FORMAT),
  origins: listOf(origin),
  proxies: texts.default([]),
  providers: listOf(providerSchema),
  deadline: seconds.default(50),
  wholeSite: flag.default(false),
  wholeSiteTokens: count.default(15_000),
  judge: decider(0.5),
  gate: decider(0.15),
  /** How long reports and messages are kept, and how many of each. With no days, none is taken. */
  inbox: z.strictObject({ days: count.default(30), most: count.default(5000) }).prefault({}),
  research: researchSchema.optional(),
  cascade: cascadeSchema.prefault({}),
  token: z
    .strictObject({ wait: amount.max(60).default(2), expires: amount.positive().default(3600) })
    .refine(({ wait, expires }) => expires > wait, 'must expire later than its wait ends')
    .prefault({}),
  limits: z
    .strictObject({
      visitorPer10Minutes: count.default(8),
      visitorPerDay: count.default(40),
      visitorReportsPerHour: count.default(30),
      visitorMessagesPerHour: count.default(5),
      perHour: count.default(300),
      dollarsPerDay: amount.default(1),
      neuronsPerDay: amount.default(10_000),
      bodyBytes: count.positive().default(16_384),
      researchDollarsPerDay: amount.default(3),
      runsPerDay: count.default(30),
      visitorRunsPerHour: count.default(6),
      callsPerRun: count.min(MIN_CALLS, `must be at least ${MIN_CALLS}`).default(50),
      /** The share of each day's research that is kept for holders of the access code. */
      reserve: amount.max(1, 'must be a share, from 0 to 1').default(0),
    })
    .prefault({}),
});

export type Provider = z.output<typeof providerSchema>;
export type Search = z.output<typeof searchSchema>;
/** Any outside service: a model provider or a search engine. */
export type Service = Provider | Search;
export type Config = z.output<typeof configSchema>;
export type Limits = Config['limits'];

/** A decision model, and the minimum probability of yes for a text to pass. */
export interface Decider {
  provider: Provider;
  threshold: number;
}

export function providersOf({ providers, judge, gate, cascade }: Config): Provider[] {
  const others = [judge?.provider, gate?.provider, cascade.teacher, cascade.student, cascade.fallback];
  return [...providers, ...others.filter((provider) => provider !== undefined)];
}

export function teachersOf({ providers, cascade }: Config): Provider[] {
  return cascade.teacher ? [cascade.teacher] : providers;
}

/** The search service, unless research is off or simulated. */
export function searchOf({ research }: Config): Search | undefined {
  return research?.mock ? undefined : research?.search;
}

export function usesBinding(provider: Provider): boolean {
  return provider.type === 'workers-ai' && !provider.account;
}

/** The environment variables that hold the providers' keys. */
export function keysOf(config: Config): string[] {
  const keyed = [...providersOf(config).filter((provider) => !usesBinding(provider)), searchOf(config)];
  return [...new Set(keyed.flatMap((service) => service?.key ?? []))];
}
