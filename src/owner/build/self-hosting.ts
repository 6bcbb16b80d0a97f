import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { MANIFEST_FILE as MODEL_MANIFEST_FILE } from '../../core/models/model-manifest.ts';
import { MODELS_FOLDER } from '../../core/site/site-manifest.ts';
import { withLock } from '../files/lock.ts';
import { addModel } from '../models/add-model.ts';
import { listModels, splitFiles } from '../models/store.ts';
import { readManifest, SiteFolder } from './folder.ts';

/** The models in a site's `models` folder. Any of `wanted` that was added to the site's root is moved there first. */
export async function gatherModels(site: string, wanted: string[]): Promise<string[]> {
  for (const name of wanted) {
    const target = join(site, MODELS_FOLDER, name);
    if (!existsSync(join(site, name, MODEL_MANIFEST_FILE)) || existsSync(target)) continue;
    await mkdir(dirname(target), { recursive: true });
    await rename(join(site, name), target);
    console.log(`Moved ${name} to ${target}`);
  }
  return listModels(join(site, MODELS_FOLDER));
}

/**
 * `out` may be a built site or its `models` folder. The site's manifest and app are then updated, so that no second
 * build is needed.
 */
export async function hostModel(name: string, { out, whole }: { out: string; whole?: boolean }): Promise<void> {
  const models = (await readManifest(out)) ? join(out, MODELS_FOLDER) : out;
  const stored = await addModel(name, models);
  const folder = resolve(models, stored);
  if (!whole) await withLock(folder, () => splitFiles(folder));
  console.log(`${stored} is ready in ${join(models, stored)}`);

  const path = dirname(resolve(models));
  const manifest = basename(resolve(models)) === MODELS_FOLDER && (await readManifest(path));
  if (!manifest) return;
  const { writeApp } = await import('./app.ts');
  await SiteFolder.use(path, async (site) => {
    // A build may have finished while this waited for the folder.
    await site.writeManifest({ ...((await readManifest(path)) ?? manifest), models: await listModels(models) });
    await writeApp(site);
  });
}
