/** Versioned docs repeat each page for every release. Only the current release is imported. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

const NUMBERED = /^(?:(?:v|version[-_]?)(\d+(?:\.(?:\d+|x))*)|(\d+(?:\.(?:\d+|x))+))(-.+)?$/i;
const CURRENT = ['stable', 'latest', 'current'];
const UNRELEASED = ['next', 'dev', 'main', 'master', 'nightly', 'unstable', 'beta', 'canary'];
const DOCUSAURUS = /^(?:(\w[\w-]*)_)?versioned_docs\/version-([^/]+)\//;

const isVersion = (segment: string): boolean => NUMBERED.test(segment) || [...CURRENT, ...UNRELEASED].includes(segment);

/** A sort key, higher for more current. "" (no version in the path) outranks any number: sites serve current docs there. */
function rankOf(version: string): number[] {
  if (CURRENT.includes(version)) return [3, -CURRENT.indexOf(version)];
  if (!version) return [2];
  const [, prefixed, bare, prerelease] = NUMBERED.exec(version) ?? [];
  const numbers = (prefixed ?? bare)?.split('.').map((part) => Number(part.replace('x', '999')));
  return numbers ? [prerelease ? 0 : 1, ...numbers] : [-1];
}

function byRank(a: string, b: string): number {
  const first = rankOf(a);
  const second = rankOf(b);
  return [...first, 0].map((part, at) => (second[at] ?? 0) - part).find(Boolean) ?? 0;
}

/** The folders, each ending in a slash, that hold other versions of pages that are kept. `titles` are by path. */
export function otherVersions(titles: Map<string, string | undefined>): string[] {
  const folders = new Map<string, Set<string>>();
  for (const path of titles.keys()) {
    const segments = path.split('/');
    const at = segments.slice(0, -1).findIndex(isVersion);
    const prefix = segments
      .slice(0, at)
      .map((segment) => `${segment}/`)
      .join('');
    if (at >= 0) folders.set(prefix, (folders.get(prefix) ?? new Set([''])).add(segments[at] ?? ''));
  }
  return [...folders].flatMap(([prefix, versions]) => {
    const folderOf = (version: string): string => (version ? `${prefix}${version}/` : prefix);
    // A version is a copy only if another has a page of the same path and title. This keeps release notes such as `v2/`.
    const repeats = (version: string, other: string): boolean =>
      [...titles].some(([path, title]) => {
        const counterpart = folderOf(other) + path.slice(folderOf(version).length);
        return path.startsWith(folderOf(version)) && titles.has(counterpart) && titles.get(counterpart) === title;
      });
    const ranked = [...versions].sort(byRank);
    return ranked
      .filter((version, at) => version && ranked.slice(0, at).some((other) => repeats(version, other)))
      .map(folderOf);
  });
}

/**
 * Where Docusaurus publishes each of its source files: the first version in `versions.json` takes the place of `docs`,
 * which holds what is not released yet. Undefined for a file of another version.
 */
export async function docusaurusPaths(root: string, paths: string[]): Promise<(path: string) => string | undefined> {
  const current = new Map<string, string>();
  for (const path of paths) {
    const [, id, version = ''] = DOCUSAURUS.exec(path) ?? [];
    if (!version || current.has(id ?? 'docs')) continue;
    const listed = await readFile(join(root, id ? `${id}_versions.json` : 'versions.json'), 'utf8').catch(() => '');
    const first = /"([^"]+)"/.exec(listed)?.[1];
    if (first) current.set(id ?? 'docs', first);
  }
  return (path) => {
    const [folder = '', id = 'docs', version] = DOCUSAURUS.exec(path) ?? [];
    if (!version) return current.has(path.split('/')[0] ?? '') ? undefined : path;
    return !current.has(id) ? path : current.get(id) === version ? `${id}/${path.slice(folder.length)}` : undefined;
  };
}
