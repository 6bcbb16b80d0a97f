import { PackageError, refuse, type Fault } from '../../core/knowledge/package-error.ts';
import type { Settings } from '../../core/knowledge/settings.ts';
import { baseLanguage, loadLanguage, type Language } from '../../core/language/language.ts';
import { proposeContact } from './contact.ts';
import { addressOf, keyOf, resolveLink } from './document/address.ts';
import type { Exclusions } from './document/exclusions.ts';
import { checkSize, HEADER_SEARCH_ROWS, type Format } from './document/formats.ts';
import { labelsFor } from './document/keywords.ts';
import { Omissions, abbreviateList, type LeaveOut } from './document/omissions.ts';
import type { Imported, ParsedFile, Reading, ReadingCache, Records, SourceFile } from './document/reading.ts';
import { slug } from './document/text.ts';
import { dayInName } from './document/values.ts';
import { languagesOf, mainLanguage } from './languages.ts';
import { findTemplate } from './pages.ts';
import { reasonToWithhold, settingsOf } from './publication/page-status.ts';
import { withDecimalPoints } from './records/cells.ts';
import { columnOf, findHeader } from './records/columns.ts';
import { readCv } from './records/cv.ts';
import { joinDocuments } from './records/join.ts';
import { readPage } from './records/page.ts';
import { withoutPersonalDetails } from './records/personal.ts';
import { readSheets } from './records/sheet.ts';
import { findSiteName } from './site-name.ts';
import { otherVersions } from './versions.ts';

interface ConvertOptions {
  /** Without it, the language is taken from the files. */
  language?: string;
  /** `language` is not the site's main language, so files that declare no language are left out. */
  isTranslation?: boolean;
  /** The caller imports the other languages separately, so no note reports their pages as left out. */
  hasTranslations?: boolean;
  base?: string;
  exclusions: Exclusions;
  readings?: ReadingCache;
  /** Sheets that are not imported, and whose columns `exclude` may name all the same. */
  unlinked?: SourceFile[];
  /** From a generator's settings. */
  siteName?: string;
  /** Where the site's root may redirect to, likeliest first. */
  redirects?: string[];
}

export interface Converted {
  documents: Imported[];
  language: string;
  /** The languages of the pages that were left out for being in another language. */
  otherLanguages: string[];
  siteName?: string;
  contact?: Settings['contact'];
  /** The pages that say of themselves that they are not published. */
  withheld: string[];
  /** The files that could not be read. */
  faults: Fault[];
  /** What was left out, and why. */
  notes: string[];
}

type Reader = (file: SourceFile, leaveOut: LeaveOut) => Reading | Promise<Reading>;

/** Each reader is imported on first use: loading all their libraries takes over a second. */
const READERS: Record<Format, () => Promise<Reader>> = {
  markdown: async () => (await import('./readers/markdown.ts')).readMarkdown,
  html: async () => (await import('./readers/html.ts')).readHtml,
  plain: async () => (await import('./readers/plain.ts')).readPlain,
  csv: async () => (await import('./readers/csv.ts')).readCsv,
  pdf: async () => (await import('./readers/pdf.ts')).readPdf,
  docx: async () => (await import('./readers/docx.ts')).readDocx,
  xlsx: async () => (await import('./readers/xlsx.ts')).readXlsx,
  data: async () => (await import('./readers/data.ts')).readData,
};

const FOREIGN = 'it is not in the package’s language';

async function read(file: SourceFile, leaveOut: LeaveOut): Promise<Reading> {
  try {
    return await (
      await READERS[file.format]()
    )(file, leaveOut);
  } catch (error) {
    if (error instanceof RangeError) refuse(file.path, 'nests too deeply to be read');
    throw error;
  }
}

/** A page of an imported folder has been judged already, with its generator's settings. */
async function readPublished(file: SourceFile, leaveOut: LeaveOut, { readings }: ConvertOptions): Promise<Reading> {
  checkSize(file.path, file.format, file.bytes.length);
  const isUnjudged = !file.standing && ['markdown', 'html'].includes(file.format);
  const withheld = isUnjudged && reasonToWithhold(settingsOf(file).matter, file.path);
  if (withheld) return { withheld };
  return withoutPersonalDetails(
    await (readings?.read(file, leaveOut, read) ?? read(file, leaveOut)),
    file.path,
    leaveOut,
  );
}

/** An entry of `exclude` is no typo if it names a column of a file that is left out whole. */
function markColumns({ sheets = [] }: Reading, exclusions: Exclusions): void {
  for (const { name = '', rows } of sheets) {
    const headers = rows.slice(0, HEADER_SEARCH_ROWS).flatMap(({ cells }) => cells);
    for (const each of [name, ...headers, ...headers.map((header) => columnOf(header).key)]) exclusions.column(each);
  }
}

