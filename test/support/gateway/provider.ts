import type { RequestListener, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';

type Reply = (response: ServerResponse) => void;

/** One reply of a fake provider. A string is a model's text. */
export type Step = string | Reply;

export interface Seen {
  url: string;
  authorization?: string;
  body: { model?: string; messages: { role: string; content: string }[] } & Record<string, unknown>;
}

/** Replies that pass the reading test, by words of its questions, in order. */
export const READING_REPLIES = {
  'wear fins': 'No, only during club sessions.',
  'rent towels': 'The excerpts do not mention towels.',
  'goes missing': 'It costs £6.',
};

export const USAGE = { prompt_tokens: 60, completion_tokens: 12 };

export const json =
  (status: number, body: unknown, headers = {}): Reply =>
  (response) =>
    response.writeHead(status, { 'Content-Type': 'application/json', ...headers }).end(JSON.stringify(body));

/** Strings are sent as they are, and anything else as an event's data. */
export const events =
  (...chunks: unknown[]): Reply =>
  (response) =>
    response
      .writeHead(200, { 'Content-Type': 'text/event-stream' })
      .end(
        chunks.map((chunk) => `${typeof chunk === 'string' ? chunk : `data: ${JSON.stringify(chunk)}`}\n\n`).join(''),
      );

export const says = (content: string, rest: object = { usage: USAGE }): Reply =>
  json(200, { choices: [{ message: { content }, finish_reason: 'stop' }], ...rest });

export const decides = (noul: number): Reply =>
  json(200, { answers: { q: { type: 'noul', noul } }, usage: { input_tokens: 80, output_tokens: 0 } });

/** Sends its headers and then nothing, as OpenRouter does while a model is queued. */
export const stall: Reply = (response) => response.writeHead(200, { 'Content-Type': 'application/json' }).write('\n');

/** The error that services document for a request, if it has one. */
function errorFor({ url, body }: Seen): string | undefined {
  const [, path] = url.split('/ai/run/');
  if (path && body.model !== path.split('/').at(-1)) return 'model must be the last segment of the path';
  return body.stream_options && !body.stream ? "'stream_options' is only allowed when 'stream' is enabled." : undefined;
}

/** Follows its script, and repeats the last step. */
export class FakeProvider {
  readonly seen: Seen[] = [];
  /** Replies that the client hung up on. */
  abandoned = 0;

  constructor(public steps: Step[]) {}

  readonly listener: RequestListener = (request, response) => {
    response.on('close', () => (this.abandoned += response.writableEnded ? 0 : 1));
    void text(request).then((body) => {
      const step = this.steps[this.seen.length] ?? this.steps.at(-1) ?? '';
      const { url = '', headers } = request;
      const seen = { url, authorization: headers.authorization, body: JSON.parse(body || '{}') as Seen['body'] };
      this.seen.push(seen);
      const message = errorFor(seen);
      if (message) return json(400, { error: { message, type: 'invalid_request_error' } })(response);
      (typeof step === 'string' ? says(step) : step)(response);
    });
  };
}
