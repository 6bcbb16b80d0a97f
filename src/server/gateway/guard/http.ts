import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { convertIPv6ToBinary } from 'hono/utils/ipaddr';
import type { z } from 'zod';
import type { Limits } from '../config.ts';
import { LedgerError, type Ledger } from '../ledger/ledger.ts';
import type { Ai } from '../providers/metered.ts';
import { Refusal } from '../refusal.ts';
import { readRequest } from './request.ts';
import { sameSecret } from './signer.ts';

/** The environment variable that holds the key to the owner's routes. If it is unset, they are disabled. */
export const OWNER_KEY = 'SCOUT_OWNER_KEY';

/** What Node or the Durable Object gives the gateway. */
export interface Host {
  ledger: Ledger;
  secrets: Record<string, unknown>;
  ai?: Ai;
  log: (entry: object) => void;
}

export interface Env {
  Bindings: {
    /** The client's IP address, from the socket or from a trusted proxy. */
    address: string;
    /** Registers work that continues after the response has begun, like a Worker's `waitUntil`. */
    waitUntil: (work: Promise<unknown>) => void;
  };
}

export const bearer = (c: Context<Env>): string => c.req.header('Authorization')?.replace(/^Bearer /i, '') ?? '';

/** What a token is bound to: the client's network and its origin. */
export const tokenSubject = (c: Context<Env>): string[] => [networkOf(c.env.address), c.req.header('Origin') ?? ''];

export function admitOrigin(c: Context<Env>, origins: string[]): void {
  if (!isAllowed(c.req.header('Origin') ?? '', origins)) throw new Refusal('origin');
}

export function hasKey(c: Context<Env>, key: unknown): boolean {
  return typeof key === 'string' && key !== '' && sameSecret(bearer(c), key);
}

export function limitBody({ bodyBytes }: Limits): MiddlewareHandler<Env> {
  return bodyLimit({
    maxSize: bodyBytes,
    onError: () => {
      throw new Refusal('too-large', { detail: `The limit is ${bodyBytes} bytes.` });
    },
  });
}

export async function readBody<Body>(c: Context<Env>, schema: z.ZodType<Body>): Promise<Body> {
  return readRequest(await c.req.json().catch(() => undefined), schema);
}

/** Converts any error to a Refusal, which is safe to show. Unexpected errors are logged. */
export function refusalFor(error: unknown, log: Host['log']): Refusal {
  if (error instanceof Refusal) return error;
  const { name, stack } = error as Error;
  // Only the stack frames are logged, since the message could contain a visitor's question.
  const at = stack?.match(/^\s+at .*/gm)?.join('\n');
  log(error instanceof LedgerError ? { error: 'ledger', advice: error.message } : { error: name, at });
  return new Refusal('unavailable');
}

export function refuse({ code, message, status, retryAfter }: Refusal, c: Context<Env>, more?: object): Response {
  if (retryAfter) c.header('Retry-After', String(retryAfter));
  // OpenAI's clients would otherwise try again at once, or sleep until the quota is back.
  if (code === 'quota') c.header('X-Should-Retry', 'false');
  return c.json({ ...more, error: { code, message } }, status);
}

/** A Hono app that answers unknown routes and thrown errors with a Refusal's JSON. */
export function refusingApp(log: Host['log']): Hono<Env> {
  return new Hono<Env>()
    .notFound((c) => refuse(new Refusal('not-found'), c))
    .onError((error, c) => refuse(refusalFor(error, log), c));
}

/** One subscriber has a whole /64 of IPv6 addresses, so they all count as one visitor. */
export function networkOf(address: string): string {
  if (!address.includes(':')) return address;
  try {
    const bits = convertIPv6ToBinary(address.replace(/%.*/, ''));
    const isMapped = bits >> 32n === 0xffffn;
    return isMapped ? [24n, 16n, 8n, 0n].map((shift) => (bits >> shift) & 255n).join('.') : `${bits >> 64n}/64`;
  } catch {
    return 'unknown';
  }
}

/** An entry that ends in `:*` allows its host on any port. */
export function isAllowed(origin: string, origins: string[]): boolean {
  return origins.includes(origin.replace(/(:\d+)?$/, ':*')) || origins.includes(origin);
}
