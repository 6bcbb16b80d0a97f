import {
  isManifest,
  MANIFEST_FILE,
  MANIFEST_FORMATS,
  PACKED_ENDING,
  shardFile,
  type SiteManifest,
} from '../../core/site/site-manifest.ts';

const SHARD_MS = 7000;

export async function fetchFile(site: string, file: string, init?: RequestInit): Promise<Response> {
  const url = new URL(file, site);
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`${url.href} answered ${response.status}.`);
  return response;
}

export async function fetchBundle(site: string, file: string, init?: RequestInit): Promise<unknown> {
  const response = await fetchFile(site, file, init);
  if (!file.endsWith(PACKED_ENDING)) return response.json();
  return new Response(response.body?.pipeThrough(new DecompressionStream('gzip'))).json();
}

export async function fetchManifest(site: string): Promise<SiteManifest> {
  // The app names its build in the query. A stale manifest would name files that a newer build has removed.
  const response = await fetchFile(site, MANIFEST_FILE + new URL(site).search, { cache: 'no-cache' });
  const manifest: unknown = await response.json().catch(() => null);
  if (isManifest(manifest)) return manifest;
  throw new Error(
    `${response.url} is not a manifest of format ${MANIFEST_FORMATS.join(' or ')}. Run "scout build" again.`,
  );
}

/** A question is waiting for the shard, so use a short timeout and retry once, bypassing the HTTP cache. */
export function fetchShard(site: string, name: string): Promise<unknown> {
  const attempt = (cache: RequestCache): Promise<unknown> =>
    fetchBundle(site, shardFile(name), { cache, signal: AbortSignal.timeout(SHARD_MS) });
  return attempt('default').catch(() => attempt('reload'));
}
