/** Finds which of a folder's files its pages link to. Menus count, so links are taken from a page as it was written. */
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { CODE } from '../readers/templates.ts';
import { SOURCE_ROOT } from './access.ts';

/** An attribute's value, a Markdown link's target, a link definition, and what a generator's tag or an import names. */
const TARGETS = [
  /\b(?:href|src|data)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>"']+))/gi,
  /\]\(\s*(?:<([^>\n]*)>|((?:\{[{%][^{}]*[%}]\}|[^\s()]|\([^\s()]*\))+))/g,
  /^ {0,3}\[[^\]\n]+\]:\s*<?([^\s>]+)/gm,
  /\{[{%][^{}"'\n]*["']([^"'\n]+)["']/g,
];
const CANONICAL = /<link\b(?=[^<>]*\brel=["']?canonical)[^<>]*\bhref=["']?(https?:\/\/[^/"'\s>]+)/i;

export function withoutComments(text: string): string {
  return text.replace(
    /<!--[^]*?-->|\{%-?\s*comment\s*-?%\}[^]*?\{%-?\s*endcomment\s*-?%\}|\{#\s[^]*?#\}|\{\{-?\s*\/\*[^]*?\*\/\s*-?\}\}/g,
    '',
  );
}

function targetsIn(text: string): string[] {
  const visible = withoutComments(text).replace(CODE, '');
  return TARGETS.flatMap((pattern) =>
    [...visible.matchAll(pattern)].flatMap(([, ...groups]) => groups.find(Boolean) ?? []),
  );
}

/** A target as a path, from the site's root if it starts with a slash. `roots` are the addresses of that root. */
function pathOf(target: string, roots: string[]): string | undefined {
  const root = roots.map((each) => each.replace(/\/?$/, '/')).find((each) => target.startsWith(each));
  const bare = (root ? target.slice(root.length - 1) : target)
    .replace(/^.*\{%\s*link\s+\/?(\S+)\s*%\}/, '/$1')
    .replace(/^\{(?:attach|static|filename)\}/, '')
    // Any other tag before a path stands for the site's root.
    .replace(/^\{[^]*\}\/?/, '/');
  return /^([a-z][\w+.-]*:|\/\/)/i.test(bare)
    ? undefined
    : unescape(bare.replaceAll('&amp;', '&').replace(/[?#].*/, '')).normalize();
}

/**
 * Those of `files` that are linked. `pages` maps the path of each published page, or template, to its text, and `roots`
 * are the addresses that the site is known to have.
 */
export function linkedFiles(pages: Map<string, string>, files: string[], roots: string[]): Set<string> {
  const finderFor = fileFinder(files, roots);
  return new Set(
    [...(files.length > 0 ? pages : [])].flatMap(([page, text]) => {
      const find = finderFor(page, text);
      return targetsIn(text).flatMap((target) => find(target) ?? []);
    }),
  );
}

/** For a page and its text, gives a function that says which of `files` an address on that page means. */
export function fileFinder(
  files: string[],
  roots: string[],
): (page: string, text: string) => (target: string) => string | undefined {
  const byAddress = new Map(
    files.flatMap((path) => [path.replace(SOURCE_ROOT, ''), path].map((address) => [address.normalize(), path])),
  );
  const folders = roots.flatMap((root) => (URL.canParse(root) ? new URL(root).pathname : []));
  return (page, text) => {
    const known = [...roots, CANONICAL.exec(text)?.[1] ?? [], folders].flat();
    return (target) => {
      const path = pathOf(target, known);
      if (path === undefined) return undefined;
      return byAddress.get(path.startsWith('/') ? path.slice(1) : posix.join(posix.dirname(page), path));
    };
  };
}
