import { mkdir, readdir, readFile, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import picomatch from 'picomatch';
import type { PackageFile } from '../knowledge/document.ts';
import { refuse } from '../knowledge/fault.ts';
import type { Exclusions } from './exclusions.ts';
import { checkSize, FORMAT_NAMES, formatOf, type Format } from './formats.ts';
import type { SourceFile } from './reading.ts';
import { decode } from './text.ts';

const MAX_FILES = 20_000;

/** The bundle is public, so what is hidden, unfinished or for testing stays out of it. `~$` marks Office's lock files. */
const isUnpublished = picomatch(['**/{.*,_*,~$*,node_modules,drafts,cases}', '**/{cases,*.cases,*.draft}.*'], {
  dot: true,
  nocase: true,
  ignore: ['**/_index.*', '**/_posts', '**/_pages'],
});

/** Files that sit among a site's pages and are not meant for its visitors. */
const isSitePlumbing = picomatch([
  '{robots,humans,ads,llms,llms-full,security,requirements}.txt',
  '**/{404,500}{.*,}',
  '{CHANGELOG,CONTRIBUTING,LICENSE,LICENCE}*',
  '**/*.LICENSE.txt',
]);

/** The paths of a folder's files, in order. Links are followed, and each folder is read once. */
export async function listFiles(
  root: string,
  skips: (path: string) => boolean,
  passedOver: string[] = [],
): Promise<string[]> {
  const seen = new Set(await Promise.all(passedOver.map((folder) => realpath(folder).catch(() => folder))));
  const paths: string[] = [];
  const walk = async (within: string): Promise<void> => {
    const real = await realpath(join(root, within));
    if (seen.has(real)) return;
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

/** A text file that was named on the command line. */
export async function readInput(path: string): Promise<PackageFile> {
  const file = await readSourceFile('', path, 'data').catch((error: NodeJS.ErrnoException) => {
    throw error.code
      ? new Error(`${path} cannot be read: ${error.code === 'ENOENT' ? 'there is no such file' : error.message}.`)
      : error;
  });
  return { path, text: decode(file) };
}

/** The documents at a path. `packageFolder` is passed over, so that a site may hold its own package. */
export async function gatherFiles(from: string, packageFolder: string, exclusions: Exclusions): Promise<SourceFile[]> {
  if (!(await stat(from)).isDirectory()) {
    const name = basename(from);
    const format = formatOf(name) ?? refuse(name, `is of a type that Scout does not read. It reads ${FORMAT_NAMES}`);
    return exclusions.path(name) ? [] : [await readSourceFile(dirname(from), name, format)];
  }
  const paths = await listFiles(from, (path) => exclusions.path(path) || isSitePlumbing(path), [packageFolder]);
  // The README of a code project is written for its developers.
  const isCode = paths.includes('package.json');
  const files: SourceFile[] = [];
  for (const path of paths.filter((each) => !(isCode && /^readme\./i.test(each)))) {
    const format = formatOf(path);
    // A site's other JSON and YAML files are its configuration.
    if (format && (format !== 'data' || /(^|[^a-z])(resume|cv)[^/]*$/i.test(path)))
      files.push(await readSourceFile(from, path, format));
  }
  return files;
}

/** A crash leaves the old file or the new one. The part's name is a dotfile's, so that it is never read as content. */
export async function writeWhole(path: string, text: string): Promise<void> {
  const part = join(dirname(path), `.${basename(path)}.${process.pid}`);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(part, text);
  await rename(part, path);
}
