import { Hono } from 'hono';
import { streamSSE } from 'hono/streaming';
import { z } from 'zod';
import { withTimeout } from '../../core/engine/abort/timeout.ts';
import { hasKey, limitBody, readBody, type Env } from '../gateway/guard/http.ts';
import { Refusal } from '../gateway/refusal.ts';
import { CallLimit, CallBudget } from './call-budget.ts';
import type { Served } from './cascade.ts';
import type { CascadeServices } from './model-pool.ts';
import { clientTask } from './task.ts';

/** The environment variable that holds the API's key. If it is unset, the route is disabled. */
const CASCADE_KEY = 'SCOUT_CASCADE_KEY';
const TASK_HEADER = 'X-Scout-Task';
const TOKENS = { usual: 256, most: 4096 };

const content = z.union(
  [
    z.string(),
    z
      .array(z.object({ type: z.literal('text'), text: z.string() }))
      .transform((parts) => parts.map(({ text }) => text).join('\n')),
  ],
  'must be text',
);
const role = z
  .enum(['system', 'developer', 'user', 'assistant'])
  .transform((name) => (name === 'developer' ? 'system' : name));
const tokens = z.int().positive().max(TOKENS.most).nullish();
const unsupported = z.null('is not supported').optional();

/** The operator chooses the model and the temperature, so a client's values are ignored. */
const requestSchema = z.object({
  messages: z
    .array(z.object({ role, content }))
    .refine((messages) => messages.at(-1)?.role === 'user', 'must end with a user’s message'),
  max_tokens: tokens,
  max_completion_tokens: tokens,
  response_format: z.looseObject({ type: z.string() }).nullish(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().optional() }).nullish(),
  n: z.literal(1).nullish(),
  tools: unsupported,
  functions: unsupported,
  stop: unsupported,
});

/** What a reply and each of its chunks have in common. `scout` is Scout's own addition. */
function envelope(
  { reply, servedBy, confidence, escalated, certified, allTeacherMicros }: Served<string>,
  budget: CallBudget,
): object {
  return {
    id: `chatcmpl-${crypto.randomUUID()}`,
    created: Math.floor(Date.now() / 1000),
    model: reply.model,
    scout: { servedBy, confidence, escalated, certified, cost: budget.micros, allTeacherCost: allTeacherMicros },
  };
}

/** The cascade, in the form of OpenAI's `/chat/completions`. */
export function completionRoutes({ config, secrets, cascade, modelPool, log }: CascadeServices): Hono<Env> {
  return new Hono<Env>().post('/', limitBody(config.limits), async (c) => {
    if (!secrets[CASCADE_KEY]) throw new Refusal('not-found');
    if (!hasKey(c, secrets[CASCADE_KEY])) throw new Refusal('key');
    const name = c.req.header(TASK_HEADER) ?? '';
    if (!/^[\w.-]{1,64}$/.test(name)) {
      const detail = `${TASK_HEADER} must name the task, in 1 to 64 letters, digits, dots, dashes or underscores.`;
      throw new Refusal('bad-request', { detail });
    }
    const request = await readBody(c, requestSchema);
    const maxTokens = request.max_completion_tokens ?? request.max_tokens ?? TOKENS.usual;
    const prompt = { messages: request.messages, maxTokens, format: request.response_format ?? undefined };

    const billing = {
      fund: 'public' as const,
      budget: new CallBudget(new CallLimit(config.limits.callsPerRun - 1), 1),
      faults: [],
    };
    const served = await withTimeout(c.req.raw.signal, config.deadline * 1000, (signal) =>
      cascade.answer({ task: clientTask(name), prompt }, { ...billing, models: modelPool.modelsFor(billing), signal }),
    ).finally(() => log({ task: name, calls: billing.budget.calls, faults: billing.faults }));

    const { text, cut, tokens } = served.reply;
    const common = envelope(served, billing.budget);
    const message = { role: 'assistant', content: text, refusal: null };
    const choice = { index: 0, finish_reason: cut ? 'length' : 'stop', logprobs: null };
    const usage = {
      prompt_tokens: tokens.input,
      completion_tokens: tokens.output,
      total_tokens: tokens.input + tokens.output,
    };
    if (!request.stream)
      return c.json({ ...common, object: 'chat.completion', choices: [{ ...choice, message }], usage });
    // The reply is chosen only after all samples are complete, so it is streamed as one chunk.
    const chunks = [
      { choices: [{ ...choice, delta: message }] },
      ...(request.stream_options?.include_usage ? [{ choices: [], usage }] : []),
    ].map((chunk) => JSON.stringify({ ...common, object: 'chat.completion.chunk', ...chunk }));
    return streamSSE(c, async (stream) => {
      for (const data of [...chunks, '[DONE]']) await stream.writeSSE({ data });
    });
  });
}
