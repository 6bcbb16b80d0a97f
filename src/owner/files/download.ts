import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { progress } from './progress.ts';

export interface RemoteFile {
  url: string;
  /** What to call the file in messages. */
  label: string;
  headers?: Record<string, string>;
  bytes?: number;
  /** The hub gives SHA-256 for large files and git's object id for the rest. */
  digest?: { type: 'sha256' | 'git'; hex: string };
}

/** The server refused the request, as with a 403 or 404, so retrying will not help. */
export class RefusedError extends Error {}

const ATTEMPTS = 4;
const RETRY_MS = 250;

/** Downloads to `target`, resuming from any `.part` file that an earlier attempt or run left. */
export async function download(file: RemoteFile, target: string): Promise<void> {
  if (file.digest && (await sizeOf(target)) === file.bytes && (await matches(file, target))) return;
  await mkdir(dirname(target), { recursive: true });
  const partial = `${target}.part`;
  let furthest = 0;
  for (let attempt = 1; ; attempt++) {
    try {
      await fetchRest(file, partial);
      break;
    } catch (cause) {
      if (cause instanceof RefusedError) throw cause;
      // A long download over a poor link may break many times, so the count restarts whenever an attempt makes
      // progress.
      const received = (await sizeOf(partial)) ?? 0;
      if (received > furthest) {
        furthest = received;
        attempt = 1;
      }
      if (attempt === ATTEMPTS) {
        throw new Error(`Cannot download ${file.url}: ${reason(cause)}. Run the command again to resume.`, { cause });
      }
      await sleep(RETRY_MS * attempt);
    }
  }
  if (!(await matches(file, partial))) {
    await rm(partial);
    throw new Error(`Digest mismatch: ${file.label} is not the file that the hub lists, and was discarded.`);
  }
  await rename(partial, target);
}

async function fetchRest(file: RemoteFile, partial: string): Promise<void> {
  // Resumes only with a digest: otherwise nothing would detect that the two parts came from different versions.
  const received = file.digest ? ((await sizeOf(partial)) ?? 0) : 0;
  if (received > 0 && received >= (file.bytes ?? Infinity)) return;
  const response = await fetch(file.url, {
    headers: { ...file.headers, ...(received > 0 && { range: `bytes=${received}-` }) },
  });
  if (!response.ok || !response.body) {
    await response.body?.cancel();
    const isTransient = response.status >= 500 || response.status === 429;
    throw isTransient
      ? new Error(`HTTP ${response.status}`)
      : new RefusedError(`HTTP ${response.status} for ${file.url}`);
  }
  // A server may ignore the range and send the whole file.
  const resumed = response.status === 206;
  let done = resumed ? received : 0;
  const report = progress(`Downloading ${file.label}`, file.bytes ?? 0);
  await pipeline(
    response.body,
    async function* (chunks: AsyncIterable<Uint8Array>) {
      for await (const chunk of chunks) {
        report((done += chunk.length));
        yield chunk;
      }
    },
    createWriteStream(partial, { flags: resumed ? 'a' : 'w' }),
  );
  if (done < (file.bytes ?? 0)) throw new Error(`it ended after ${done} of ${file.bytes} bytes`);
}

async function matches({ digest }: RemoteFile, path: string): Promise<boolean> {
  if (!digest) return true;
  const actual = digest.type === 'git' ? hashFile(path, 'sha1', `blob ${await sizeOf(path)}\0`) : hashFile(path);
  return (await actual) === digest.hex;
}

export async function hashFile(path: string, algorithm = 'sha256', prefix = ''): Promise<string> {
  const hash = createHash(algorithm).update(prefix);
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

export async function sizeOf(path: string): Promise<number | undefined> {
  return (await stat(path).catch(() => undefined))?.size;
}

/** `fetch` hides what went wrong, such as a refused connection, in its error's cause. */
export function reason(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return (error.cause instanceof Error && error.cause.message) || error.message;
}
