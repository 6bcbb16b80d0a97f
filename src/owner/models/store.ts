import { createReadStream } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import {
  MANIFEST_FILE,
  parseManifest,
  piecePath,
  type ModelManifest,
  type ManifestFile,
  type ModelKind,
} from '../../core/models/model-manifest.ts';
import { hashFile, sizeOf } from '../files/download.ts';

/** Cloudflare Pages refuses a larger file. */
const PIECE_BYTES = 25 * 2 ** 20;

/** What was put in a model's folder. */
export interface Contents {
  kind: ModelKind;
  paths: string[];
}

/** The files on disk for one manifest entry: the file itself, or its pieces if it was split. */
function piecesOf({ path, bytes, pieceBytes }: ManifestFile): { path: string; start: number; bytes: number }[] {
  if (!pieceBytes) return [{ path, start: 0, bytes }];
  return Array.from({ length: Math.ceil(bytes / pieceBytes) }, (_, index) => {
    const start = index * pieceBytes;
    return { path: piecePath(path, index), start, bytes: Math.min(pieceBytes, bytes - start) };
  });
}

/**
 * A model's manifest, or undefined if any of its files is missing or incomplete. Only sizes are compared, which is
 * quick, since digests were checked on download.
 */
export async function completeModel(folder: string): Promise<ModelManifest | undefined> {
  const path = join(folder, MANIFEST_FILE);
  const manifest = await readFile(path, 'utf8')
    .then((text) => parseManifest(text, path))
    .catch(() => undefined);
  for (const file of manifest?.files.flatMap(piecesOf) ?? []) {
    if ((await sizeOf(join(folder, file.path))) !== file.bytes) return undefined;
  }
  return manifest;
}

/** The names of the complete models in a folder that `addModel` has written to. */
export async function listModels(folder: string): Promise<string[]> {
  const paths = await readdir(folder, { recursive: true }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw error;
  });
  const names: string[] = [];
  for (const name of paths.filter((path) => basename(path) === MANIFEST_FILE).map(dirname)) {
    if (await completeModel(join(folder, name))) names.push(name.replaceAll(sep, '/'));
  }
  return names.sort();
}

export async function writeManifest(folder: string, { kind, paths }: Contents): Promise<void> {
  const files: ManifestFile[] = [];
  for (const path of paths) {
    const file = join(folder, path);
    files.push({ path, bytes: (await sizeOf(file)) ?? 0, sha256: await hashFile(file) });
  }
  await saveManifest(folder, { format: 1, kind, files });
}

/** Copies a model, joining any pieces. Undefined unless `source` holds it complete and undamaged. */
export async function copyModel(source: string, folder: string, kind?: ModelKind): Promise<Contents | undefined> {
  const manifest = await completeModel(source);
  if (!manifest || manifest.kind !== (kind ?? manifest.kind)) return undefined;
  for (const file of manifest.files) {
    const target = join(folder, file.path);
    await mkdir(dirname(target), { recursive: true });
    for (const { path, start } of piecesOf(file))
      await writeFile(target, createReadStream(join(source, path)), { flag: start > 0 ? 'a' : 'w' });
    if ((await hashFile(target)) !== file.sha256) return undefined;
  }
  return { kind: manifest.kind, paths: manifest.files.map(({ path }) => path) };
}

/** Splits a model's large files into pieces. An original is deleted only after the manifest lists its pieces. */
export async function splitFiles(folder: string, most = PIECE_BYTES): Promise<void> {
  const manifest = await completeModel(folder);
  const large = manifest?.files.filter(({ bytes, pieceBytes }) => bytes > most && !pieceBytes) ?? [];
  for (const file of large) {
    file.pieceBytes = most;
    for (const { path, start, bytes } of piecesOf(file))
      await writeFile(join(folder, path), createReadStream(join(folder, file.path), { start, end: start + bytes - 1 }));
  }
  if (manifest && large.length > 0) await saveManifest(folder, { ...manifest, format: 2 });
  for (const { path, pieceBytes } of manifest?.files ?? [])
    if (pieceBytes) await rm(join(folder, path), { force: true });
}

async function saveManifest(folder: string, manifest: ModelManifest): Promise<void> {
  const target = join(folder, MANIFEST_FILE);
  await writeFile(`${target}.part`, `${JSON.stringify(manifest, null, 2)}\n`);
  await rename(`${target}.part`, target);
}
