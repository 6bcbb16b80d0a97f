import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Site } from '../gateway/answer/packages.ts';
import type { Host } from '../gateway/guard/http.ts';
import { Ledger } from '../gateway/ledger/ledger.ts';
import { createApp } from '../app.ts';
import { addressFinder } from './proxies.ts';
import type { Store } from './sqlite.ts';

export interface ServerOptions extends Omit<Host, 'ledger'> {
  host: string;
  port: number;
  store: Store;
}

export interface Running {
  url: string;
  /** Cancels the calls in flight, records their cost, and closes the ledger. */
  stop(): Promise<void>;
}

export async function startGateway(site: Site, { host, port, store, ...rest }: ServerOptions): Promise<Running> {
  const addressOf = addressFinder(site.config.proxies);
  const app = await createApp(site, { ...rest, ledger: new Ledger(store) });
  const underWay = new Set<Promise<unknown>>();
  const waitUntil = (work: Promise<unknown>): void => {
    underWay.add(work);
    void Promise.allSettled([work]).then(() => underWay.delete(work));
  };
  const listener = getRequestListener(
    async (request, { incoming, outgoing }) => {
      const address = addressOf(incoming.socket.remoteAddress ?? '', request.headers.get('X-Forwarded-For'));
      const response = Promise.resolve(app.fetch(request, { address, waitUntil }));
      waitUntil(response);
      const ready = await response;
      // The adapter soon closes a connection whose request body was not fully read, so tell the client not to reuse it.
      if (ready.status === 413 || !incoming.complete) outgoing.setHeader('Connection', 'close');
      return ready;
    },
    { overrideGlobalObjects: false },
  );
  const server = createServer((request, response) => void listener(request, response));
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new Error(`Port ${port} is in use. Choose another with --port.`) : error;
  });
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async stop() {
      server.close().closeAllConnections();
      await Promise.allSettled(underWay);
      await store.close();
    },
  };
}
