import { createParser } from 'eventsource-parser';

const MAX_REPLY_CHARACTERS = 1_000_000;

/** A failure that a service has reported. Its message can repeat the question, so it must not reach a log. */
export class ServiceError extends Error {
  readonly status: number;
  /** The service's own error code, or NaN. */
  readonly code: number;

  /** `error` is in any of the services' forms: a string, or an object with a code and a message. */
  constructor(
    readonly error: unknown,
    httpStatus: number,
    readonly retryAfter?: string | null,
  ) {
    super(typeof error === 'string' ? error : JSON.stringify(error ?? ''));
    this.code = Number(
      (error as { code?: unknown } | undefined)?.code ?? /^(?:\w+: )*(\d{4}):/.exec(this.message)?.[1],
    );
    // Some services send an error with HTTP 200, and put the real status in its code.
    this.status = httpStatus === 200 && this.code >= 400 && this.code < 600 ? this.code : httpStatus;
  }

  /** The service's message, to show to the owner only. */
  get explanation(): string {
    const { message } = (this.error ?? {}) as { message?: unknown };
    return (typeof message === 'string' ? message : this.message).slice(0, 300);
  }
}

/** A reply that ended early (`unfinished`) or exceeded `MAX_REPLY_CHARACTERS` (`endless`). */
export class BrokenReply extends Error {
  constructor(readonly fault: 'unfinished' | 'endless') {
    super(fault);
  }
}

/** The fields that Scout reads from any provider's reply or stream chunk. Any of them may be missing. */
export interface Body {
  error?: unknown;
  errors?: unknown[];
  result?: Body;
  model?: unknown;
  response?: unknown;
  choices?: {
    message?: { content?: unknown };
    delta?: { content?: unknown };
    finish_reason?: string | null;
    logprobs?: { content?: { logprob?: unknown }[] | null } | null;
    error?: unknown;
  }[];
  usage?: Record<string, unknown> | null;
  answers?: Record<string, { noul?: unknown } | undefined>;
  models?: { name?: string; digest?: string }[];
  results?: unknown;
  unresponsive_engines?: unknown[];
}

/** Accumulates a reply, streamed or whole. It stays readable after a failure, which may still have used tokens. */
export class ReplyReader {
  text = '';
  finish?: string;
  /** The model that answered, which a router chooses. */
  model?: string;
  tokens?: { input: number; output: number };
  /** In dollars. */
  billed?: number;
  /** The log-probability of each token, if they were requested and the provider gave them. */
  readonly logProbabilities: number[] = [];
  body: Body = {};

  /** `onText` gets the text so far, and can stop the reading by throwing. */
  constructor(private readonly onText?: (text: string) => void) {}

  /** Adds a whole reply or a stream chunk. Throws a `ServiceError` if it holds an error. */
  add(json: unknown): void {
    const outer = (json ?? {}) as Body;
    const body = (this.body = outer.result ?? outer);
    const choice = body.choices?.[0];
    const content = choice?.message?.content ?? choice?.delta?.content ?? body.response;
    if (typeof content === 'string') this.text += content;
    if (typeof body.model === 'string') this.model = body.model;
    this.finish = choice?.finish_reason ?? this.finish;
    for (const { logprob } of choice?.logprobs?.content ?? [])
      if (typeof logprob === 'number' && logprob <= 0) this.logProbabilities.push(logprob);

    const usage = body.usage ?? {};
    const input = usage.prompt_tokens ?? usage.input_tokens;
    const output = usage.completion_tokens ?? usage.output_tokens ?? 0;
    if (isCount(input) && isCount(output) && input > 0) this.tokens = { input, output };
    if (typeof usage.cost === 'number' && usage.cost > 0) this.billed = usage.cost;

    const error = errorIn(outer) ?? choice?.error;
    if (error || this.finish === 'error') throw new ServiceError(error, 200);
    if (typeof content === 'string' && content) this.onText?.(this.text);
  }

  async read(response: Response): Promise<void> {
    if (!response.ok) {
      const text = await readText(response.body);
      const error = await Promise.resolve(text)
        .then((json) => errorIn(JSON.parse(json) as Body))
        .catch(() => undefined);
      throw new ServiceError(error ?? text, response.status, response.headers.get('retry-after'));
    }
    if (response.headers.get('content-type')?.includes('text/event-stream')) await this.readEvents(response.body);
    else this.add(JSON.parse(await readText(response.body)));
  }

  async readEvents(stream: ReadableStream<Uint8Array> | null): Promise<void> {
    let done = false;
    const parser = createParser({
      onEvent: ({ data }) => {
        if (data === '[DONE]') done = true;
        else if (data) this.add(JSON.parse(data));
      },
    });
    for await (const text of decode(stream)) {
      parser.feed(text);
      if (done) return;
    }
    if (!this.finish) throw new BrokenReply('unfinished');
  }
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

const errorIn = ({ error, errors }: Body): unknown => error ?? errors?.[0];

async function* decode(stream: ReadableStream<Uint8Array> | null): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let length = 0;
  for await (const bytes of stream ?? []) {
    const text = decoder.decode(bytes, { stream: true });
    if ((length += text.length) > MAX_REPLY_CHARACTERS) throw new BrokenReply('endless');
    yield text;
  }
}

async function readText(stream: ReadableStream<Uint8Array> | null): Promise<string> {
  let whole = '';
  for await (const text of decode(stream)) whole += text;
  return whole;
}

/**
 * Strips `<think>` blocks. The last may lack its closing tag (the reply was cut off), and the first its opening tag
 * (the chat template wrote it).
 */
export function withoutThinking(text: string): string {
  return text
    .replace(/<think(?:ing)?>[^]*?(?:<\/think(?:ing)?>|$)/gi, '')
    .replace(/^[^]*<\/think(?:ing)?>/i, '')
    .trim();
}
