import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { MANIFEST_FILE as MODEL_MANIFEST_FILE } from '../../core/models/model-manifest.ts';
import { MODELS_FOLDER } from '../../core/site/site-manifest.ts';
import { listModels } from '../models/add-model.ts';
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
 * Hooks `models add`: `--out` may name a built site or its `models` folder, and the site's manifest and app are then
 * updated, so that no second build is needed.
 */
export function listAddedModels(program: Command): void {
  const outOf = (command: Command): string | undefined =>
    command.parent?.name() === 'models' ? (command.getOptionValue('out') as string | undefined) : undefined;

  program.hook('preAction', async (_, command) => {
    const out = outOf(command);
    if (out && (await readManifest(out))) command.setOptionValue('out', join(out, MODELS_FOLDER));
  });
  program.hook('postAction', async (_, command) => {
    const out = outOf(command);
    if (!out || basename(resolve(out)) !== MODELS_FOLDER) return;
    const site = dirname(resolve(out));
    const manifest = await readManifest(site);
    if (!manifest) return;
    const { writeApp } = await import('./app.ts');
    await SiteFolder.use(site, async (folder) => {
      // A build may have finished while this waited for the folder.
      await folder.writeManifest({ ...((await readManifest(site)) ?? manifest), models: await listModels(out) });
      await writeApp(folder);
    });
  });
}
