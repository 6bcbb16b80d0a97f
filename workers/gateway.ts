import { DurableObject, type DurableObjectState } from 'cloudflare:workers';
import site from 'scout:site';
import { createGateway } from '../src/gateway/app.ts';
import { durableSql, remoteBooks, type LedgerStub } from '../src/gateway/ledger/durable.ts';
import { Ledger, type Books } from '../src/gateway/ledger/ledger.ts';
import type { Ai } from '../src/gateway/providers/metered.ts';
import { warmUp } from '../src/gateway/warm-up.ts';

interface Env extends Record<string, unknown> {
  LEDGER: { getByName(name: string): LedgerStub };
  AI?: Ai;
}

/** One object keeps the counters of all of the Worker's instances. */
export class LedgerObject extends DurableObject implements LedgerStub {
  private readonly ledger: Ledger;

  constructor(state: DurableObjectState, env: Env) {
    super(state, env);
    this.ledger = new Ledger(durableSql(state.storage));
  }

  invoke(method: keyof Books, values: unknown[]): unknown {
    return (this.ledger[method] as (...values: unknown[]) => unknown)(...values);
  }
}

const log = (entry: object): void => console.log(JSON.stringify(entry));
const { app, library } = await createGateway(site);
await warmUp(library.current);
log({ started: [...library.current.keys()] });

export default {
  fetch(request: Request, env: Env, context: { waitUntil(work: unknown): void }): Response | Promise<Response> {
    const response = app.fetch(request, {
      books: remoteBooks(env.LEDGER.getByName('ledger')),
      // Cloudflare sets this one. `X-Forwarded-For` holds whatever the client sent.
      address: request.headers.get('CF-Connecting-IP') ?? '',
      secrets: env,
      ai: env.AI,
      log,
    });
    // A call that a client has hung up on still has to be booked.
    context.waitUntil(Promise.resolve(response));
    return response;
  },
};
