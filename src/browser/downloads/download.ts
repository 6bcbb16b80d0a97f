import { piecePath } from '../../core/models/model-manifest.ts';
import { digestOf, hubDigests } from './digests.ts';
import { LoadError } from './failure.ts';
import type { ModelFile } from './model-files.ts';
import { FileParts } from './parts.ts';
import { openTransfer, type LoadOptions } from './transfer.ts';

/** Downloads are saved in parts of this size, so leaving the page loses at most this much. */
const PART_BYTES = 8 * 2 ** 20;

/**
 * Returns a stored file, or else downloads the missing bytes, verifies the file and stores it. Without storage the file
 * is held for this visit only. Rejects with a `LoadError`, or with the signal's reason.
 */
export async function loadFile(file: ModelFile, options: LoadOptions): Promise<FileParts> {
  const { url, bytes } = file;
  const parts = await FileParts.open(file);
  options.onProgress(parts.size);
  if (await parts.isComplete()) return parts;
  // If the first part is gone, later ones may remain, and would be mistaken for parts of this download.
  if (parts.size === 0) await parts.erase();

  await download(file, parts, options);
  const expected = file.sha256 ?? (await hubDigests(url, options.signal)).get(url);
  const fault =
    parts.size !== (bytes ?? parts.size)
      ? `has ${parts.size} bytes, not ${bytes}`
      : expected && expected !== (await digestOf(parts.blob, options.signal)) && 'does not match its digest';
  if (fault) {
    await parts.erase();
    throw new LoadError('damaged', `${url} ${fault}.`);
  }
  await parts.markComplete();
  if (parts.isStorageFull) options.onFull?.();
  return parts;
}

/** Loads files one after another, and reports their combined progress. */
export async function loadFiles(files: ModelFile[], options: LoadOptions): Promise<Blob[]> {
  const blobs: Blob[] = [];
  for (const file of files) {
    const before = new Blob(blobs).size;
    blobs.push((await loadFile(file, { ...options, onProgress: (bytes) => options.onProgress(before + bytes) })).blob);
  }
  return blobs;
}

async function download(
  { url, bytes = Infinity, pieceBytes }: ModelFile,
  parts: FileParts,
  options: LoadOptions,
): Promise<void> {
  if (!pieceBytes) return parts.size < bytes ? append(url, parts.size, parts, options) : undefined;
  // A piece of the wrong size ends the loop, and the file then fails its check.
  for (let index = Math.floor(parts.size / pieceBytes); parts.size < bytes; index++) {
    const piece = url.replace(/^[^?]*/, (path) => piecePath(path, index));
    await append(piece, parts.size - index * pieceBytes, parts, options);
    if (parts.size !== (index + 1) * pieceBytes) return;
  }
}

/** Adds what `url` holds after its first `offset` bytes. */
async function append(
  url: string,
  offset: number,
  parts: FileParts,
  { signal, onProgress, onFull }: LoadOptions,
): Promise<void> {
  // A range that starts at the end gets a 416, which the hub sends without CORS headers. One byte earlier never does.
  const headers: HeadersInit = offset ? { range: `bytes=${offset - 1}-` } : {};
  // `no-store`, or the HTTP cache would hold a second copy of the model.
  const transfer = await openTransfer(url, { signal, cache: 'no-store', headers });
  // A host that ignores ranges sends the whole file.
  let bytesToSkip = transfer.status === 206 ? 1 : offset;

  const chunks: BlobPart[] = [];
  let unsaved = 0;
  try {
    for (let chunk = await transfer.read(); chunk; chunk = await transfer.read()) {
      const fresh = chunk.subarray(bytesToSkip);
      bytesToSkip = Math.max(0, bytesToSkip - chunk.length);
      if (fresh.length > 0) chunks.push(fresh);
      unsaved += fresh.length;
      if (unsaved >= PART_BYTES) {
        await parts.add(new Blob(chunks.splice(0)));
        unsaved = 0;
      }
      if (parts.isStorageFull) onFull?.();
      onProgress(parts.size + unsaved);
    }
  } finally {
    if (chunks.length > 0) await parts.add(new Blob(chunks));
  }
}
