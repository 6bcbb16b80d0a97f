import type { Completion, CompletionRequest, Runtime } from '../engine/types/runtime.ts';
import { SpeedMeter } from '../runtime/speed.ts';
import { BrokenReply, ReplyReader, ServiceError, withoutThinking } from './reply.ts';
import { NO_THINKING, RequestBuilder, sendRequest } from './request.ts';

export interface ServerOptions {
  /** An OpenAI-compatible base URL, such as `http://127.0.0.1:11434/v1`. */
  url: string;
  model?: string;
  apiKey?: string;
}

function explain(error: unknown): string {
  if (error instanceof ServiceError)
    return `${error.status === 200 ? 'failed' : `answered ${error.status}`}: ${error.explanation}`;
  if (error instanceof BrokenReply)
    return error.fault === 'endless' ? 'sent a reply without end.' : 'ended its stream before the reply was finished.';
  return error instanceof SyntaxError
    ? 'sent something that is not JSON.'
    : 'cannot be reached, or dropped the connection.';
}

/** A runtime that calls an OpenAI-compatible server, such as Ollama. */
export function serverRuntime({ url: base, model, apiKey }: ServerOptions): Runtime {
  const url = `${base.replace(/\/+$/, '')}/chat/completions`;
  const builder = new RequestBuilder(URL.canParse(url) ? url : undefined);
  const meter = new SpeedMeter();

  /** Servers differ in what they make of a prefilled reply, so `opening` is left to the prompt's own examples. */
  async function send(request: CompletionRequest, received: ReplyReader): Promise<void> {
    const { messages, maxTokens, signal } = request;
    const optionalFields = { stream_options: { include_usage: true }, ...NO_THINKING };
    const body = builder.body({ model, messages, maxTokens, temperature: 0, stream: true, optionalFields });
    const response = await sendRequest(url, body, apiKey, signal);
    await received.read(response).catch((error: unknown) => {
      if (!builder.learn(error, body)) throw error;
      return send(request, received);
    });
  }

  async function complete(request: CompletionRequest): Promise<Completion> {
    const sentAt = performance.now();
    let firstTextAt: number | undefined;
    let text = '';
    const received = new ReplyReader((soFar) => {
      request.signal.throwIfAborted();
      firstTextAt ??= performance.now();
      text = withoutThinking(soFar);
      request.onText?.(text);
    });
    try {
      await send(request, received);
      if (!received.finish) throw new BrokenReply('unfinished');
    } catch (cause) {
      if (request.signal.aborted) return { text, finish: 'abort' };
      throw new Error(`The model server at ${url} ${explain(cause)}`, { cause });
    }
    const { finish, tokens } = received;
    if (firstTextAt !== undefined && tokens) {
      meter.record(
        { tokens: tokens.input, ms: firstTextAt - sentAt },
        { tokens: tokens.output - 1, ms: performance.now() - firstTextAt },
      );
    }
    const counts = tokens && { promptTokens: tokens.input, completionTokens: tokens.output };
    return { text, finish: finish === 'stop' ? 'stop' : 'length', ...counts };
  }

  return {
    name: 'hosted',
    model: model ?? 'default',
    get speed() {
      return meter.speed;
    },
    complete,
    dispose: () => Promise.resolve(),
  };
}
