import type { Context } from 'hono';
import { streamSSE } from 'hono/streaming';
import type { Env } from '../gateway/guard/http.ts';
import type { Job } from './service.ts';

const KEEP_ALIVE_MS = 15_000;

export function streamEvents(c: Context<Env>, job: Job): Response {
  // nginx would otherwise buffer the events.
  c.header('X-Accel-Buffering', 'no');
  return streamSSE(c, async (stream) => {
    const disconnected = new AbortController();
    stream.onAbort(() => disconnected.abort());
    // Writes are queued, so that a slow client does not block the run.
    let written: Promise<unknown> = Promise.resolve();
    const write = (text: string): void => void (written = written.then(() => stream.write(`${text}\n\n`)));
    const timer = setInterval(() => write(': keep-alive'), KEEP_ALIVE_MS);
    const work = job(
      (event) => write(`data: ${JSON.stringify(event)}`),
      AbortSignal.any([c.req.raw.signal, disconnected.signal]),
    );
    c.env.waitUntil(work);
    await work.finally(() => clearInterval(timer));
    await written;
  });
}
