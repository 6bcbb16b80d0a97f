import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import picomatch from 'picomatch';
import type { Bundle } from '../knowledge/bundle.ts';
import { compile, readSettings, SETTINGS_FILE } from '../knowledge/compile.ts';
import type { PackageFile } from '../knowledge/document.ts';
import { PackageError } from '../knowledge/fault.ts';

const MAX_FILE_MB = 50;
const CONTENT = /\.(ya?ml|json)$/i;
/** The bundle is public, so what is hidden, unfinished or for testing stays out of it. */
const NEVER_PUBLISHED = ['**/{.*,_*,node_modules,drafts,cases}', '**/{cases,*.cases,*.draft}.*'];

function refuse(file: string, cause: string, line = 1): never {
  throw new PackageError([{ file, line, cause }]);
}

async function readText(folder: string, path: string): Promise<PackageFile> {
  const file = join(folder, path);
  if ((await stat(file)).size > MAX_FILE_MB * 2 ** 20) refuse(path, `is larger than ${MAX_FILE_MB} MB; split it`);
  const text = legacyHookDecode(await readFile(file), 'utf-8');
  const garbled = text.indexOf('\uFFFD');
  if (garbled >= 0) refuse(path, 'is not UTF-8; save it as UTF-8', text.slice(0, garbled).split('\n').length);
  return { path, text: text.replace(/\r\n?/g, '\n').normalize() };
}

async function listFiles(folder: string, within: string, excluded: (path: string) => boolean): Promise<string[]> {
  const paths: string[] = [];
  for (const name of (await readdir(join(folder, within))).sort()) {
    const path = within + name;
    if (excluded(path)) continue;
    const isFolder = (await stat(join(folder, path))).isDirectory();
    paths.push(...(isFolder ? await listFiles(folder, `${path}/`, excluded) : [path]));
  }
  return paths;
}

/** Compiles a package's folder, or throws an error that names each fault's file, line and cause. */
export async function readPackage(folder: string): Promise<Bundle> {
  const settingsFile = await readText(folder, SETTINGS_FILE).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
    throw new Error(`${folder} is not a knowledge package: it has no ${SETTINGS_FILE}.`);
  });
  const exclude = readSettings(settingsFile).exclude.map((pattern) => pattern.replace(/\/$/, ''));
  const paths = await listFiles(folder, '', picomatch([SETTINGS_FILE, ...NEVER_PUBLISHED, ...exclude], { dot: true }));
  for (const path of paths.filter((each) => !CONTENT.test(each))) {
    console.error(`${path}: left out, since it is neither YAML nor JSON.`);
  }
  const files = await Promise.all(paths.filter((path) => CONTENT.test(path)).map((path) => readText(folder, path)));
  return compile(settingsFile, files);
}
