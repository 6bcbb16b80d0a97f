/** Reads the files of a local source, each page with its style sheets. */
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { refuse } from '../../core/knowledge/package-error.ts';
import { readSourceFile } from '../files/files.ts';
import { FORMAT_NAMES, formatOf, isPage, MAX_STYLESHEET_BYTES } from './document/formats.ts';
import type { SourceFile } from './document/reading.ts';
import { Publication, type Choices, type Selection } from './publication/publication.ts';

/** Called with each path that a package depends on, besides its own content: an imported folder, or a style sheet. */
export type OnSource = (path: string) => void;

export interface GatheredFiles extends Omit<Selection, 'paths'> {
  root: string;
  /** Scripts and JSON files. With `--render`, a change to one of them triggers a new import. */
  scripts: string[];
}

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

/** The file at a path, or those of a folder that may be published. */
export async function gatherFiles(from: string, choices: Choices, onSource?: OnSource): Promise<GatheredFiles> {
  if (!(await stat(from)).isDirectory()) {
    const root = dirname(from);
    const name = basename(from);
    const format = formatOf(name) ?? refuse(name, `is of a type that Scout does not read. It reads ${FORMAT_NAMES}`);
    const files = choices.exclusions.path(name)
      ? []
      : [await stylesheetLoader(root, onSource)(await readSourceFile(root, name, format))];
    return {
      root,
      files: files.map((file) => (isPage(name) ? file : { ...file, standing: 'kept' })),
      unlinked: [],
      scripts: [],
      notes: [],
    };
  }
  const { files, paths, ...rest } = await new Publication(from, choices).select();
  return {
    ...rest,
    root: from,
    files: await Promise.all(files.map(stylesheetLoader(from, onSource))),
    scripts: paths.filter((path) => /\.(m?js|json)$/.test(path) && !/(^|\/)scout[-.]/.test(path)),
  };
}
