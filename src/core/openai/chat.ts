import type { Completion, Message } from '../engine/types/runtime.ts';
import { withoutThinking, type ReplyReader } from './reply.ts';

/** Added to a request's body. A field that is null is left out. */
type Fields = Record<string, unknown>;

/** One model on one server. */
export interface ChatServer {
  type: 'openai' | 'openrouter' | 'workers-ai';
  /** The base URL. Absent for the Workers AI binding. */
  url?: string;
  model?: string;
  stream: boolean;
  /** Added to the token limit, for a model that thinks. */
  reasoningTokens: number;
  fields?: Fields;
}

export interface Chat {
  messages: Message[];
  maxTokens: number;
  temperature: number;
  /** OpenAI's `response_format`. Like `scored`, it is not sent to a server that does not take it. */
  format?: object;
  /** Requests log probabilities. */
  scored?: boolean;
}

export interface Reply extends Completion {
  model: string;
  /** The mean log probability of the reply's tokens. */
  logProbability?: number;
}

/** Room for a model that thinks although it was asked not to, or cannot be asked. */
export const REASONING_TOKENS = 512;

const TEMPLATE_SWITCH = { chat_template_kwargs: { enable_thinking: false } };

/** Services use HTTPS and refuse fields that they do not know. Ollama and llama.cpp use plain HTTP, and ignore them. */
export const isOwnServer = (url: string): boolean => url.startsWith('http:');

/** How a server departs from the common fields, by its documentation. */
function fieldsOf({ type, url = '', model = '' }: ChatServer): Fields {
  if (type === 'openrouter') return { reasoning: { enabled: false, exclude: true } };
  // Workers AI has other formats for the last two.
  if (type === 'workers-ai') return { ...TEMPLATE_SWITCH, response_format: null, logprobs: null };
  // Only some of Groq's models take a schema.
  if (url.startsWith('https://api.groq.com/')) return { response_format: null, logprobs: null };
  // OpenAI's models after GPT-4 reason, and then take no sampling fields.
  if (url.startsWith('https://api.openai.com/'))
    return { max_tokens: null, ...(!/gpt-[34]/.test(model) && { temperature: null, logprobs: null }) };
  // The first switch is Ollama's, and the second llama.cpp's.
  return isOwnServer(url) ? { reasoning_effort: 'none', ...TEMPLATE_SWITCH } : {};
}

/** Asks for a chat completion. `send` makes the call, so that the gateway can meter it. */
export async function chat(
  server: ChatServer,
  request: Chat,
  send: (call: { url?: string; body: object; maxTokens: number }) => Promise<ReplyReader>,
): Promise<Reply> {
  const { url, model, stream } = server;
  const maxTokens = request.maxTokens + server.reasoningTokens;
  const fields: Fields = {
    temperature: request.temperature,
    response_format: request.format,
    logprobs: request.scored,
    stream_options: url && stream ? { include_usage: true } : null,
    ...fieldsOf(server),
    ...server.fields,
  };
  const body = {
    ...Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)),
    // Last, so that no setting can lift the limit that the ledger has reserved for.
    [fields.max_tokens === null ? 'max_completion_tokens' : 'max_tokens']: maxTokens,
    model: url && model,
    messages: request.messages,
    stream,
  };
  const reply = await send({ url: url && `${url}/chat/completions`, body, maxTokens });
  const { finish, tokens, logProbabilities: scores } = reply;
  // Granite sends no finish reason, so reaching the token limit is taken to mean that the reply was cut off.
  const isCut = finish ? finish !== 'stop' : (tokens?.output ?? 0) >= maxTokens;
  return {
    text: withoutThinking(reply.text),
    finish: isCut ? 'length' : 'stop',
    promptTokens: tokens?.input,
    completionTokens: tokens?.output,
    model: reply.model ?? model ?? '',
    logProbability: scores.length > 0 ? scores.reduce((sum, each) => sum + each) / scores.length : undefined,
  };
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
