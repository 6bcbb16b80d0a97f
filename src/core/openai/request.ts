import type { Message } from '../engine/types/runtime.ts';
import { ServiceError } from './reply.ts';

export interface ChatRequest {
  model?: string;
  messages: Message[];
  maxTokens: number;
  temperature: number;
  stream: boolean;
  /** Fields that are only a wish, such as a schema or a switch for reasoning. A server that refuses one is asked without. */
  wishes?: Record<string, unknown>;
}

/** What these services are known to refuse, so that no call is spent on finding it out. */
const KNOWN_REFUSALS: Record<string, string[] | undefined> = {
  'api.groq.com': ['chat_template_kwargs', 'logprobs'],
  'api.openai.com': ['chat_template_kwargs', 'max_tokens'],
};

/** How a refusal may name a field, besides by the field's own name. */
const MENTIONS: Record<string, RegExp | undefined> = {
  reasoning: /reasoning/i,
  reasoning_effort: /reasoning|thinking/i,
  chat_template_kwargs: /thinking/i,
  response_format: /response.format|json.schema/i,
  // It is also named when its value is too high, which the newer name would not mend.
  max_tokens: /max_completion_tokens/,
};

/** Writes chat requests for one model of one server, and learns which fields that refuses. */
export class RequestBuilder {
  readonly refused: Set<string>;

  constructor(url: string | undefined) {
    this.refused = new Set(url ? KNOWN_REFUSALS[new URL(url).host] : []);
  }

  body({ model, messages, maxTokens, temperature, stream, wishes }: ChatRequest): Record<string, unknown> {
    const optional = Object.entries({ temperature, ...wishes }).filter(
      ([name, value]) => value !== undefined && !this.refused.has(name),
    );
    return {
      model,
      messages,
      // OpenAI's reasoning models take only the newer name, and Ollama reads only the older.
      [this.refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: maxTokens,
      stream,
      ...Object.fromEntries(optional),
    };
  }

  /** Whether the error refuses a field of `body` that the next request can do without. */
  learn(error: unknown, body: Record<string, unknown>): boolean {
    if (!(error instanceof ServiceError) || ![400, 422].includes(error.status)) return false;
    const isNamed = (name: string): boolean =>
      MENTIONS[name]?.test(error.message) || (name !== 'max_tokens' && error.message.includes(name));
    const named = Object.keys(body).filter(
      (name) => !['model', 'messages', 'stream', 'max_completion_tokens'].includes(name) && isNamed(name),
    );
    for (const name of named) this.refused.add(name);
    return named.length > 0;
  }
}

export function sendRequest(
  url: string,
  body: object | undefined,
  key: unknown,
  signal: AbortSignal,
): Promise<Response> {
  return fetch(url, {
    method: body ? 'POST' : 'GET',
    headers: {
      'content-type': 'application/json',
      ...(typeof key === 'string' && key && { authorization: `Bearer ${key}` }),
    },
    body: body && JSON.stringify(body),
    // A redirect would be a call that nobody configured.
    redirect: 'manual',
    signal,
  });
}
