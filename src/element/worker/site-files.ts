import { MANIFEST_FILE, MANIFEST_FORMAT, PACKED_ENDING, type Manifest } from '../manifest.ts';

export async function fetchFile(site: string, file: string, init?: RequestInit): Promise<Response> {
  const url = new URL(file, site);
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`${url.href} answered ${response.status}.`);
  return response;
}

export async function fetchBundle(site: string, file: string): Promise<unknown> {
  const response = await fetchFile(site, file);
  if (!file.endsWith(PACKED_ENDING)) return response.json();
  return new Response(response.body?.pipeThrough(new DecompressionStream('gzip'))).json();
}

export async function fetchManifest(site: string): Promise<Manifest> {
  // The app names its build in the query. A stale manifest would name files that a newer build has removed.
  const response = await fetchFile(site, MANIFEST_FILE + new URL(site).search, { cache: 'no-cache' });
  const manifest = (await response.json().catch(() => null)) as { format?: unknown } | null;
  if (manifest?.format !== MANIFEST_FORMAT) {
    throw new Error(`${response.url} is not a manifest of format ${MANIFEST_FORMAT}. Run "scout build" again.`);
  }
  return manifest as Manifest;
}
