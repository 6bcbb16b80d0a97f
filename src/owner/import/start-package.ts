import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join, relative, resolve, sep } from 'node:path';
import { parseDocument, stringify } from 'yaml';
import { readSettings, SETTINGS_FILE } from '../../core/knowledge/compile.ts';
import { DataFile, type PackageFile } from '../../core/knowledge/data-file.ts';
import { isLanguageTag, PACKAGE_FORMAT } from '../../core/knowledge/schema.ts';
import { baseLanguage } from '../../core/language/language.ts';
import { capitalise, unique } from '../../core/language/text/text.ts';
import { isWithin, LANGUAGES_FOLDER, writeAtomically } from '../files/files.ts';
import { readText } from './contents.ts';
import { roleOf } from './document/data.ts';
import { formatOf } from './document/formats.ts';
import { digest, slug } from './document/text.ts';
import { PublicationRecord } from './publication/record.ts';
import { SNAPSHOT_FOLDER, snapshotSchema, type Snapshot } from './snapshot/snapshot.ts';
import {
  fetchSource,
  importFetched,
  isAddress,
  type FetchedSource,
  type ImportRequest,
  type ImportResult,
} from './source.ts';

export interface StartOptions {
  from?: string[];
  name?: string;
  language?: string;
  base?: string;
  exclude?: string[];
  include?: string[];
  limit?: number;
  render?: boolean;
  force?: boolean;
}

type EarlierImport = PackageFile & Snapshot['imported'] & { snapshot: Snapshot };

interface Import {
  request: ImportRequest;
  before?: EarlierImport;
  result: ImportResult;
}

/** A package as it is about to be written. */
interface PlannedPackage {
  folder: string;
  isNew: boolean;
  record: PublicationRecord;
  imports: Import[];
}

const CONTACT_HINT = '# contact: { text: Email us, url: "mailto:hello@example.com" }\n';
export const SUGGESTIONS_HINT = '# suggestions: [What are your opening hours?]\n';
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

