import { existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import wrangler from '../../../../workers/wrangler.json' with { type: 'json' };
import { PackageStore, type Site } from '../../../server/gateway/answer/packages.ts';

/** Writes a folder for `wrangler deploy`. `code` is the built Worker, which imports the site from beside itself. */
export async function writeWorker(site: Site, code: string, out: string): Promise<void> {
  // Fail here, and not after deployment, on anything that would stop the Worker from starting.
  await PackageStore.open(site);
  await mkdir(out, { recursive: true });
  await copyFile(code, join(out, wrangler.main));
  await writeFile(join(out, 'site.js'), `export default ${JSON.stringify(site)};\n`);
  // Keep an existing wrangler.json: the owner may have added a name, a route or an account.
  const settings = join(out, 'wrangler.json');
  if (!existsSync(settings)) await writeFile(settings, `${JSON.stringify(wrangler, undefined, 2)}\n`);
}
