import { existsSync, rmSync } from 'node:fs';
import { mkdir, readdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import picomatch from 'picomatch';
import { onExit } from 'signal-exit';
import { SETTINGS_FILE } from '../../core/knowledge/compile.ts';
import type { PackageFile } from '../../core/knowledge/data-file.ts';
import { refuse } from '../../core/knowledge/package-error.ts';
import { checkSize, type Format } from '../import/document/formats.ts';
import type { SourceFile } from '../import/document/reading.ts';
import { decode } from '../import/document/text.ts';

/** The subfolder of a package that holds one package for each of the site's other languages. */
export const LANGUAGES_FOLDER = 'languages';
const MAX_FILES = 20_000;

/** The bundle is public, so what is hidden, unfinished or for testing stays out of it. `~$` marks Office's lock files. */
const isUnpublished = picomatch(['**/{.*,_*,~$*,node_modules,drafts,cases}', '**/{cases,*.cases,*.draft}.*'], {
  dot: true,
  nocase: true,
  ignore: ['**/_index.*', '**/_posts', '**/_pages'],
});

/** Lists a folder's files recursively, sorted. Follows symlinks, visits each folder once, and skips nested packages. */
export async function listFiles(
  root: string,
  skips: (path: string) => boolean,
  skippedFolders: string[] = [],
): Promise<string[]> {
  const seen = new Set(await Promise.all(skippedFolders.map((folder) => realpath(folder).catch(() => folder))));
  const paths: string[] = [];
  const walk = async (within: string): Promise<void> => {
    const real = await realpath(join(root, within));
    if (seen.has(real) || (within && existsSync(join(real, SETTINGS_FILE)))) return;
    seen.add(real);
    for (const name of (await readdir(real)).sort()) {
      const path = within + name;
      if (isUnpublished(path) || skips(path)) continue;
      const entry = await stat(join(root, path)).catch(() => refuse(path, 'is a link to something that is not there'));
      if (entry.isDirectory()) await walk(`${path}/`);
      else if (entry.isFile() && paths.push(path) > MAX_FILES)
        throw new Error(`${root} holds more than ${MAX_FILES} files.`);
    }
  };
  await walk('');
  return paths;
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
