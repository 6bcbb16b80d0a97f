/** What a repository keeps to itself, and what a web server keeps from crawlers or from everyone. */
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import picomatch from 'picomatch';
import robotsParser from 'robots-parser';
import { looseText } from '../document/text.ts';

/** Gives the reason why a path, from the root of an import, is not published. */
export type PathRule = (path: string, isFolder: boolean) => string | undefined;

/** The importer's name, in requests and in robots.txt. */
export const AGENT = 'ScoutImporter';
/** The folders whose contents generators publish at the site's root. */
export const SOURCE_ROOT = /^(?:src\/content\/docs|src\/pages|src|content|docs|static|public|source)\//;
const ANY_ORIGIN = 'https://site.invalid';

/** "" if there is no such file. */
export function readIfThere(file: string): string {
  return existsSync(file) ? looseText(readFileSync(file)) : '';
}

function cached<Value>(make: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>();
  return (key) => (values.has(key) ? values : values.set(key, make(key))).get(key) as Value;
}

/** A folder and those above it, up to the root of its repository. */
function foldersAbove(folder: string): string[] {
  return existsSync(join(folder, '.git')) || dirname(folder) === folder
    ? [folder]
    : [...foldersAbove(dirname(folder)), folder];
}

/** Rules that ignore the whole of `root` are passed over: the owner has named it, as they would a built site. */
export function gitRule(root: string): PathRule {
  const rulesIn = cached((folder): Ignore =>
    ignore().add(['.git/info/exclude', '.gitignore'].map((name) => readIfThere(join(folder, name))).join('\n')),
  );
  const isIgnored = (folders: string[], file: string, isFolder: boolean): boolean =>
    folders.reduce((ignored, folder) => {
      const found = rulesIn(folder).test(relative(folder, file).split(sep).join('/') + (isFolder ? '/' : ''));
      return found.ignored || (ignored && !found.unignored);
    }, false);
  const outer = foldersAbove(root);
  const applying = ['any.html', 'any.md', 'any'].every((name) => isIgnored(outer, join(root, name), false))
    ? []
    : outer;
  return (path, isFolder) => {
    const inner = path
      .split('/')
      .slice(0, -1)
      .map((_, at, steps) => join(root, ...steps.slice(0, at + 1)));
    return isIgnored([...applying, ...inner], join(root, path), isFolder) ? 'git ignores it' : undefined;
  };
}

/** Returns a test of an address, or of a file's path, from which it tries each address that the file may be given. */
export function robotsTest(root: string, base = '/'): (path: string) => boolean {
  const places = [
    '',
    'static',
    'public',
    'src',
    'docs',
    'source',
    'content/extra',
    'layouts',
    ...(basename(root) === 'content' ? ['../static'] : []),
  ];
  const text = places.map((place) => readIfThere(join(root, place, 'robots.txt'))).find(Boolean);
  if (!text) return () => false;
  const robots = robotsParser(`${ANY_ORIGIN}/robots.txt`, text);
  const prefix = new URL(base.replace(/\/?$/, '/'), ANY_ORIGIN).pathname;
  return (path) =>
    [path.replace(/^\//, ''), path.replace(SOURCE_ROOT, '')]
      .flatMap((each) =>
        /\.(mdx?|markdown)$/i.test(each) ? ['/', '.html'].map((end) => each.replace(/(\/_?index)?\.\w+$/, end)) : each,
      )
      .some((each) => robots.isDisallowed(ANY_ORIGIN + prefix + encodeURI(each), AGENT));
}

const GRANT = /^\s*(?:Require\s+all\s+granted|Satisfy\s+any)/im;
const LOGIN = /^\s*Require\s+(?!\s|all\s+granted|not\s)|^\s*Header\s.*X-Robots-Tag.*\b(noindex|none)\b/im;
const SECTION = /<(Files|FilesMatch|Limit|LimitExcept)\s+(~\s*)?"?([^">]*)"?\s*>([^]*?)<\/\1>/gi;
/** Rules that answer with an error. One that has a condition above it is about who asks, and not about the page. */
const REFUSAL =
  /^\s*Redirect(?<isPattern>Match)?\s+(?:gone|4\d\d)\s+"?(?<address>[^\s"]+)|(?<!RewriteCond.*\n)^[ \t]*RewriteRule\s+"?(?<rule>[^\s"]+)"?\s+\S+\s+\[(?:[^\]]*,)?(?:F|G|R=4\d\d)[,\]]/gim;

/** A pattern that cannot be read is taken to match, which withholds the file. */
export function matchesPattern(pattern: string, text: string): boolean {
  try {
    return new RegExp(pattern.replace('(?i)', ''), 'i').test(text);
  } catch {
    return true;
  }
}

/** Whether Apache's directives keep visitors or crawlers out, let them in, or (undefined) say nothing of it. */
function isClosed(directives: string): boolean | undefined {
  if (LOGIN.test(directives)) return true;
  const has = (pattern: string): boolean => new RegExp(`^\\s*${pattern}`, 'im').test(directives);
  const allows = has('Allow\\s+from\\s+all');
  const denies = has('Deny\\s+from\\s+all');
  if (has('Order\\s+allow,\\s*deny')) return denies || !allows;
  return allows || GRANT.test(directives) ? false : denies || undefined;
}

export function htaccessRule(root: string): PathRule {
  const textIn = cached((folder) => readIfThere(join(root, folder, '.htaccess')));
  return (path, isFolder) => {
    if (isFolder) return undefined;
    const isNamed = ([, kind = '', tilde, pattern = '']: RegExpExecArray): boolean => {
      if (/^limit/i.test(kind)) return /\bGET\b/.test(pattern) !== /except/i.test(kind);
      return tilde || /match/i.test(kind)
        ? matchesPattern(pattern, basename(path))
        : !!pattern && picomatch.isMatch(basename(path), pattern);
    };
    const folders = path.split('/').map((_, at, steps) => steps.slice(0, at).join('/'));
    // Sections count after all folders, and a deeper folder after one above it.
    const directives = [
      ...folders.map((folder) => textIn(folder).replace(SECTION, '')),
      ...folders.flatMap((folder) =>
        [...textIn(folder).matchAll(SECTION)].filter(isNamed).map((section) => section[4] ?? ''),
      ),
    ];
    const isRefused = folders.some((folder) =>
      [...textIn(folder).matchAll(REFUSAL)].some(({ groups: { isPattern, address = '', rule } = {} }) => {
        if (rule) return !rule.startsWith('!') && matchesPattern(rule, relative(folder, path).split(sep).join('/'));
        return isPattern ? matchesPattern(address, `/${path}`) : `/${path}/`.startsWith(address.replace(/\/?$/, '/'));
      }),
    );
    return isRefused || directives.map(isClosed).findLast((each) => each !== undefined)
      ? '.htaccess protects it'
      : undefined;
  };
}
