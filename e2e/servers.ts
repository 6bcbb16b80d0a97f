import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import sirv from 'sirv';
import { READING_REPLIES, says } from '../test/support/gateway/provider.ts';

export interface Server {
  url: string;
  stop(): void;
}

export async function listen(handler: RequestListener): Promise<Server> {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    stop: () => server.close().closeAllConnections(),
  };
}

/** A static host that lets other origins read its files, as a CDN does. */
export function staticFiles(folder: string): RequestListener {
  return sirv(folder, { dev: true, setHeaders: (response) => response.setHeader('Access-Control-Allow-Origin', '*') });
}

export interface Script {
  /** What the model says, a word at a time. */
  text?: string;
  /** After the text, the stream stays open until the client leaves. */
  hang?: boolean;
  /** The request fails, with the text in the body. */
  status?: number;
}

export interface Calls {
  bodies: { model?: string }[];
  /** Streams that the client closed before they had ended. */
  abandoned: number;
}

/** An OpenAI-compatible server that passes the reading test, and then follows a script. */
export function scriptedModel({ text = '', hang, status }: Script, calls: Calls): RequestListener {
  return async (request, response) => {
    const body = (await json(request)) as Calls['bodies'][number];
    const [, tested] = Object.entries(READING_REPLIES).find(([asked]) => JSON.stringify(body).includes(asked)) ?? [];
    if (tested) return says(tested)(response);
    calls.bodies.push(body);
    if (status) return response.writeHead(status).end(text);

    response.on('close', () => (calls.abandoned += response.writableEnded ? 0 : 1));
    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    const send = (choice: object): boolean => response.write(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
    for (const content of text.split(/(?= )/)) {
      send({ delta: { content } });
      // Long enough for a page that showed raw text to paint it.
      await sleep(20);
    }
    if (hang) return;
    send({ delta: {}, finish_reason: 'stop' });
    response.end('data: [DONE]\n\n');
  };
}