async function earlierImports(folder: string): Promise<EarlierImport[]> {
  const names = await readdir(join(folder, SNAPSHOT_FOLDER)).catch(() => []);
  const files = await Promise.all(
    names.filter((name) => /^[^.].*\.yaml$/.test(name)).map((name) => readText(folder, `${SNAPSHOT_FOLDER}/${name}`)),
  );
  return files.flatMap((each) => {
    const file = new DataFile(each);
    const snapshot = roleOf(file) === 'snapshot' ? file.read(snapshotSchema) : undefined;
    return snapshot ? [{ ...each, ...snapshot.imported, snapshot }] : [];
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
  if (isWithin(folder, from)) {
    throw new Error(
      `${from} is inside the package, whose files are read as they are. Leave --from out, or give the package a folder of its own.`,
    );
  }
  return relative(folder, from).split(sep).join('/');
}

function labelOf(from: string, folder: string): string {
  return isAddress(from)
    ? new URL(from).hostname.replace(/^www\./, '')
    : basename(resolve(folder, from)).replace(/(?<=.)\.\w+$/, '');
}

function snapshotPath(from: string, folder: string): string {
  // The "from-" prefix keeps a source called "cases" from getting a file name that builds skip.
  const path = `${SNAPSHOT_FOLDER}/from-${slug(labelOf(from, folder))}`;
  return existsSync(join(folder, `${path}.yaml`)) ? `${path}-${digest(from, 4)}.yaml` : `${path}.yaml`;
}

function describe(path: string, { counts, notes }: ImportResult, isReimport: boolean): string[] {
  const { entities, passages, added, changed, removed } = counts;
  const changes = isReimport ? ` (${added} added, ${changed} changed, ${removed} removed)` : '';
  return [...notes, `${path}: ${entities} entities, ${passages} passages${changes}.`];
}

/** Adds to a list in scout.yaml, and keeps the rest of the file as it is. */
export async function addToSettings(folder: string, key: 'include' | 'public', entries: string[]): Promise<void> {
  const file = await readText(folder, SETTINGS_FILE);
  const document = parseDocument(file.text, { schema: 'failsafe' });
  document.set(key, unique([...readSettings(file)[key], ...entries]));
  await writeAtomically(join(folder, SETTINGS_FILE), document.toString({ lineWidth: 0 }));
}

async function settingsIn(folder: string): Promise<ReturnType<typeof readSettings> | undefined> {
  return existsSync(join(folder, SETTINGS_FILE)) ? readSettings(await readText(folder, SETTINGS_FILE)) : undefined;
}

/** Imports the already fetched source into the package for another of the site's languages. */
async function importTranslation(
  fetched: FetchedSource,
  main: ImportRequest,
  { folder, record }: PlannedPackage,
  language: string,
): Promise<Import> {
  const from = isAddress(main.from) ? main.from : await locate(resolve(main.folder, main.from), folder);
  const before = (await earlierImports(folder)).find((each) => each.from === from);
  const exclude = [...main.exclude, ...((await settingsIn(folder))?.exclude ?? [])];
  const request = {
    ...main,
    folder,
    record,
    from,
    language,
    exclude: unique(exclude),
    translation: true,
    earlier: before,
  };
  return { request, before, result: await importFetched(fetched, request) };
}

async function write(
  { folder, isNew, record, imports }: PlannedPackage,
  options: StartOptions,
  log: (message: string) => void,
): Promise<void> {
  for (const { request, before, result } of imports) {
    const path = before?.path ?? snapshotPath(request.from, folder);
    await writeAtomically(join(folder, path), result.text);
    describe(join(folder, path), result, before !== undefined).forEach((line) => log(line));
  }
  await record.save();
  if (!isNew && options.include && !imports[0]?.request.translation)
    await addToSettings(folder, 'include', options.include);
  if (!isNew)
    return imports.length === 0 ? log(`${folder} is a package already, with no imports to update.`) : undefined;

  const [first] = imports;
  const label = first ? labelOf(first.request.from, folder) : basename(resolve(folder));
  const name =
    options.name ??
    imports.map(({ result }) => result.siteName).find(Boolean) ??
    capitalise(label.replace(/[_-]+/g, ' ').trim() || 'Scout');
  const language = first?.result.language ?? options.language ?? 'en';
  const isPersonal = imports.some(({ result }) => result.documents.some(({ defaults }) => defaults));
  // A translation takes these from the main package.
  const { exclude = [], include } = first?.request.translation ? {} : options;
  const contact = imports.map(({ result }) => result.contact).find(Boolean);
  const settings = {
    ...{ format: PACKAGE_FORMAT, name, language },
    ...(contact && { contact }),
    ...(isPersonal && { persona: { voice: 'third' } }),
    ...(exclude.length > 0 && { exclude }),
    ...(include && { include }),
    ...(options.base && { base: options.base }),
  };
  const isEmpty = (await readdir(folder).catch(() => [])).length === 0;
  await writeAtomically(
    join(folder, SETTINGS_FILE),
    `${stringify(settings)}\n${contact ? '' : CONTACT_HINT}${SUGGESTIONS_HINT}`,
  );
  if (isEmpty) await writeAtomically(join(folder, 'facts.yaml'), EXAMPLE);
  log(`${join(folder, SETTINGS_FILE)}: the name is "${name}" and the language is ${language}. Change them there.`);
  if (imports.length === 0) return;
  log(
    contact
      ? `A visitor whose question is declined is sent to ${contact.url}. Check "contact" there.`
      : 'The site shows no way to reach you. Set "contact" there, or a declined question is a dead end.',
  );
}

/**
 * Creates a package or updates its imports, with a nested package for each of the site's other languages. It changes
 * no file that the owner wrote, but to add what they name with `include`.
 */
export async function startPackage(
  folder: string,
  options: StartOptions,
  log: (message: string) => void,
): Promise<void> {
  if (options.language && !isLanguageTag(options.language))
    throw new Error(`"${options.language}" is not a language code, such as en or pt-BR.`);
  if ((await stat(folder).catch(() => undefined))?.isFile())
    throw new Error(`${folder} is a file. A package is a folder; to import the file, name it after --from.`);
  const existing = await settingsIn(folder);
  if (existing && (options.name || options.language || options.exclude)) {
    throw new Error(`${join(folder, SETTINGS_FILE)} is there already. Set the name, language and exclusions in it.`);
  }
  const earlier = await earlierImports(folder);
  const sources = options.from
    ? await Promise.all(options.from.map((from) => locate(from, folder)))
    : earlier.flatMap(({ from, path }) =>
        existing?.include.includes(path) && !existsSync(resolve(folder, from)) ? [] : from,
      );
  const exclude = existing?.exclude ?? options.exclude ?? [];
  // Other languages get packages unless the owner passed --language, or has imports but no folder for languages.
  const importsAllLanguages = existing
    ? existsSync(join(folder, LANGUAGES_FOLDER)) || earlier.length === 0
    : !options.language;

  // Everything is read before anything is written, so a source that fails leaves the package as it was.
  const main: PlannedPackage = { folder, isNew: !existing, record: new PublicationRecord(folder), imports: [] };
  const translations = new Map<string, PlannedPackage>();
  for (const from of new Set(sources)) {
    const before = earlier.find((each) => each.from === from);
    if (!isAddress(from) && !existsSync(resolve(folder, from)))
      throw new Error(
        `${before?.path} was imported from ${from}, which is not there. If it is withdrawn, delete that file.`,
      );
    const request = {
      include: unique([...(existing?.include ?? []), ...(options.include ?? [])]),
      record: main.record,
      ...{ folder, from, exclude, earlier: before, limit: options.limit, force: options.force, onProgress: log },
      language: existing?.settings.language ?? options.language ?? main.imports[0]?.result.language,
      base: options.base ?? before?.base,
      render: options.render ?? before?.render,
      translation: before?.translation,
    };
    const fetched = await fetchSource(request);
    const result = await importFetched(fetched, request);
    main.imports.push({ request, before, result });
    const others = request.translation ? [] : result.otherLanguages;
    if (others.length > 0 && !importsAllLanguages)
      log(
        `Pages in ${others.join(', ')} are left out, since the package is in ${result.language}. For their packages, make the folder ${join(folder, LANGUAGES_FOLDER)} and import again.`,
      );
    for (const language of importsAllLanguages ? others : []) {
      const own = join(folder, LANGUAGES_FOLDER, baseLanguage(language));
      const planned = translations.get(own) ?? {
        folder: own,
        isNew: !(await settingsIn(own)),
        record: new PublicationRecord(own),
        imports: [],
      };
      planned.imports.push(await importTranslation(fetched, request, planned, language));
      translations.set(own, planned);
    }
  }
  for (const planned of [main, ...translations.values()]) await write(planned, options, log);
}
