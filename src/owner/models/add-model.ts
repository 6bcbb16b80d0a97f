import { stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { CPU_MODELS, GPU_MODELS } from '../../core/models/catalogue.ts';
import { isSearchKind, type ModelKind } from '../../core/models/model-manifest.ts';
import { cacheDir } from '../files/cache-folder.ts';
import { withLock } from '../files/lock.ts';
import { splitFiles, completeModel, copyModel, writeManifest } from './store.ts';

export { listModels } from './store.ts';

const CATALOGUE = [...CPU_MODELS.keys(), ...GPU_MODELS.keys()];
const REPOSITORY = /^\w[\w.-]*\/\w[\w.-]*$/;

/**
 * Puts a model in `out/<name>/`, with a manifest of its files. `name` is a catalogue name, a hub repository, or a
 * folder of safetensors, which is stored under the folder's own name. Without `kind`, a repository's kind is detected.
 */
export async function addModel(name: string, out: string, kind?: ModelKind): Promise<void> {
  await add(name, out, kind);
}

/** Resolves to the name that the model is stored under. */
async function add(name: string, out: string, kind?: ModelKind): Promise<string> {
  if (!isSearchKind(kind) && !CATALOGUE.includes(name) && (await isSourceFolder(name))) {
    const stored = basename(resolve(name));
    const folder = resolve(out, stored);
    const { convertFolder } = await import('./sources.ts');
    // Always converted afresh, since the owner may have trained it again.
    await withLock(folder, async () => writeManifest(folder, await convertFolder(name, folder)));
    return stored;
  }

  const folder = resolve(out, name);
  const isComplete = async (): Promise<boolean> => {
    const manifest = await completeModel(folder);
    return manifest !== undefined && manifest.kind === (kind ?? manifest.kind);
  };
  if (await isComplete()) return name;
  if (!CATALOGUE.includes(name) && !REPOSITORY.test(name)) {
    throw new Error(
      `Unknown model "${name}". Give one of ${CATALOGUE.join(', ')}; a hub repository (owner/name); ` +
        'or a folder with config.json and safetensors weights.',
    );
  }
  const { fetchModel } = await import('./sources.ts');
  await withLock(folder, async () => {
    // Another process may have finished it while this one waited.
    if (await isComplete()) return;
    const copied = await copyModel(cacheDir('models', name), folder, kind);
    await writeManifest(folder, copied ?? (await fetchModel(name, folder, kind)));
  });
  return name;
}

async function isSourceFolder(path: string): Promise<boolean> {
  return (await stat(join(path, 'config.json')).catch(() => undefined)) !== undefined;
}

export function registerModels(program: Command): void {
  program
    .command('models')
    .description('Manage self-hosted models')
    .command('add')
    .description('Download or convert a model, so that visitors get it from your own origin')
    .argument('<name>', `${CATALOGUE.join(', ')}, a hub repository, or a folder of safetensors`)
    .requiredOption('--out <dir>', "the site's models folder")
    .option('--whole', 'do not split files above 25 MiB, which some static hosts refuse')
    .action(async (name: string, { out, whole }: { out: string; whole?: boolean }) => {
      const stored = await add(name, out);
      const folder = resolve(out, stored);
      if (!whole) await withLock(folder, () => splitFiles(folder));
      console.log(`${stored} is ready in ${join(out, stored)}`);
    });
}
