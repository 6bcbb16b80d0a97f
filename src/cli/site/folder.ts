import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { MANIFEST_FILE, MANIFEST_FORMAT, type Manifest } from '../../element/manifest.ts';

/** A reader, or a crash, finds the old file or the new one and never a part of either. */
export async function writeWhole(path: string, contents: string | Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.part`, contents);
  await rename(`${path}.part`, path);
}

/** The manifest of the site in a folder, if one has been built there. */
export async function readManifest(site: string): Promise<Manifest | undefined> {
  try {
    const manifest = JSON.parse(await readFile(join(site, MANIFEST_FILE), 'utf8')) as Manifest;
    return manifest.format === MANIFEST_FORMAT && manifest.packages ? manifest : undefined;
  } catch {
    return undefined;
  }
}

export function writeManifest(site: string, manifest: Manifest): Promise<void> {
  return writeWhole(join(site, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
}
