/** Picks out the files in a folder that are the site's pages. */
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import picomatch from 'picomatch';
import { refuse } from '../../core/knowledge/package-error.ts';
import { listFiles, readSourceFile } from '../files/files.ts';
import type { Exclusions } from './document/exclusions.ts';
import { FORMAT_NAMES, formatOf, MAX_STYLESHEET_BYTES } from './document/formats.ts';
import { abbreviateList } from './document/omissions.ts';
import type { SourceFile } from './document/reading.ts';
import { docusaurusPaths } from './versions.ts';

/** Called with each path that a package depends on, besides its own content: an imported folder, or a style sheet. */
export type OnSource = (path: string) => void;

export interface GatheredFiles {
  root: string;
  files: SourceFile[];
  /** Scripts and JSON files. With `--render`, a change to one of them triggers a new import. */
  scripts: string[];
  notes: string[];
}

/** Files that sit among a site's pages and are not meant for its visitors. */
const isTechnicalFile = picomatch([
  '{robots,humans,ads,llms,llms-full,security,requirements}.txt',
  '**/{404,500}{.*,}',
  '**/*.LICENSE.txt',
]);
/** Files for a repository's developers. Only capitals match, so a site's own `security.md` is still imported. */
const REPOSITORY_DOC =
  /^(CHANGELOG|CONTRIBUT|LICEN[SC]E|COPYING|NOTICE|AUTHORS|MAINTAINERS|GOVERNANCE|SECURITY|SUPPORT|CODE[-_]OF[-_]CONDUCT|(ISSUE|PULL_REQUEST)_TEMPLATE)[^/]*$/;
const REPOSITORY_MARKS =
  `.git .github .gitignore package.json Gemfile _config.yml mkdocs.yml hugo.toml config.toml`.split(' ');
const OTHER_DOCUMENT = /\.(doc|odt|ods|rtf|xls|pptx?|pages|numbers|rst|adoc|php|njk|astro)$/i;
const STYLESHEET = /href\s*=\s*["']?([^"'\s>]+\.css(?:\?[^"'\s>]*)?)/gi;

/**
 * Returns a function that attaches to a page the local style sheets that it links to. A path that is not found is
 * retried without its first folder, which may be the site's base: `/blog/main.css` → `/main.css`.
 */
export function stylesheetLoader(root: string, onSource?: OnSource): (file: SourceFile) => Promise<SourceFile> {
  const loaded = new Map<string, Promise<string | undefined>>();
  const load = async (path: string): Promise<string | undefined> => {
    const file = join(root, path);
    if (!existsSync(file)) return path.lastIndexOf('/') > 0 ? load(path.slice(path.indexOf('/', 1))) : undefined;
    onSource?.(resolve(file));
    return (await stat(file)).size <= MAX_STYLESHEET_BYTES ? readFile(file, 'utf8') : undefined;
  };
  return async (file) => {
    if (file.format !== 'html') return file;
    const page = new URL(file.path.split('/').map(encodeURIComponent).join('/'), 'file:///');
    const sheets: [string, string][] = [];
    for (const [, written = ''] of Buffer.from(file.bytes).toString().matchAll(STYLESHEET)) {
      const href = written.replaceAll('&amp;', '&');
      const url = URL.canParse(href, page) ? new URL(href, page) : undefined;
      if (url?.protocol !== 'file:' || url.host) continue;
      const path = posix.normalize(unescape(url.pathname));
      if (!loaded.has(path))
        loaded.set(
          path,
          load(path).catch(() => undefined),
        );
      const css = await loaded.get(path);
      if (css) sheets.push([href, css]);
    }
    return sheets.length > 0 ? { ...file, stylesheets: Object.fromEntries(sheets) } : file;
  };
}

/** The documents at a path. `packageFolder` is passed over, so that a site may hold its own package. */
export async function gatherFiles(
  from: string,
  packageFolder: string,
  exclusions: Exclusions,
  onSource?: OnSource,
): Promise<GatheredFiles> {
  if (!(await stat(from)).isDirectory()) {
    const [root, name] = [dirname(from), basename(from)];
    const format = formatOf(name) ?? refuse(name, `is of a type that Scout does not read. It reads ${FORMAT_NAMES}`);
    const files = exclusions.path(name)
      ? []
      : [await stylesheetLoader(root, onSource)(await readSourceFile(root, name, format))];
    return { root, files, scripts: [], notes: [] };
  }
  const paths = await listFiles(from, (path) => exclusions.path(path) || isTechnicalFile(path), [packageFolder]);
  // A site's other JSON and YAML files are its configuration.
  const documents = paths.filter(
    (path) => formatOf(path) && (formatOf(path) !== 'data' || /(^|[^a-z])(resume|cv)[^/]*$/i.test(path)),
  );
  // A README is left out if the folder has other pages and looks like a repository or has an index page.
  const isRepository =
    REPOSITORY_MARKS.some((name) => existsSync(join(from, name))) ||
    paths.some((path) => REPOSITORY_DOC.test(path) || /^_?index\./.test(path));
  const isReadme = (path: string): boolean => /^readme(\.[^/]*)?$/i.test(path);
  const hasPages = documents.some((path) => !isReadme(path) && !REPOSITORY_DOC.test(path));
  const publishedAt = await docusaurusPaths(from, documents);
  const reasons: [string, (path: string) => boolean][] = [
    [
      'written for a repository’s developers',
      (path) => REPOSITORY_DOC.test(path) || (isRepository && hasPages && isReadme(path)),
    ],
    ['not of the current version', (path) => publishedAt(path) === undefined],
  ];
  const [files, withStyles]: [SourceFile[], ReturnType<typeof stylesheetLoader>] = [
    [],
    stylesheetLoader(from, onSource),
  ];
  for (const path of documents.filter((each) => !reasons.some(([, applies]) => applies(each)))) {
    const file = await withStyles(await readSourceFile(from, path, formatOf(path) ?? 'plain'));
    files.push(publishedAt(path) === path ? file : { ...file, published: publishedAt(path) });
  }
  const left: [string, string[]][] = [
    ...reasons.map(([reason, applies]): [string, string[]] => [reason, documents.filter(applies)]),
    ['of a type that Scout does not read', paths.filter((path) => OTHER_DOCUMENT.test(path))],
  ];
  const notes = left.flatMap(([reason, some]) =>
    some.length > 0 ? `Left out, as ${reason}: ${abbreviateList(some)}.` : [],
  );
  return {
    root: from,
    files,
    scripts: paths.filter((path) => /\.(m?js|json)$/.test(path) && !/(^|\/)scout[-.]/.test(path)),
    notes,
  };
}
