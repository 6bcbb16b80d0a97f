import { stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { CPU_MODELS, GPU_MODELS } from '../../core/models/catalogue.ts';
import { isSearchKind, type ModelKind } from '../../core/models/model-manifest.ts';
import { cacheDir } from '../files/cache-folder.ts';
import { withLock } from '../files/lock.ts';
import { completeModel, copyModel, writeManifest } from './store.ts';

export const CATALOGUE = [...CPU_MODELS.keys(), ...GPU_MODELS.keys()];
const REPOSITORY = /^\w[\w.-]*\/\w[\w.-]*$/;

/**
 * Puts a model in `out/<name>/`, with a manifest of its files. `name` is a catalogue name, a hub repository, or a
 * folder of safetensors, which is stored under the folder's own name. Without `kind`, a repository's kind is detected.
 * Resolves to the name that the model is stored under.
 */
export async function addModel(name: string, out: string, kind?: ModelKind): Promise<string> {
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
