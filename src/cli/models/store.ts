import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import {
  type Manifest,
  MANIFEST_FILE,
  MANIFEST_FORMAT,
  type ModelKind,
  parseManifest,
} from '../../runtime/manifest.ts';
import { hashFile, sizeOf } from './download.ts';

/** What was put in a model's folder. */
export interface Contents {
  kind: ModelKind;
  paths: string[];
}

/** The manifest of a model that is whole. Digests were checked on arrival, so sizes are enough, and quick. */
export async function wholeModel(folder: string): Promise<Manifest | undefined> {
  const path = join(folder, MANIFEST_FILE);
  const manifest = await readFile(path, 'utf8')
    .then((text) => parseManifest(text, path))
    .catch(() => undefined);
  for (const file of manifest?.files ?? []) {
    if ((await sizeOf(join(folder, file.path))) !== file.bytes) return undefined;
  }
  return manifest;
}

/** The names of the whole models in a folder that `addModel` has written to. */
export async function listModels(folder: string): Promise<string[]> {
  const paths = await readdir(folder, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw error;
  });
  const names: string[] = [];
  for (const name of paths.filter((path) => basename(path) === MANIFEST_FILE).map(dirname)) {
    if (await wholeModel(join(folder, name))) names.push(name.replaceAll(sep, '/'));
  }
  return names.sort();
}

export async function writeManifest(folder: string, { kind, paths }: Contents): Promise<void> {
  const manifest: Manifest = { format: MANIFEST_FORMAT, kind, files: [] };
  for (const path of paths) {
    const file = join(folder, path);
    manifest.files.push({ path, bytes: (await sizeOf(file)) ?? 0, sha256: await hashFile(file) });
  }
  const target = join(folder, MANIFEST_FILE);
  await writeFile(`${target}.part`, `${JSON.stringify(manifest, null, 2)}\n`);
  await rename(`${target}.part`, target);
}

/** Runs `work` while no other process prepares the same folder. A killed process's lock lapses after `stale` ms. */
export async function exclusively(folder: string, work: () => Promise<void>): Promise<void> {
  await mkdir(dirname(folder), { recursive: true });
  for (;;) {
    // Loading it catches SIGTERM, which a command that is busy with a file would then not heed.
    const { default: lockfile } = await import('proper-lockfile');
    const release = await lockfile
      .lock(folder, { realpath: false, stale: 30_000, retries: { retries: 20, factor: 1, minTimeout: 250 } })
      .catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ELOCKED') throw error;
      });
    if (release) return work().finally(release);
    process.stderr.write(`Waiting for another process that is preparing ${folder}\n`);
  }
}
