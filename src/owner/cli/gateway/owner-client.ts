import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { PROTOCOL, type ErrorResponse } from '../../../core/engine/hosted/protocol.ts';
import { readSettings, SETTINGS_FILE } from '../../../core/knowledge/compile.ts';
import { PACKAGE_FORMAT } from '../../../core/knowledge/schema.ts';
import { loadLanguage } from '../../../core/language/language.ts';
import { createFeatures } from '../../../server/app.ts';
import type { Config } from '../../../server/gateway/config.ts';
import { OWNER_KEY, refusingApp } from '../../../server/gateway/guard/http.ts';
import { Signer } from '../../../server/gateway/guard/signer.ts';
import { Ledger } from '../../../server/gateway/ledger/ledger.ts';
import { MeteredClient } from '../../../server/gateway/providers/metered.ts';
import type { GatewayServices } from '../../../server/gateway/routes/routes.ts';
import { memoryStore, openStore } from '../../../server/node/sqlite.ts';
import { readInput } from '../../files/files.ts';
import { readConfig, type ConfigOptions } from './read-config.ts';
import { defaultLedger } from './serve-gateway.ts';

export interface OwnerOptions extends ConfigOptions {
  package: string;
  ledger?: string;
  json?: boolean;
}

/** Calls one of a gateway's routes as its owner. Rejects with the gateway's reason if it refuses. */
export type Send = (method: string, route: string, body?: object) => Promise<Response>;

export class OwnerRefusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export const isAddress = (ledger?: string): ledger is `http${string}` => /^https?:\/\//.test(ledger ?? '');

function sender(key: string, request: (path: string, init: RequestInit) => Response | Promise<Response>): Send {
  return async (method, route, body) => {
    const headers = { Authorization: `Bearer ${key}`, 'Content-Type': 'application/json' };
    const response = await request(`/${PROTOCOL}/${route}`, { method, headers, body: body && JSON.stringify(body) });
    if (response.ok) return response;
    const { error } = (await response.json().catch(() => ({}))) as Partial<ErrorResponse>;
    if (error && !['not-found', 'origin', 'token'].includes(error.code))
      throw new OwnerRefusal(error.code, error.message);
    throw new Error(`${response.url} answered ${response.status}. Has it the same ${OWNER_KEY}?`);
  };
}

/** A client for a running gateway, authenticated with the owner's key. */
export function remoteGateway(address: string): Send {
  const key = process.env[OWNER_KEY];
  if (!key) throw new Error(`Set ${OWNER_KEY} to the key that the gateway has under that name.`);
  return sender(key, (path, init) =>
    fetch(address.replace(/\/+$/, '') + path, init).catch((cause: unknown) => {
      throw new Error(`The gateway at ${address} cannot be reached.`, { cause });
    }),
  );
}

/** The package's settings and language. With no package, the default settings and English. */
async function rulesOf(folder: string): Promise<GatewayServices['packages'][number]> {
  const path = join(folder, SETTINGS_FILE);
  const none = { path, text: stringify({ format: PACKAGE_FORMAT, name: 'Scout', language: 'en' }) };
  const { settings } = readSettings(folder === '.' && !existsSync(path) ? none : await readInput(path));
  return { settings, language: await loadLanguage(settings.language) };
}

/**
 * Runs `work` against a gateway: a running one if `--ledger` is a URL, or else the same routes in this process, on the
 * ledger file. `check` throws if the configuration or that file is unusable.
 */
export async function asOwner(
  options: OwnerOptions,
  check: (config: Config, ledger: string) => void,
  work: (send: Send) => Promise<void>,
): Promise<void> {
  if (isAddress(options.ledger)) return work(remoteGateway(options.ledger));
  const config = await readConfig(options.package, options);
  const rules = await rulesOf(options.package);
  const file = options.ledger ?? defaultLedger(options.package);
  check(config, file);
  const store = options.mock ? memoryStore() : await openStore(file);
  try {
    const ledger = new Ledger(store);
    const key = crypto.randomUUID();
    const secrets = { ...process.env, [OWNER_KEY]: key };
    const client = new MeteredClient(ledger, config.limits, secrets);
    const signer = await Signer.of(ledger.secret);
    const app = refusingApp(logFaults);
    for (const { routes } of createFeatures({
      ledger,
      secrets,
      log: logFaults,
      config,
      client,
      signer,
      packages: [rules],
    }))
      app.route(`/${PROTOCOL}`, routes);
    const underWay: Promise<unknown>[] = [];
    const env = { address: '', waitUntil: (run: Promise<unknown>): void => void underWay.push(run) };
    await work(sender(key, (path, init) => app.request(path, init, env))).finally(() => Promise.all(underWay));
  } finally {
    await store.close();
  }
}

function logFaults(entry: { faults?: string[]; error?: string }): void {
  for (const fault of new Set(entry.faults)) console.error(`A call failed. ${fault}`);
  if (entry.error) console.error(entry);
}
