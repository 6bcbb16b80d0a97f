import type { Reading, SourceFile } from './reading.ts';
import { digest, PLACEHOLDER, slug } from './text.ts';

const PAGE_EXTENSION = /\.(mdx?|markdown|x?html?)$/i;
const INDEX = /(^|\/)(_?index|readme)$/i;

/** What the ids of a file's passages start with. */
export function keyOf(path: string): string {
  const segments = path
    .replace(/\.\w+$/, '')
    .replace(INDEX, '')
    .split('/')
    .filter(Boolean);
  return segments.map((segment) => slug(segment) || digest(segment, 4)).join('/') || 'home';
}

/** Where site generators publish a file: `a/index.md` at `a/`, `a/b.md` at `a/b`, and any other under its own name. */
function publishedPath({ path, format }: SourceFile): string {
  const bare = path.replace(PAGE_EXTENSION, '');
  const published = format === 'markdown' || (format === 'html' && INDEX.test(bare)) ? bare.replace(INDEX, '$1') : path;
  return published.split('/').map(encodeURIComponent).join('/');
}

/** The link to a file. A spreadsheet or a Word file is taken to be the owner's working copy, and gets none. */
export function addressOf(file: SourceFile, { url }: Reading, base = '/'): string | undefined {
  if (file.url) return file.url;
  if (!['markdown', 'html', 'pdf'].includes(file.format)) return undefined;
  const root = base.replace(/\/?$/, '/');
  const path = publishedPath(file);
  if (!url || (/^[a-z][\w+.-]*:/i.test(url) && !/^https?:/i.test(url))) return root + path;
  if (/^https?:/i.test(url) || (file.format === 'html' && url.startsWith('/'))) return url.replace(/#.*/, '');
  // A slug replaces the last segment of the path.
  return root + (url.startsWith('/') ? url.slice(1) : path.replace(/[^/]*(\/?)$/, (_, slash: string) => url + slash));
}

/** A dummy origin for resolving relative links when the site's own is unknown. */
const ANY_ORIGIN = 'https://site.invalid';

/** A link's address on the published site. Undefined if it is unknown, or its scheme is not http(s), mailto or tel. */
export function resolveLink(href: string, file: SourceFile, page: string | undefined, base = '/'): string | undefined {
  if (href.includes(PLACEHOLDER) || href.includes(encodeURI(PLACEHOLDER)) || /\{[{%]/.test(href)) return undefined;
  if (URL.canParse(href)) return /^(https?|mailto|tel):/i.test(href) ? href : undefined;
  if (!page) return undefined;
  // A link in a local Markdown file is relative to the source file, and not to the published page.
  const isSource = file.format === 'markdown' && !file.url && !href.startsWith('#');
  const from = isSource ? base.replace(/\/?$/, '/') + file.path : page;
  if (!URL.canParse(from, ANY_ORIGIN) || !URL.canParse(href, new URL(from, ANY_ORIGIN))) return undefined;
  const url = new URL(href, new URL(from, ANY_ORIGIN));
  if (isSource && /\.(mdx?|markdown)$/i.test(url.pathname))
    url.pathname = url.pathname.replace(PAGE_EXTENSION, '').replace(INDEX, '$1');
  return url.origin === ANY_ORIGIN ? url.href.slice(ANY_ORIGIN.length) : url.href;
}
