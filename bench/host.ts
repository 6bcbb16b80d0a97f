import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

export interface Link {
  bitsPerSecond: number;
  /** Added to each request. */
  latencyMs: number;
}

export const SLOW_LINK: Link = { bitsPerSecond: 10_000_000, latencyMs: 20 };

const COMPRESSIBLE: Record<string, string | undefined> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
};
const CHUNK_BYTES = 16_384;

/**
 * A static server that makes its pages cross-origin isolated and counts the bytes sent. It throttles bandwidth itself,
 * because DevTools' throttling does not apply to workers.
 */
export class Host {
  bytes = 0;
  gzip = true;
  link?: Link;
  /** The time at which the simulated link, shared by all requests, will have sent everything queued on it. */
  private freeAt = 0;
  private readonly compressed = new Map<string, Buffer>();
  private readonly server = createServer((request, response) => {
    this.send(request, response).catch(() =>
      response.headersSent ? response.destroy() : response.writeHead(404).end(),
    );
  });

  constructor(private readonly folder: string) {}

  async start(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/`;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private async send(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = join(this.folder, new URL(request.url ?? '/', 'http://localhost').pathname);
    const type = COMPRESSIBLE[extname(path)];
    const body = type && this.gzip ? (this.compressed.get(path) ?? gzipSync(await readFile(path))) : undefined;
    if (body) this.compressed.set(path, body);
    if (this.link) await sleep(this.link.latencyMs);
    response.writeHead(200, {
      'Content-Type': type ?? 'application/octet-stream',
      'Content-Length': body?.length ?? (await stat(path)).size,
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
      ...(body && { 'Content-Encoding': 'gzip' }),
    });
    await pipeline(this.meter(body ? [body] : createReadStream(path)), response);
  }

  private async *meter(source: Iterable<Buffer> | AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    for await (const buffer of source) {
      for (let at = 0; at < buffer.length; at += CHUNK_BYTES) {
        const chunk = buffer.subarray(at, at + CHUNK_BYTES);
        this.bytes += chunk.length;
        if (this.link) {
          this.freeAt = Math.max(this.freeAt, performance.now()) + (8000 * chunk.length) / this.link.bitsPerSecond;
          await sleep(this.freeAt - performance.now());
        }
        yield chunk;
      }
    }
  }
}
