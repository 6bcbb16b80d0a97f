import { existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import wrangler from '../../../../workers/wrangler.json' with { type: 'json' };
import { buildOf, PROTOCOL } from '../../../core/engine/hosted/protocol.ts';
import { PackageStore, SITE_FORMAT, type Site } from '../../../server/gateway/answer/packages.ts';
import {
  keysOf,
  providersOf,
  searchOf,
  usesBinding,
  type Config,
  type Service,
} from '../../../server/gateway/config.ts';
import { OWNER_KEY } from '../../../server/gateway/guard/http.ts';
import { Ledger } from '../../../server/gateway/ledger/ledger.ts';
import { modelProbes, runProbe } from '../../../server/gateway/providers/check.ts';
import { MeteredClient } from '../../../server/gateway/providers/metered.ts';
import { startGateway } from '../../../server/node/server.ts';
import { memoryStore, openStore } from '../../../server/node/sqlite.ts';
import { ACCESS_DIGEST, accessDigest } from '../../../server/research/access.ts';
import { searchProbe } from '../../../server/research/agents/search.ts';
import { compileSite } from '../../build/compile.ts';
import { refuseUnsettled } from '../../check/publishing.ts';
import { digest } from '../../import/document/text.ts';
import { CONFIG_FILE, readConfig, type ConfigOptions } from './read-config.ts';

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
  const compiled = await compileSite(folders);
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
  const code = ['..', '../..'].map((up) => join(import.meta.dirname, up, 'worker/gateway.js')).find(existsSync);
  if (!code) throw new Error('The Worker has not been built. Run "npm run build".');
  const site = await loadSite(folders, options);
  await writeWorker(site, code, options.out);
  const names = [...keysOf(site.config), OWNER_KEY, ...(hasReserve(site.config) ? [ACCESS_DIGEST] : [])];
  const secrets = names.map((name) => `  npx wrangler secret put ${name}`);
  console.log(
    [`Wrote the Worker to ${options.out}. In that folder, run:`, '  npx wrangler deploy', ...secrets].join('\n'),
  );
}

/** Why the service cannot be called from this process, if there is a reason. */
function obstacleTo(service: Service): string | undefined {
  if ('model' in service && usesBinding(service))
    return 'Only a Worker has the binding. Give it an "account" to check it by the REST API.';
  return service.key && !process.env[service.key] ? `Its key is missing: set ${service.key}.` : undefined;
}

/** Calls each configured service once, and says what is wrong. No ledger is touched, so a gateway may be running. */
export async function checkProviders(folder: string, options: ConfigOptions): Promise<void> {
  const config = await readConfig(folder, options);
  const search = searchOf(config);
  const store = memoryStore();
  const client = new MeteredClient(new Ledger(store), config.limits, process.env);
  const probes = [...modelProbes(config, client), ...(search ? [searchProbe(search, client)] : [])];
  if (probes.length === 0) throw new Error('No provider is configured, so there is nothing to check.');
  for (const probe of probes) {
    // Clear pauses, so that one model's rate limit does not skip the check of another on the same account.
    store.run('DELETE FROM pauses');
    const obstacle = obstacleTo(probe.service);
    const { works, detail } = obstacle ? { works: false, detail: obstacle } : await runProbe(probe);
    console.log(`${works ? 'ok    ' : 'FAILED'} ${probe.name}: ${detail}`);
    if (!works) process.exitCode = 1;
  }
  await store.close();
}

/** Writes a folder for `wrangler deploy`. `code` is the built Worker, which imports the site from beside itself. */
async function writeWorker(site: Site, code: string, out: string): Promise<void> {
  // Fail here, and not after deployment, on anything that would stop the Worker from starting.
  await PackageStore.open(site);
  await mkdir(out, { recursive: true });
  await copyFile(code, join(out, wrangler.main));
  await writeFile(join(out, 'site.js'), `export default ${JSON.stringify(site)};\n`);
  // Keep an existing wrangler.json: the owner may have added a name, a route or an account.
  const settings = join(out, 'wrangler.json');
  if (!existsSync(settings)) await writeFile(settings, `${JSON.stringify(wrangler, undefined, 2)}\n`);
}
