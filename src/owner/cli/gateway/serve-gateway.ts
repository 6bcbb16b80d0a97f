import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildOf, PROTOCOL } from '../../../core/engine/hosted/protocol.ts';
import { SITE_FORMAT, type Site } from '../../../server/gateway/answer/packages.ts';
import { keysOf, providersOf, usesBinding, type Config } from '../../../server/gateway/config.ts';
import { OWNER_KEY } from '../../../server/gateway/guard/http.ts';
import { startGateway } from '../../../server/node/server.ts';
import { openStore } from '../../../server/node/sqlite.ts';
import { ACCESS_DIGEST, accessDigest } from '../../../server/research/access.ts';
import { compile, openSitePackages } from '../../build/compile.ts';
import { refuseUnsettled } from '../../check/publishing.ts';
import { digest } from '../../import/document/text.ts';
import { CONFIG_FILE, readConfig, type ConfigOptions } from './read-config.ts';
import { writeWorker } from './write-worker.ts';

export type Folders = [string, ...string[]];

export interface ServeOptions extends ConfigOptions {
  port: number;
  host: string;
  ledger?: string;
}

/** Not in the cache, which may be emptied at any time, and not in the package, which may be read-only. */
export function defaultLedger(folder: string): string {
  const path = resolve(folder);
  const name = `${basename(path)}-${digest(path, 8)}.sqlite`;
  return join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'scout', name);
}

async function loadSite(folders: Folders, options: ConfigOptions): Promise<Site> {
  const config = await readConfig(folders[0], options);
  if (config.origins.length === 0)
    throw new Error(`Name the site with --origin, or under "origins" in ${CONFIG_FILE}.`);
  if (config.providers.length === 0) console.error('No model is configured, so visitors will get quotes.');
  const compiled = await openSitePackages(folders, compile);
  // A server need not have the folders that the package was imported from.
  refuseUnsettled(compiled.map(({ loaded }) => ({ ...loaded, missing: [] })));
  const builds = compiled.map(({ bundle: { file, json }, settings }) => ({
    hash: buildOf(file),
    language: settings.language,
    json,
  }));
  return { format: SITE_FORMAT, config, builds };
}

/** Throws if this process could not make the configured calls. */
export function checkRunnable(config: Config): void {
  const unset = keysOf(config).filter((name) => !process.env[name]);
  if (unset.length > 0) throw new Error(`A provider’s key is missing: set ${unset.join(' and ')}.`);
  if (providersOf(config).some(usesBinding))
    throw new Error('Outside a Worker, a workers-ai provider needs the "account" whose REST API it calls.');
}

const hasReserve = ({ research, limits }: Config): boolean => research !== undefined && limits.reserve > 0;

export async function serve(folders: Folders, options: ServeOptions): Promise<void> {
  const site = await loadSite(folders, options);
  checkRunnable(site.config);
  if ((hasReserve(site.config) || process.env[ACCESS_DIGEST]) && !accessDigest(process.env))
    throw new Error(`Set ${ACCESS_DIGEST} to the access code’s SHA-256, as 64 hex digits.`);

  const ledger = options.ledger ?? defaultLedger(folders[0]);
  const gateway = await startGateway(site, {
    host: options.host,
    port: options.port,
    store: await openStore(ledger),
    secrets: process.env,
    log: (entry) => console.log(JSON.stringify({ at: new Date().toISOString(), ...entry })),
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void gateway.stop());
  console.log(`Scout’s gateway is at ${gateway.url}/ for ${site.config.origins.join(', ')}\nIts ledger is ${ledger}`);
  const { days } = site.config.inbox;
  if (days > 0) console.log(`Its inbox, for "report", is ${gateway.url}/${PROTOCOL}/inbox and keeps ${days} days`);
}

export async function buildWorker(folders: Folders, options: ConfigOptions & { out: string }): Promise<void> {
  // The built CLI's chunks may be one folder further down.
  const here = dirname(fileURLToPath(import.meta.url));
  const code = ['..', '../..'].map((up) => join(here, up, 'worker/gateway.js')).find(existsSync);
  if (!code) throw new Error('The Worker has not been built. Run "npm run build".');
  const site = await loadSite(folders, options);
  await writeWorker(site, code, options.out);
  const names = [...keysOf(site.config), OWNER_KEY, ...(hasReserve(site.config) ? [ACCESS_DIGEST] : [])];
  const secrets = names.map((name) => `  npx wrangler secret put ${name}`);
  console.log(
    [`Wrote the Worker to ${options.out}. In that folder, run:`, '  npx wrangler deploy', ...secrets].join('\n'),
  );
}
