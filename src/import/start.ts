import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { stringify } from 'yaml';
import { readSettings, SETTINGS_FILE } from '../knowledge/compile.ts';
import { DataFile, type PackageFile } from '../knowledge/document.ts';
import { isLanguageTag, PACKAGE_FORMAT } from '../knowledge/schema.ts';
import { capitalise } from '../language/text.ts';
import { readText } from './contents.ts';
import { roleOf } from './data-role.ts';
import { writeWhole } from './files.ts';
import { formatOf } from './formats.ts';
import { SNAPSHOT_FOLDER, snapshotSchema, type Snapshot } from './snapshot.ts';
import { importSource, isAddress, type ImportResult } from './source.ts';
import { digest, slug } from './text.ts';

export interface StartOptions {
  from?: string[];
  name?: string;
  language?: string;
  base?: string;
  exclude?: string[];
  limit?: number;
}

type Earlier = PackageFile & Snapshot['imported'];

const SETTINGS_HINTS = `
# contact: { text: Email us, url: "mailto:hello@example.com" }
# suggestions: [What are your opening hours?]
`;
const EXAMPLE = `# Write your facts here, or put Markdown, HTML, PDF, Word, text, CSV or Excel files in this folder.
#
# entities:
#   - id: haircut
#     name: Haircut
#     facts: { price: $30, duration: 45 minutes }
# passages:
#   - id: hours
#     title: When are you open?
#     text: We are open Mon-Fri 9am-5pm.
`;

async function earlierImports(folder: string): Promise<Earlier[]> {
  const names = await readdir(join(folder, SNAPSHOT_FOLDER)).catch(() => []);
  const files = await Promise.all(
    names.filter((name) => /^[^.].*\.yaml$/.test(name)).map((name) => readText(folder, `${SNAPSHOT_FOLDER}/${name}`)),
  );
  return files.flatMap((each) => {
    const file = new DataFile(each);
    return roleOf(file) === 'snapshot' ? [{ ...each, ...file.read(snapshotSchema).imported }] : [];
  });
}

/** A source as a snapshot records it: an address, or a path from the package's folder that survives a checkout. */
async function locate(from: string, folder: string): Promise<string> {
  if (isAddress(from)) return URL.canParse(from) ? new URL(from).href : from;
  await stat(from).catch(() => {
    const isBareHost = /^[\w-]+(\.[\w-]+)+(\/|$)/.test(from) && !formatOf(from.split('/')[0] ?? '');
    const hint = isBareHost ? ' A web address starts with https://.' : '';
    throw new Error(`There is no file or folder at ${from}.${hint}`);
  });
  const route = relative(folder, from);
  if (route.split(sep)[0] !== '..' && !isAbsolute(route)) {
    throw new Error(
      `${from} is inside the package, whose files are read as they are. Leave --from out, or give the package a folder of its own.`,
    );
  }
  return route.split(sep).join('/');
}

function labelOf(from: string, folder: string): string {
  return isAddress(from)
    ? new URL(from).hostname.replace(/^www\./, '')
    : basename(resolve(folder, from)).replace(/(?<=.)\.\w+$/, '');
}

function snapshotPath(from: string, folder: string): string {
  // "Cases" and "drafts" name files that are never published.
  const path = `${SNAPSHOT_FOLDER}/from-${slug(labelOf(from, folder))}`;
  return existsSync(join(folder, `${path}.yaml`)) ? `${path}-${digest(from, 4)}.yaml` : `${path}.yaml`;
}

function describe(path: string, { counts, diverged, notes }: ImportResult, isAgain: boolean): string[] {
  const { entities, passages, added, changed, removed } = counts;
  return [
    ...notes,
    ...diverged.map((id) => `Kept your version of "${id}", though its source has changed or gone.`),
    `${path}: ${entities} entities, ${passages} passages${isAgain ? ` (${added} added, ${changed} changed, ${removed} removed)` : ''}.`,
  ];
}

/** Starts a package, or brings its imports up to date. It never changes a file that the owner wrote. */
export async function startPackage(
  folder: string,
  options: StartOptions,
  tell: (message: string) => void,
): Promise<void> {
  if (options.language && !isLanguageTag(options.language))
    throw new Error(`"${options.language}" is not a language code, such as en or pt-BR.`);
  if ((await stat(folder).catch(() => undefined))?.isFile())
    throw new Error(`${folder} is a file. A package is a folder; to import the file, name it after --from.`);
  const existing = existsSync(join(folder, SETTINGS_FILE))
    ? readSettings(await readText(folder, SETTINGS_FILE))
    : undefined;
  if (existing && (options.name || options.language || options.exclude)) {
    throw new Error(`${join(folder, SETTINGS_FILE)} is there already. Set the name, language and exclusions in it.`);
  }
  const earlier = await earlierImports(folder);
  const sources = options.from
    ? await Promise.all(options.from.map((from) => locate(from, folder)))
    : earlier.map(({ from }) => from);
  const exclude = existing?.exclude ?? options.exclude ?? [];

  // Everything is read before anything is written, so a source that fails leaves the package as it was.
  const imports: { from: string; before?: Earlier; result: ImportResult }[] = [];
  for (const from of new Set(sources)) {
    const before = earlier.find((each) => each.from === from);
    if (!isAddress(from) && !existsSync(resolve(folder, from)))
      throw new Error(`${before?.path} was imported from ${from}, which is not there.`);
    const language = existing?.settings.language ?? options.language ?? imports[0]?.result.language;
    const request = {
      folder,
      from,
      exclude,
      language,
      base: options.base ?? before?.base,
      earlier: before,
      limit: options.limit,
    };
    imports.push({ from, before, result: await importSource({ ...request, onProgress: tell }) });
  }
  for (const { from, before, result } of imports) {
    const path = before?.path ?? snapshotPath(from, folder);
    await writeWhole(join(folder, path), result.text);
    describe(join(folder, path), result, before !== undefined).forEach((line) => tell(line));
  }
  if (existing)
    return imports.length === 0 ? tell(`${folder} is a package already, with no imports to update.`) : undefined;

  const [first] = imports;
  const label = first ? labelOf(first.from, folder) : basename(resolve(folder));
  const name =
    options.name ??
    imports.map(({ result }) => result.siteName).find(Boolean) ??
    capitalise(label.replace(/[_-]+/g, ' ').trim() || 'Scout');
  const language = options.language ?? first?.result.language ?? 'en';
  const isPersonal = imports.some(({ result }) => result.documents.some(({ defaults }) => defaults));
  const settings = {
    ...{ format: PACKAGE_FORMAT, name, language },
    ...(isPersonal && { persona: { voice: 'third' } }),
    ...(exclude.length > 0 && { exclude }),
    ...(options.base && { base: options.base }),
  };
  const isEmpty = (await readdir(folder).catch(() => [])).length === 0;
  await writeWhole(join(folder, SETTINGS_FILE), stringify(settings) + SETTINGS_HINTS);
  if (isEmpty) await writeWhole(join(folder, 'facts.yaml'), EXAMPLE);
  tell(`${join(folder, SETTINGS_FILE)}: the name is "${name}" and the language is ${language}. Change them there.`);
}
