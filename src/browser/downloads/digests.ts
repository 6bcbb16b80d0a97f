import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { HUB_URL } from '../../core/models/catalogue.ts';
import { readManifest } from './model-files.ts';
import { fetchWhole } from './transfer.ts';

const SLICE_BYTES = 2 ** 20;

/** Web Crypto is many times faster than a script, but needs the whole file in memory, and is missing on plain HTTP. */
export async function digestOf(blob: Blob, signal: AbortSignal): Promise<string> {
  try {
    return bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', await blob.arrayBuffer())));
  } catch {
    const hash = sha256.create();
    for (let at = 0; at < blob.size; at += SLICE_BYTES) {
      hash.update(new Uint8Array(await blob.slice(at, at + SLICE_BYTES).arrayBuffer()));
      // Lets in the questions that are waiting for this thread.
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
    }
    return bytesToHex(hash.digest());
  }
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
