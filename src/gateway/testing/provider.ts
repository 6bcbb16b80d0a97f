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
      this.seen.push({ url, authorization: headers.authorization, body: JSON.parse(body || '{}') as Seen['body'] });
      (typeof step === 'string' ? says(step) : step)(response);
    });
  };
}
