import { once } from 'node:events';
import { createServer } from 'node:http';
import { BlockList, isIP, type AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { createApp } from '../app.ts';
import type { Site } from '../gateway/answer/packages.ts';
import type { Host } from '../gateway/guard/http.ts';
import { Ledger } from '../gateway/ledger/ledger.ts';
import type { Store } from './sqlite.ts';

const family = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** Finds a client's address from its socket's and `X-Forwarded-For`, trusting only the listed addresses and ranges. */
export function addressFinder(proxies: string[]): (peer: string, forwarded?: string | null) => string {
  const trusted = new BlockList();
  for (const proxy of proxies) {
    const [address = '', bits] = proxy.split('/');
    const most = family(address) === 'ipv6' ? 128 : 32;
    if (!isIP(address) || !/^\d+$/.test(bits ?? '0') || Number(bits) > most)
      throw new Error(`The proxy "${proxy}" is neither an address nor a range such as 10.0.0.0/8.`);
    trusted.addSubnet(address, Number(bits ?? most), family(address));
  }
  return (peer, forwarded) => {
    // Each proxy appends its client's address. Entries left of the last untrusted address could be forged.
    const hops = (forwarded ?? '').split(',').map((hop) => hop.trim());
    let address = peer;
    while (isIP(address) && trusted.check(address, family(address)) && isIP(hops.at(-1) ?? ''))
      address = hops.pop() ?? '';
    return address;
  };
}

interface ServerOptions extends Omit<Host, 'ledger'> {
  host: string;
  port: number;
  store: Store;
}

interface Running {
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
