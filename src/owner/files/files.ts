import { existsSync, rmSync } from 'node:fs';
import { mkdir, readdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import { onExit } from 'signal-exit';
import { SETTINGS_FILE } from '../../core/knowledge/compile.ts';
import type { PackageFile } from '../../core/knowledge/data-file.ts';
import { refuse } from '../../core/knowledge/package-error.ts';
import { MANIFEST_FILE } from '../../core/models/model-manifest.ts';
import { ASSETS_FOLDER, LICENSES_FILE } from '../../core/site/site-manifest.ts';
import { checkSize, type Format } from '../import/document/formats.ts';
import type { SourceFile } from '../import/document/reading.ts';
import { decode } from '../import/document/text.ts';

/** The subfolder of a package that holds one package for each of the site's other languages. */
export const LANGUAGES_FOLDER = 'languages';
const MAX_FILES = 20_000;

/** Hidden files, installed code, Office's lock files, and what a build of Scout writes. */
export const isNeverContent = picomatch(`**/{.*,~$*,node_modules,${ASSETS_FOLDER},${LICENSES_FILE}}`, { dot: true });
const isUnfinished = picomatch(['**/{_*,drafts,cases}', '**/{cases,*.cases,*.draft}.*'], {
  dot: true,
  nocase: true,
  ignore: ['**/_index.*', '**/_posts', '**/_pages'],
});

/** The bundle is public, so what is hidden, unfinished or for testing stays out of it. */
export function isUnpublished(path: string): boolean {
  return isNeverContent(path) || isUnfinished(path);
}

/**
 * Lists a folder's files recursively, sorted. Follows symlinks, visits each folder once, and skips nested packages and
 * self-hosted models.
 */
export async function listFiles(
  root: string,
  skips: (path: string, isFolder: boolean) => boolean,
  skippedFolders: string[] = [],
): Promise<string[]> {
  const seen = new Set(await Promise.all(skippedFolders.map((folder) => realpath(folder).catch(() => folder))));
  const paths: string[] = [];
  const walk = async (within: string): Promise<void> => {
    const real = await realpath(join(root, within));
    if (seen.has(real) || (within && [SETTINGS_FILE, MANIFEST_FILE].some((name) => existsSync(join(real, name)))))
      return;
    seen.add(real);
    for (const name of (await readdir(real)).sort()) {
      const path = within + name;
      const entry = await stat(join(root, path)).catch(() => undefined);
      if (skips(path, entry?.isDirectory() ?? false)) continue;
      if (!entry) refuse(path, 'is a link to something that is not there');
      if (entry.isDirectory()) await walk(`${path}/`);
      else if (entry.isFile() && paths.push(path) > MAX_FILES)
        throw new Error(`${root} holds more than ${MAX_FILES} files.`);
    }
  };
  await walk('');
  return paths;
}

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

export async function readSourceFile(root: string, path: string, format: Format): Promise<SourceFile> {
  const file = resolve(root, path);
  checkSize(path, format, (await stat(file)).size);
  return { path, format, bytes: await readFile(file) };
}

/** Reads a text file that was named on the command line. */
export async function readInput(path: string): Promise<PackageFile> {
  const file = await readSourceFile('', path, 'data').catch((error: NodeJS.ErrnoException) => {
    throw error.code
      ? new Error(`${path} cannot be read: ${error.code === 'ENOENT' ? 'there is no such file' : error.message}.`)
      : error;
  });
  return { path, text: decode(file) };
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Deletes the temporary files that killed processes left while writing `path`. */
async function removeParts(path: string): Promise<void> {
  const prefix = `.${basename(path)}.`;
  for (const name of await readdir(dirname(path))) {
    const pid = name.startsWith(prefix) && /^\d+$/.exec(name.slice(prefix.length))?.[0];
    if (pid && !isRunning(Number(pid))) await rm(join(dirname(path), name), { force: true });
  }
}

/**
 * Writes atomically, by renaming a temporary file, so a crash leaves either the old file or the new one. The temporary
 * file is a dotfile, so that it is never read as content.
 */
export async function writeAtomically(path: string, contents: string | Uint8Array): Promise<void> {
  const part = join(dirname(path), `.${basename(path)}.${process.pid}`);
  await mkdir(dirname(path), { recursive: true });
  await removeParts(path);
  const removeExitHook = onExit(() => rmSync(part, { force: true }));
  try {
    await writeFile(part, contents);
    await rename(part, path);
  } finally {
    removeExitHook();
    await rm(part, { force: true });
  }
}
