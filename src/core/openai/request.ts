import type { Message } from '../engine/types/runtime.ts';
import { ServiceError } from './reply.ts';

export interface ChatRequest {
  model?: string;
  messages: Message[];
  maxTokens: number;
  temperature: number;
  stream: boolean;
  /** Optional fields, such as a JSON schema or a reasoning switch. Any that the server rejects is then left out. */
  optionalFields?: Record<string, unknown>;
}

/** The fields that turn reasoning off. The first is Ollama's, Groq's and OpenAI's, and the second llama-server's. */
export const NO_THINKING = { reasoning_effort: 'none', chat_template_kwargs: { enable_thinking: false } };

/** Fields that these hosts are known to reject, so that no call is wasted on finding out. */
const UNSUPPORTED_FIELDS: Record<string, string[] | undefined> = {
  'api.groq.com': ['chat_template_kwargs', 'logprobs'],
  'api.openai.com': ['chat_template_kwargs', 'max_tokens'],
};

/** How an error message may refer to a field, other than by its exact name. */
const ERROR_PATTERNS: Record<string, RegExp | undefined> = {
  reasoning: /reasoning/i,
  reasoning_effort: /reasoning|thinking/i,
  chat_template_kwargs: /thinking/i,
  response_format: /response.format|json.schema/i,
  // Match only the newer name: errors also mention `max_tokens` when its value is too high, which renaming cannot fix.
  max_tokens: /max_completion_tokens/,
};

/** Builds chat requests for one model on one server, and learns from errors which fields the server rejects. */
export class RequestBuilder {
  readonly refused: Set<string>;

  constructor(url: string | undefined) {
    this.refused = new Set(url ? UNSUPPORTED_FIELDS[new URL(url).host] : []);
  }

  body({ model, messages, maxTokens, temperature, stream, optionalFields }: ChatRequest): Record<string, unknown> {
    const optional = Object.entries({ temperature, ...optionalFields }).filter(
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

  /** Records the optional fields of `body` that the error rejects. True if there are any, so a retry may succeed. */
  learn(error: unknown, body: Record<string, unknown>): boolean {
    if (!(error instanceof ServiceError) || ![400, 422].includes(error.status)) return false;
    const isNamed = (name: string): boolean =>
      ERROR_PATTERNS[name]?.test(error.message) || (name !== 'max_tokens' && error.message.includes(name));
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
    // Do not follow redirects, which would send the request to a URL that the owner did not configure.
    redirect: 'manual',
    signal,
  });
}
