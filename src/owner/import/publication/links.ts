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

function targetsIn(text: string): string[] {
  const visible = text.replace(/<!--[^]*?-->/g, '').replace(CODE, '');
  return TARGETS.flatMap((pattern) =>
    [...visible.matchAll(pattern)].flatMap(([, ...groups]) => groups.find(Boolean) ?? []),
  );
}

/** `pages` maps each published page's path to its text. Returns those of `files` that are linked. */
export function linkedFiles(pages: Map<string, string>, files: string[], base = '/'): Set<string> {
  const byAddress = new Map(
    files.flatMap((path) => [path.replace(SOURCE_ROOT, ''), path].map((address) => [address.normalize(), path])),
  );
  const linked = new Set<string>();
  for (const [page, text] of files.length > 0 ? pages : []) {
    const origins = [URL.canParse(base) ? new URL(base).origin : [], CANONICAL.exec(text)?.[1] ?? []].flat();
    for (const target of targetsIn(text)) {
      const origin = origins.find((each) => target.startsWith(`${each}/`)) ?? '';
      // A tag before a path stands for the site's root, unless it is one that takes the path: {% link a.pdf %}.
      const bare = target
        .slice(origin.length)
        .replace(/^\{%\s*link\s+\/?(\S+)\s*%\}/, '/$1')
        .replace(/^\{[^]*\}\/?/, '/');
      if (/^([a-z][\w+.-]*:|\/\/)/i.test(bare)) continue;
      const path = unescape(bare.replace(/[?#].*/, '')).normalize();
      // The first folder of an absolute path may be the site's base.
      const addresses = path.startsWith('/')
        ? [path.slice(1), path.replace(/^\/[^/]*\//, '')]
        : [posix.join(posix.dirname(page), path)];
      const file = addresses.map((address) => byAddress.get(address)).find(Boolean);
      if (file) linked.add(file);
    }
  }
  return linked;
}