/** What one page suggests that its site is called. */
function siteNameOn(reading?: Reading): string | undefined {
  return reading?.siteName ?? reading?.titleParts?.slice(1).at(-1);
}

/** Generators date a home page and a section's index too, but neither is an article. */
function dateOf({ file: { path }, reading }: ParsedFile): string | undefined {
  if (/(^|\/)_index\.[^/]*$/.test(path) || keyOf(path) === 'home') return undefined;
  return reading.date ?? dayInName(path);
}

function recordsOf(
  { file, reading }: ParsedFile,
  language: Language,
  options: ConvertOptions,
  seen: Set<string>,
  leaveOut: LeaveOut,
  shownOn: ParsedFile = { file, reading },
): Records & Pick<Imported, 'columns'> {
  const { title, blocks = [], siteWide = [], sheets = [], records } = reading;
  const siteName = siteNameOn(reading);
  const published = { ...file, path: file.published ?? file.path };
  const url = addressOf(
    { ...shownOn.file, path: shownOn.file.published ?? shownOn.file.path },
    shownOn.reading,
    options.base,
  );
  const isExcluded = (column: string): boolean => options.exclusions.column(column);
  const resolve = (href: string): string | undefined => resolveLink(href, published, url, options.base);
  const context = { path: file.path, key: keyOf(published.path), url, language, isExcluded, resolve, leaveOut };
  const own = new Set<string>();
  const page = readPage(blocks, { ...context, title, siteName, shouldKeep: (text) => !!own.add(slug(text)) });
  const date = dateOf({ file, reading });
  if (date) for (const passage of page.passages) passage.date = date;

  // Site-wide text (footers, JSON-LD) is kept only once, and not at all if the page's own text has it.
  const isNew = (text: string): boolean => !own.has(slug(text)) && !seen.has(slug(text)) && !!seen.add(slug(text));
  const shared = readPage(siteWide, { ...context, key: 'site', shouldKeep: isNew });
  const { passages } = shared;
  for (const passage of passages) if (/[\d@]/.test(passage.text)) passage.title ??= labelsFor(language.code).footer;
  const tables = sheets.flatMap(({ name = '', rows }) => {
    const table = isExcluded(name) ? undefined : findHeader(rows, file.path);
    return table ? { name, table: { ...table, rows: withDecimalPoints(table.rows, language.code) } } : [];
  });
  const parts = [page, shared, ...readSheets(tables, context), ...(records ? [records] : [])];
  const columns = tables.flatMap(({ name, table }) =>
    table.columns.flatMap(({ header, key }, at) =>
      header ? { sheet: name || undefined, header, key, isFirst: at === 0 } : [],
    ),
  );
  return {
    entities: parts.flatMap((part) => part.entities),
    passages: parts.flatMap((part) => part.passages),
    columns: sheets.length > 0 ? columns : undefined,
  };
}

/**
 * Adds the jobs of a page that is a CV. Its person becomes the site's subject only if the CV is the only file,
 * or the home page's title or site name has their name.
 */
async function addJobs({ file, reading }: ParsedFile, reads: ParsedFile[], base?: string): Promise<void> {
  const cv = reading.blocks && readCv(reading.blocks, reading.title);
  const isSitePage = standingOf(file) === 'page' && reads.filter((each) => standingOf(each.file) === 'page').length > 1;
  // There, a job with a heading is known by it and quoted as written, like any other section of the site.
  if (!cv || (cv.isHeaded && isSitePage)) return;
  const { records, defaults, siteName } = (await import('./readers/resume.ts')).readJobs(
    cv,
    addressOf(file, reading, base),
  );
  const [home] = reads;
  const isTheirs =
    reads.length === 1 ||
    [siteNameOn(home?.reading), titleOf(home?.reading)].some((text) => text?.includes(cv.basics.name));
  Object.assign(reading, { records }, isTheirs && { defaults, siteName });
}

function standingOf({ url, format, standing }: SourceFile): SourceFile['standing'] {
  return ['markdown', 'html'].includes(format) ? 'page' : url ? 'linked' : standing;
}

function titleOf(reading?: Reading): string | undefined {
  return reading?.blocks?.find((block) => block.kind === 'heading')?.text ?? reading?.title;
}

