import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import type { Bundle } from '../../core/knowledge/bundle.ts';
import { compileContents, readSettings, SETTINGS_FILE } from '../../core/knowledge/compile.ts';
import { DataFile, type PackageFile } from '../../core/knowledge/data-file.ts';
import { PackageError } from '../../core/knowledge/package-error.ts';
import type { BuildSettings, Settings } from '../../core/knowledge/settings.ts';
import { listSources } from '../../core/knowledge/sources.ts';
import { loadLanguage } from '../../core/language/language.ts';
import { unique } from '../../core/language/text/text.ts';
import { isUnpublished, LANGUAGES_FOLDER, listFiles } from '../files/files.ts';
import { readContents, readText, type FolderContents, type LoadHooks } from '../import/contents.ts';
import { Exclusions } from '../import/document/exclusions.ts';
import { readReviewed, servable } from './reviewed-wording.ts';

/** Above this size, loading takes a second or more, so progress is printed. */
const SLOW_BYTES = 1_000_000;

/** A package's contents, with what is needed to say where each part of them was written. */
export interface ReadPackage extends FolderContents {
  settings: Settings;
  settingsFile: DataFile;
  build: BuildSettings;
  /** The entries of `exclude` that matched something. */
  excluded: string[];
}

export interface LoadedPackage extends ReadPackage {
  bundle: Bundle;
}

/** A translation's `exclude` and `include` add to those of the package that it is in. */
async function withInherited(folder: string, own: BuildSettings): Promise<Pick<BuildSettings, 'exclude' | 'include'>> {
  const main = resolve(folder, '../..');
  if (basename(resolve(folder, '..')) !== LANGUAGES_FOLDER || !existsSync(join(main, SETTINGS_FILE))) return own;
  const { exclude, include } = readSettings(await readText(main, SETTINGS_FILE));
  return { exclude: unique([...exclude, ...own.exclude]), include: unique([...include, ...own.include]) };
}

/** Reads a package's folder, and brings its imports up to date. */
export async function readFolder(
  folder: string,
  hooks?: LoadHooks,
): Promise<ReadPackage & { settingsText: PackageFile }> {
  const settingsFile = await readText(folder, SETTINGS_FILE).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
    throw new Error(`${folder} is not a knowledge package: it has no ${SETTINGS_FILE}. "scout init" starts one.`);
  });
  const { settings, ...build } = readSettings(settingsFile);
  const lists = await withInherited(folder, build);
  const exclusions = new Exclusions(lists.exclude);
  const paths = await listFiles(
    folder,
    (path) => path === SETTINGS_FILE || exclusions.path(path) || isUnpublished(path),
  );
  const sizes = await Promise.all(paths.map(async (path) => (await stat(join(folder, path))).size));
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  const logProgress = (stage: string): void => void (bytes > SLOW_BYTES && console.error(stage));
  logProgress(`Reading ${(bytes / 1e6).toFixed(1)} MB in ${folder}…`);
  const found = await readContents(paths, {
    ...build,
    ...lists,
    folder,
    language: settings.language,
    exclusions,
    ...hooks,
  });
  const count = (list: 'entities' | 'passages'): number =>
    found.contents.reduce((sum, each) => sum + each[list].length, 0);
  logProgress(`Indexing ${count('entities')} entities and ${count('passages')} passages…`);
  return {
    ...found,
    settings,
    settingsText: settingsFile,
    settingsFile: new DataFile(settingsFile),
    build,
    excluded: exclusions.matched,
  };
}

/** Compiles a package's folder, or throws an error that names each fault's file, line and cause. */
export async function loadPackage(folder: string, hooks?: LoadHooks): Promise<LoadedPackage> {
  const { settingsText, ...found } = await readFolder(folder, hooks);
  const bundle = await compileContents(settingsText, found.contents);
  if (found.declined.length > 0) bundle.settings.declined = found.declined;
  if (found.reviewed.length + found.corrected.length > 0) {
    const sources = listSources(bundle.entities, bundle.passages, await loadLanguage(bundle.settings.language));
    const numbers = new Map(sources.map(({ id }, number) => [id, number]));
    bundle.settings.reviewed = servable(found.reviewed.flatMap(readReviewed), (id) => sources[numbers.get(id) ?? -1]);
    bundle.settings.corrected = found.corrected.map(([question, id]) => [question, numbers.get(id) ?? -1]);
  }
  return { ...found, settings: bundle.settings, bundle };
}

/** `loadPackage`, which also prints what the imports left out and the conflicts that the owner has to resolve. */
export async function openPackage(folder: string, hooks?: LoadHooks): Promise<LoadedPackage> {
  const loaded = await loadPackage(folder, hooks);
  for (const message of messagesOf(loaded)) console.error(message);
  return loaded;
}

export function messagesOf({ notes, unsettled, missing, lapsed }: ReadPackage): string[] {
  const faults = [...unsettled, ...missing, ...lapsed];
  return [...notes, ...(faults.length > 0 ? [new PackageError(faults).message] : [])];
}

export async function readPackage(folder: string): Promise<Bundle> {
  return (await openPackage(folder)).bundle;
}

/** The folders of the translated packages under a package's `languages` folder. */
export async function translationsOf(folder: string): Promise<string[]> {
  const names = await readdir(join(folder, LANGUAGES_FOLDER)).catch(() => []);
  const folders = names.sort().map((name) => join(folder, LANGUAGES_FOLDER, name));
  return folders.filter((each) => existsSync(join(each, SETTINGS_FILE)));
}
