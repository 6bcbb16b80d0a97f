/** Where a site's root sends its visitors. Each function gives the likeliest address first, and runs no code. */
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { isObject, objectsIn, textIn } from '../document/data.ts';
import { readIfThere } from './access.ts';
import { withoutComments } from './links.ts';

/** In characters. A page with more text is a page of its own, whatever its scripts may do. */
const LONGEST_NOTICE = 250;
const PLACES = ['', 'static', 'public', 'src', 'src/pages', 'content', 'docs'];
const INDEXES = ['index.html', 'index.htm', 'index.php', 'index.md', '_index.md', 'index.astro'];
const ROOT = /^\^?\/?(index\\?\.html?|\*|\?)?\$?$/;
const REFRESH =
  /<meta\b(?=[^<>]*http-equiv\s*=\s*["']?refresh)[^<>]*content\s*=\s*["']?\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?['"]?([^\s"'<>]+)/i;
const CANONICAL = /<link\b(?=[^<>]*\brel=["']?canonical)[^<>]*\bhref=["']?([^\s"'<>]+)/i;
const CODE = /<script\b[^]*?<\/script>|<\?php[^]*?(?:\?>|$)|^---\n[^]*?\n---|\bonload="[^"]*"/gi;
const FALLBACK = /(?:default|fallback)\w*["']?\s*[:=]\s*["'`]([\w/.-]+)/i;

const groupsOf = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].flatMap(([, ...groups]) => groups.find(Boolean) ?? []);

/** None, unless redirecting is all that the page does. */
export function redirectsOfPage(written: string): string[] {
  const page = withoutComments(written);
  const [, delay, refresh] = REFRESH.exec(page) ?? [];
  const words = page.replace(CODE, '').replace(/<(style|title)\b[^]*?<\/\1>|<[^<>]*>|\s+/gi, '');
  if (words.length > LONGEST_NOTICE) return refresh && Number(delay) === 0 ? [refresh] : [];
  const code = (page.match(CODE) ?? []).filter((each) => /\blocation\b|redirect/i.test(each)).join('\n');
  // A script that chooses by the browser's language ends with what it does for any other.
  const named = groupsOf(code, /(?:["'`]|(?:location|redirect\w*): +)([\w/.:-]*\w[\w/.-]*)(?=["'`\n])/gi).reverse();
  return [refresh, FALLBACK.exec(code)?.[1], ...named, CANONICAL.exec(page)?.[1]].flatMap((each) => each ?? []);
}

/** The rules of Netlify, Vercel and Firebase. One with a condition is for some visitors only. */
function hostRedirects(text: string, parse: (text: string) => unknown): string[] {
  try {
    const settings = objectsIn(parse(text)).flatMap((each) => [each, ...objectsIn(each.hosting)]);
    return settings
      .flatMap((each) => objectsIn(each.redirects))
      .filter((rule) => ROOT.test(textIn(rule.from ?? rule.source)) && !isObject(rule.conditions) && !rule.has)
      .map((rule) => textIn(rule.to ?? rule.destination));
  } catch {
    // The file is missing, or its host will report it.
    return [];
  }
}

/** By a folder's rules for its server, or else by its index page, which may be one that is not imported. */
export function redirectsOfFolder(root: string): string[] {
  const read = (name: string): string =>
    PLACES.map((place) => readIfThere(join(root, place, name))).find(Boolean) ?? '';
  const rules = (text: string, pattern: RegExp): string[] =>
    [...text.matchAll(pattern)].flatMap(([, from = '', to = '']) => (ROOT.test(from) ? to : []));
  return [
    ...rules(read('_redirects'), /^[ \t]*(\/\S*)[ \t]+(\S+)(?:[ \t]+(?:200|3\d\d)!?)?[ \t]*(?:#.*)?$/gm),
    ...rules(
      read('.htaccess'),
      /(?<!RewriteCond.*Language.*\n)^[ \t]*(?:RewriteRule|Redirect\w*(?: +(?:\d+|permanent|temp))?) +"?([^\s"]+)"? +"?([^\s"]+)/gim,
    ),
    ...hostRedirects(read('netlify.toml'), parseToml),
    ...['vercel.json', 'firebase.json'].flatMap((name) => hostRedirects(read(name), JSON.parse)),
    ...INDEXES.flatMap((name) => redirectsOfPage(read(name))),
  ];
}
