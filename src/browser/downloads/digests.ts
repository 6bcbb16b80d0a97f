import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { HUB_URL } from '../../core/models/catalogue.ts';
import { readManifest } from './model-files.ts';
import { fetchWhole } from './transfer.ts';

/** A streaming SHA-256. Web Crypto needs the whole file in memory, and is missing on plain HTTP. */
export async function digestOf(blob: Blob, signal: AbortSignal): Promise<string> {
  const hash = sha256.create();
  const reader = blob.stream().getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    signal.throwIfAborted();
    hash.update(next.value);
  }
  return bytesToHex(hash.digest());
}

/** The SHA-256 of each LFS file in the hub repository that `url` is in, by URL. Empty if the listing fails. */
export async function hubDigests(url: string, signal: AbortSignal): Promise<Map<string, string>> {
  const [repository] = url.slice(HUB_URL.length + 1).split('/resolve/main/');
  try {
    const response = await fetchWhole(`${HUB_URL}/api/models/${repository}/tree/main?recursive=true`, { signal });
    const entries = JSON.parse(await response.text()) as { path: string; lfs?: { oid: string } }[];
    const folder = `${HUB_URL}/${repository}/resolve/main/`;
    return new Map(entries.flatMap(({ path, lfs }) => (lfs ? [[folder + path, lfs.oid] as const] : [])));
  } catch (error) {
    signal.throwIfAborted();
    console.warn(`Scout could not get the digests of ${repository}, so its files go unchecked:`, error);
    return new Map();
  }
}

/** The SHA-256 of each file of a self-hosted model, by URL. */
export async function hostedDigests(folder: string): Promise<Map<string, string>> {
  const { files } = await readManifest(folder);
  return new Map(files.map((file) => [folder + file.path, file.sha256]));
}
