import type { Completion, CompletionRequest, Runtime } from '../engine/types/runtime.ts';
import { SpeedMeter } from '../runtime/usage.ts';
import { chat, isOwnServer, REASONING_TOKENS, sendRequest, type ChatServer } from './chat.ts';
import { BrokenReply, ReplyReader, ServiceError, withoutThinking } from './reply.ts';

export interface ServerOptions {
  /** An OpenAI-compatible base URL, such as `http://127.0.0.1:11434/v1`. */
  url: string;
  model?: string;
  apiKey?: string;
  /** Called as each call ends, with the reason if it got no whole reply. */
  onCall?: (failure?: string) => void;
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
export function serverRuntime({ url: base, model, apiKey, onCall }: ServerOptions): Runtime {
  const url = base.replace(/\/+$/, '');
  const reasoningTokens = isOwnServer(url) ? 0 : REASONING_TOKENS;
  const server: ChatServer = { type: 'openai', url, model, stream: true, reasoningTokens };
  const meter = new SpeedMeter();

  /** Servers differ in what they make of a prefilled reply, so `opening` is left to the prompt's own examples. */
  async function complete(request: CompletionRequest): Promise<Completion> {
    const { signal } = request;
    const sentAt = performance.now();
    let firstTextAt: number | undefined;
    let text = '';
    const received = new ReplyReader((soFar) => {
      signal.throwIfAborted();
      firstTextAt ??= performance.now();
      text = withoutThinking(soFar);
      request.onText?.(text);
    });
    try {
      const reply = await chat(server, { ...request, temperature: 0 }, async (call) => {
        await received.read(await sendRequest(call.url ?? url, call.body, apiKey, signal));
        if (!received.finish) throw new BrokenReply('unfinished');
        return received;
      });
      const { tokens } = received;
      if (firstTextAt !== undefined && tokens) {
        meter.record(
          { tokens: tokens.input, ms: firstTextAt - sentAt },
          { tokens: tokens.output - 1, ms: performance.now() - firstTextAt },
        );
      }
      onCall?.();
      return reply;
    } catch (cause) {
      const failure = `The model server at ${url} ${signal.aborted ? 'did not finish in time.' : explain(cause)}`;
      onCall?.(failure);
      if (signal.aborted) return { text, finish: 'abort' };
      throw new Error(failure, { cause });
    }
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
