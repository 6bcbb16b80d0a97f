import { createParser } from 'eventsource-parser';
import type { Tokens } from '../ledger/price.ts';
import { faultOf, ProviderFault } from './fault.ts';

const MOST_CHARACTERS = 1_000_000;

/** The fields that are read, of every provider's reply or chunk. None can be relied on to be there. */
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

/** A reply as far as it has been read. One that fails halfway has still used tokens. */
export class Received {
  text = '';
  finish?: string;
  /** The model that answered, which a router chooses. */
  model?: string;
  tokens?: Tokens;
  /** In dollars. */
  billed?: number;
  /** Of each token, where they were asked for and given. */
  readonly logProbabilities: number[] = [];
  body: Body = {};

  /** Takes a whole reply or a chunk, and throws the error that it holds. */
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
    const [input, output] = [
      usage.prompt_tokens ?? usage.input_tokens,
      usage.completion_tokens ?? usage.output_tokens ?? 0,
    ];
    if (isCount(input) && isCount(output) && input > 0) this.tokens = { input, output };
    if (typeof usage.cost === 'number' && usage.cost > 0) this.billed = usage.cost;

    const error = errorIn(outer) ?? choice?.error;
    if (error || this.finish === 'error') throw faultOf(error, 200);
  }

  async read(response: Response): Promise<void> {
    if (!response.ok) {
      const text = await readText(response.body);
      const error = await Promise.resolve(text)
        .then((json) => errorIn(JSON.parse(json) as Body))
        .catch(() => undefined);
      throw faultOf(error ?? text, response.status, response.headers.get('retry-after'));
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
    if (!this.finish) throw new ProviderFault('transient', 'unfinished');
  }
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

const errorIn = ({ error, errors }: Body): unknown => error ?? errors?.[0];

async function* decode(stream: ReadableStream<Uint8Array> | null): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let length = 0;
  for await (const bytes of stream ?? []) {
    const text = decoder.decode(bytes, { stream: true });
    if ((length += text.length) > MOST_CHARACTERS) throw new ProviderFault('rejected', 'endless');
    yield text;
  }
}

async function readText(stream: ReadableStream<Uint8Array> | null): Promise<string> {
  let whole = '';
  for await (const text of decode(stream)) whole += text;
  return whole;
}
