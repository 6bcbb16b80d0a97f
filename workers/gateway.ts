import { DurableObject, type DurableObjectState } from 'cloudflare:workers';
import site from 'scout:site';
import { createApp } from '../src/server/app.ts';
import { Ledger } from '../src/server/gateway/ledger/ledger.ts';
import { durableSql } from '../src/server/gateway/ledger/sql.ts';
import type { Ai } from '../src/server/gateway/providers/metered.ts';

const ID_HEADER = 'X-Scout-Request';

interface Env extends Record<string, unknown> {
  GATEWAY: { getByName(name: string): Pick<GatewayObject, 'fetch' | 'cancel'> };
  AI?: Ai;
}

/**
 * The whole gateway runs in the Durable Object that holds its ledger. A free Worker gets 10 ms of CPU for a request,
 * which planning and verifying can exceed, and a Durable Object gets 30 s.
 */
export class GatewayObject extends DurableObject {
  private readonly app: ReturnType<typeof createApp>;
  private readonly inFlight = new Map<string | null, AbortController>();

  constructor(state: DurableObjectState, env: Env) {
    super(state, env);
    const ledger = new Ledger(durableSql(state.storage));
    this.app = createApp(site, {
      ledger,
      secrets: env,
      ai: env.AI,
      log: (entry) => console.log(JSON.stringify(entry)),
    });
  }

  async fetch(request: Request): Promise<Response> {
    const id = request.headers.get(ID_HEADER);
    const disconnect = new AbortController();
    this.inFlight.set(id, disconnect);
    const streaming: Promise<unknown>[] = [];
    try {
      const app = await this.app;
      // Cloudflare sets this header. `X-Forwarded-For` holds whatever the client sent.
      const address = request.headers.get('CF-Connecting-IP') ?? '';
      const waitUntil = (work: Promise<unknown>): void => void streaming.push(work);
      return await app.fetch(new Request(request, { signal: disconnect.signal }), { address, waitUntil });
    } finally {
      void Promise.allSettled(streaming).then(() => this.inFlight.delete(id));
    }
  }

  /** A request's abort signal does not reach a Durable Object, so the Worker calls this when a client disconnects. */
  cancel(id: string): void {
    this.inFlight.get(id)?.abort();
  }
}

export default {
  fetch(request: Request, env: Env, context: { waitUntil(work: Promise<unknown>): void }): Promise<Response> {
    const object = env.GATEWAY.getByName('gateway');
    const id = crypto.randomUUID();
    const forwarded = new Request(request);
    forwarded.headers.set(ID_HEADER, id);
    request.signal.addEventListener('abort', () => void object.cancel(id));
    // eslint-disable-next-line no-restricted-syntax -- It is the gateway's own object, and no outside call.
    const response = object.fetch(forwarded);
    // Keep running after a client disconnects, so that the provider call is still recorded in the ledger.
    context.waitUntil(response.catch(() => undefined));
    return response;
  },
};
