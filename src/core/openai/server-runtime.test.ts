import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import type { CompletionRequest } from '../engine/types/runtime.ts';
import { serverRuntime } from './server-runtime.ts';

type Handler = (response: ServerResponse, request: IncomingMessage, body: unknown) => unknown;

async function serve(handler: Handler): Promise<string> {
  const server = createServer(async (request, response) => handler(response, request, await json(request)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/`;
}

const event = (data: unknown): string => `data: ${JSON.stringify(data)}\n\n`;
const say = (content: string): string => event({ choices: [{ delta: { content } }] });
const finish = (reason: string): string => event({ choices: [{ delta: {}, finish_reason: reason }] });
const stream = (response: ServerResponse) => response.writeHead(200, { 'content-type': 'text/event-stream' });

const request = (rest: Partial<CompletionRequest> = {}): CompletionRequest => ({
  messages: [{ role: 'user', content: 'Open?' }],
  opening: '',
  maxTokens: 20,
  signal: new AbortController().signal,
  ...rest,
});

it('turns thinking off, and streams a reply that arrives a byte at a time', async () => {
  let received: unknown;
  const url = await serve(async (response, { url, headers }, body) => {
    received = { url, key: headers.authorization, body };
    stream(response);
    const usage = event({ choices: [], usage: { prompt_tokens: 9, completion_tokens: 3 } });
    const reply = `: waiting\n\ndata:\n\n${say('Yes,')}${say(' café')}${finish('stop')}${usage}data: [DONE]\n\n`;
    for (const byte of Buffer.from(reply)) await new Promise((sent) => response.write(Buffer.of(byte), sent));
    response.end();
  });
  const seen: string[] = [];
  const runtime = serverRuntime({ url, model: 'small', apiKey: 'key' });
  const reply = await runtime.complete(request({ opening: 'Yes,', onText: (text) => seen.push(text) }));
  expect(reply).toMatchObject({ text: 'Yes, café', finish: 'stop', promptTokens: 9, completionTokens: 3 });
  expect(seen).toEqual(['Yes,', 'Yes, café']);
  expect(runtime.speed!.decode).toBeGreaterThan(0);
  expect(received).toMatchObject({
    url: '/v1/chat/completions',
    key: 'Bearer key',
    body: {
      model: 'small',
      max_tokens: 20,
      temperature: 0,
      messages: [{ content: 'Open?' }],
      reasoning_effort: 'none',
      chat_template_kwargs: { enable_thinking: false },
    },
  });
});

it('leaves out what a model thinks all the same', async () => {
  const url = await serve((response) =>
    stream(response).end(say('<think>Are we?</think>') + say('We are.') + finish('stop')),
  );
  const seen: string[] = [];
  expect((await serverRuntime({ url }).complete(request({ onText: (text) => seen.push(text) }))).text).toBe('We are.');
  expect(seen.join()).not.toContain('Are we?');
});

it.each(['length', 'content_filter'])('does not take a reply ended by %s for a whole one', async (reason) => {
  const url = await serve((response) => stream(response).end(say('We') + finish(reason)));
  expect(await serverRuntime({ url }).complete(request())).toMatchObject({ text: 'We', finish: 'length' });
});

it.each<[string, Handler, RegExp]>([
  ['an error status', (r) => r.writeHead(429).end('Slow down'), /answered 429: Slow down/],
  ['an error as a 200 body', (r) => r.end('{"error":"No credit"}'), /failed: No credit/],
  ['an error event', (r) => stream(r).end(say('We') + event({ error: { message: 'Busy' } })), /failed: Busy/],
  ['an error in a choice', (r) => stream(r).end(event({ choices: [{ error: 'Down' }] })), /failed: Down/],
  ['a stream that ends early', (r) => stream(r).end(say('We')), /before the reply was finished/],
  ['a cut connection', (r) => stream(r).write(say('We'), () => r.destroy()), /dropped the connection/],
  ['a malformed event', (r) => stream(r).end('data: {"cho\n\n'), /not JSON/],
  ['no reply', (r) => r.destroy(), /cannot be reached/],
])('rejects on %s', async (_, handler, message) => {
  await expect(serverRuntime({ url: await serve(handler) }).complete(request())).rejects.toThrow(message);
});

it.each(['', 'We'])('closes the connection when aborted after %j', async (text) => {
  const stop = new AbortController();
  let closed: Promise<unknown> | undefined;
  const url = await serve((response) => {
    closed = once(response, 'close').then(() => 'closed');
    if (text) stream(response).write(say(text));
    else stop.abort();
  });
  const reply = await serverRuntime({ url }).complete(request({ signal: stop.signal, onText: () => stop.abort() }));
  expect(reply).toEqual({ text, finish: 'abort' });
  expect(await Promise.race([closed, sleep(5000, 'open', { ref: false })])).toBe('closed');
});
