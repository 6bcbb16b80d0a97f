/** Which of a folder's files are its site's pages. */
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import picomatch from 'picomatch';
import { refuse } from '../../core/knowledge/package-error.ts';
import { listFiles, readSourceFile } from '../files/files.ts';
import type { Exclusions } from './document/exclusions.ts';
import { FORMAT_NAMES, formatOf, MAX_STYLESHEET_BYTES } from './document/formats.ts';
import { someOf } from './document/omissions.ts';
import type { SourceFile } from './document/reading.ts';
import { docusaurusPaths } from './versions.ts';

export interface Gathered {
  root: string;
  files: SourceFile[];
  /** The scripts and data that its pages may draw from. */
  scripts: string[];
  notes: string[];
}

/** Files that sit among a site's pages and are not meant for its visitors. */
const isSitePlumbing = picomatch([
  '{robots,humans,ads,llms,llms-full,security,requirements}.txt',
  '**/{404,500}{.*,}',
  '**/*.LICENSE.txt',
]);
/** A repository's own papers are named in capitals. A site's page on the same matter is not. */
const REPOSITORY_PAPER =
  /^(CHANGELOG|CONTRIBUT|LICEN[SC]E|COPYING|NOTICE|AUTHORS|MAINTAINERS|GOVERNANCE|SECURITY|SUPPORT|CODE[-_]OF[-_]CONDUCT|(ISSUE|PULL_REQUEST)_TEMPLATE)[^/]*$/;
const REPOSITORY_MARKS =
  `.git .github .gitignore package.json Gemfile _config.yml mkdocs.yml hugo.toml config.toml`.split(' ');
const OTHER_DOCUMENT = /\.(doc|odt|ods|rtf|xls|pptx?|pages|numbers|rst|adoc|php|njk|astro)$/i;
const STYLESHEET = /href\s*=\s*["']?([^"'\s>]+\.css(?:\?[^"'\s>]*)?)/gi;

/** Gives a page the style sheets in its folder that it links to. A link from the site's root may start with the site's base. */
export function stylesheetLoader(root: string): (file: SourceFile) => Promise<SourceFile> {
  const loaded = new Map<string, Promise<string | undefined>>();
  const load = async (path: string): Promise<string | undefined> => {
    const file = join(root, path);
    if (existsSync(file)) return (await stat(file)).size <= MAX_STYLESHEET_BYTES ? readFile(file, 'utf8') : undefined;
    return path.lastIndexOf('/') > 0 ? load(path.slice(path.indexOf('/', 1))) : undefined;
  };
  return async (file) => {
    if (file.format !== 'html') return file;
    const page = new URL(file.path.split('/').map(encodeURIComponent).join('/'), 'file:///');
    const sheets: [string, string][] = [];
    for (const [, written = ''] of Buffer.from(file.bytes).toString().matchAll(STYLESHEET)) {
      const href = written.replaceAll('&amp;', '&');
      const url = URL.canParse(href, page) ? new URL(href, page) : undefined;
      if (url?.protocol !== 'file:' || url.host) continue;
      const path = url.pathname.replaceAll('%20', ' ');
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
export async function gatherFiles(from: string, packageFolder: string, exclusions: Exclusions): Promise<Gathered> {
  if (!(await stat(from)).isDirectory()) {
    const [root, name] = [dirname(from), basename(from)];
    const format = formatOf(name) ?? refuse(name, `is of a type that Scout does not read. It reads ${FORMAT_NAMES}`);
    const files = exclusions.path(name) ? [] : [await stylesheetLoader(root)(await readSourceFile(root, name, format))];
    return { root, files, scripts: [], notes: [] };
  }
  const paths = await listFiles(from, (path) => exclusions.path(path) || isSitePlumbing(path), [packageFolder]);
  // A site's other JSON and YAML files are its configuration.
  const documents = paths.filter(
    (path) => formatOf(path) && (formatOf(path) !== 'data' || /(^|[^a-z])(resume|cv)[^/]*$/i.test(path)),
  );
  // A README is a site's home page only where nothing else is, and there is no code for it to describe.
  const isRepository =
    REPOSITORY_MARKS.some((name) => existsSync(join(from, name))) ||
    paths.some((path) => REPOSITORY_PAPER.test(path) || /^_?index\./.test(path));
  const isReadme = (path: string): boolean => /^readme(\.[^/]*)?$/i.test(path);
  const hasPages = documents.some((path) => !isReadme(path) && !REPOSITORY_PAPER.test(path));
  const publishedAt = await docusaurusPaths(from, documents);
  const reasons: [string, (path: string) => boolean][] = [
    [
      'written for a repository’s developers',
      (path) => REPOSITORY_PAPER.test(path) || (isRepository && hasPages && isReadme(path)),
    ],
    ['not of the current version', (path) => publishedAt(path) === undefined],
  ];
  const [files, withStyles]: [SourceFile[], ReturnType<typeof stylesheetLoader>] = [[], stylesheetLoader(from)];
  for (const path of documents.filter((each) => !reasons.some(([, applies]) => applies(each)))) {
    const file = await withStyles(await readSourceFile(from, path, formatOf(path) ?? 'plain'));
    files.push(publishedAt(path) === path ? file : { ...file, published: publishedAt(path) });
  }
  const left: [string, string[]][] = [
    ...reasons.map(([reason, applies]): [string, string[]] => [reason, documents.filter(applies)]),
    ['of a type that Scout does not read', paths.filter((path) => OTHER_DOCUMENT.test(path))],
  ];
  const notes = left.flatMap(([reason, some]) => (some.length > 0 ? `Left out, as ${reason}: ${someOf(some)}.` : []));
  return {
    root: from,
    files,
    scripts: paths.filter((path) => /\.(m?js|json)$/.test(path) && !/(^|\/)scout[-.]/.test(path)),
    notes,
  };
}