/** Reads files into entities and passages. A file that fails does not stop the others. */
export async function convert(files: SourceFile[], options: ConvertOptions): Promise<Converted> {
  const faults: Fault[] = [];
  const noteFault = (error: unknown): void => {
    if (!(error instanceof PackageError)) throw error;
    faults.push(...error.faults);
  };
  const omissions = new Omissions();
  const reads: ParsedFile[] = [];
  // The home page comes first, so that the site's name and the footer's link are taken from it.
  const rank = ({ path }: SourceFile): number => (keyOf(path) === 'home' ? 0 : path.split('/').length);
  for (const file of files.toSorted((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1))) {
    const leaveOut = omissions.in(file.path);
    await readPublished(file, leaveOut, options).then((reading) => reads.push({ file, reading }), noteFault);
  }

  const languages = languagesOf(reads);
  const language = await loadLanguage(options.language ?? mainLanguage(reads, languages, options.redirects));
  const isOwn = (tag?: string): boolean =>
    tag ? baseLanguage(tag) === baseLanguage(language.code) : !options.isTranslation;
  // Many themes set lang="en" whatever the text, so pages are filtered by language only if some are in the right one.
  const isMixed =
    options.isTranslation ||
    reads.some((each) => (languages.get(each) ?? each.file.format === 'markdown') && isOwn(languages.get(each)));
  const foreign = new Set(isMixed ? reads.filter((each) => !each.file.loadedBy && !isOwn(languages.get(each))) : []);
  const outdated = otherVersions(
    new Map(reads.filter((each) => !foreign.has(each)).map(({ file, reading }) => [file.path, titleOf(reading)])),
  );
  // A file that pages load goes wherever one of them goes, and links to that page.
  const loaderOf = ({ file: { loadedBy } }: ParsedFile): ParsedFile | undefined => {
    const pages = loadedBy ? reads.filter(({ file }) => loadedBy.includes(file.path)) : [];
    return pages.find((page) => !reasonToSkip(page)) ?? pages[0];
  };
  const reasonToSkip = (each: ParsedFile): string | undefined => {
    const loader = loaderOf(each);
    if (loader) return reasonToSkip(loader) ?? each.reading.withheld;
    if (foreign.has(each)) return FOREIGN;
    return outdated.some((folder) => each.file.path.startsWith(folder))
      ? 'it is not of the current version'
      : each.reading.withheld;
  };

  const pages = reads.filter((each) => each.file.format === 'html' && !reasonToSkip(each));
  const withoutTemplate = findTemplate(pages.map(({ reading }) => reading));
  for (const page of pages) page.reading = withoutTemplate(page.reading);

  const seen = new Set<string>();
  const documents: Imported[] = [];
  const skipped = new Map<string, string[]>();
  for (const each of reads) {
    const { path } = each.file;
    const skipReason = reasonToSkip(each);
    try {
      if (!skipReason && baseLanguage(language.code) === 'en') await addJobs(each, reads, options.base);
      if (skipReason) markColumns(each.reading, options.exclusions);
      const records = skipReason
        ? undefined
        : recordsOf(each, language, options, seen, omissions.in(path), loaderOf(each));
      const reason = skipReason ?? 'it has no text of its own';
      if (records && records.entities.length + records.passages.length > 0)
        documents.push({ path, ...records, standing: standingOf(each.file), defaults: each.reading.defaults });
      else if (!skipped.get(reason)?.push(path)) skipped.set(reason, [path]);
    } catch (error) {
      noteFault(error);
    }
  }
  for (const file of options.unlinked ?? [])
    markColumns(await read(file, () => undefined).catch(() => ({})), options.exclusions);
  joinDocuments(documents);
  const viewers = new Set(files.flatMap(({ loadedBy = [] }) => loadedBy));
  const unrendered = reads
    .filter((each) => each.reading.needsRendering && !viewers.has(each.file.path) && !reasonToSkip(each))
    .map(({ file }) => file.path);
  const notes = [
    ...[...skipped]
      .filter(([reason]) => reason !== FOREIGN || !options.hasTranslations)
      .map(([reason, paths]) => `${abbreviateList(paths)}: left out, since ${reason}.`),
    ...omissions.describe(new Set(reads.filter((each) => !reasonToSkip(each)).map(({ file }) => file.path))),
    ...(unrendered.length > 0
      ? [`${abbreviateList(unrendered)}: drawn by script, so there is no text to read. Import with --render.`]
      : []),
  ];
  const tags = [...foreign].flatMap((each) => (each.reading.withheld ? [] : (languages.get(each) ?? [])));
  const otherLanguages = [...new Map(tags.map((tag) => [baseLanguage(tag), tag])).values()];
  const siteName = findSiteName(
    reads.filter((each) => !reasonToSkip(each)).map(({ file, reading }) => ({ path: file.path, reading })),
    options.siteName,
  );
  const contact = proposeContact(
    reads
      .filter((each) => !reasonToSkip(each) && ['html', 'markdown'].includes(each.file.format))
      .map(({ file, reading }) => ({
        path: file.path,
        url: addressOf({ ...file, path: file.published ?? file.path }, reading, options.base),
        reading,
      })),
    language.code,
  );
  const withheld = reads.flatMap(({ file, reading }) => (reading.withheld ? file.path : []));
  return { documents, language: language.code, otherLanguages, siteName, contact, withheld, faults, notes };
}
