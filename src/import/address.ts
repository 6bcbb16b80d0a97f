import type { Reading, SourceFile } from './reading.ts';
import { digest, slug } from './text.ts';

const PAGE_EXTENSION = /\.(mdx?|markdown|x?html?)$/i;
const INDEX = /(^|\/)(_?index|readme)$/i;

/** What the ids of a file's passages start with. */
export function keyOf(path: string): string {
  const steps = path
    .replace(/\.\w+$/, '')
    .replace(INDEX, '')
    .split('/')
    .filter(Boolean);
  return steps.map((step) => slug(step) || digest(step, 4)).join('/') || 'home';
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
  // A slug takes the place of the last step.
  return root + (url.startsWith('/') ? url.slice(1) : path.replace(/[^/]*(\/?)$/, (_, slash: string) => url + slash));
}
