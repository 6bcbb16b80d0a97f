import { LoadError } from './failure.ts';

/** A connection that has sent nothing for this long is given up. A browser would wait for minutes. */
export const STALL_MS = 30_000;

export interface Transfer {
  status: number;
  headers: Headers;
  /** The next bytes, or nothing at the end. */
  read(): Promise<Uint8Array<ArrayBuffer> | undefined>;
}

/** Starts to fetch a model file. This and `read` reject with the signal's reason, or with a `LoadError`. */
export async function openTransfer(url: string, init: RequestInit = {}): Promise<Transfer> {
  const stall = new AbortController();
  const signal = AbortSignal.any([stall.signal, ...(init.signal ? [init.signal] : [])]);
  const awaitNetwork = async <T>(work: Promise<T>): Promise<T> => {
    const timer = setTimeout(() => stall.abort(new LoadError('stalled', `${url} has stopped arriving.`)), STALL_MS);
    try {
      return await work;
    } catch {
      signal.throwIfAborted();
      throw new LoadError('offline', `Cannot download ${url}: no connection.`);
    } finally {
      clearTimeout(timer);
    }
  };
  // The hub answers 404 to a referrer on workers.dev, and has no need to know the site.
  const { ok, status, headers, body } = await awaitNetwork(
    fetch(url, { ...init, signal, referrerPolicy: 'no-referrer' }),
  );
  const isTransient = status >= 500 || status === 408 || status === 429;
  if (!ok) throw new LoadError(isTransient ? 'server' : 'missing', `Cannot download ${url}: HTTP ${status}.`);
  // A single-page app answers every unknown path with its front page.
  if (headers.get('content-type')?.startsWith('text/html'))
    throw new LoadError('missing', `Cannot download ${url}: the server sent a web page instead.`);
  const reader = body?.getReader();
  return { status, headers, read: async () => reader && (await awaitNetwork(reader.read())).value };
}

/** Fetches a whole file through `openTransfer`, without resuming or storing it. */
export async function fetchWhole(url: string, init?: RequestInit): Promise<Blob> {
  const transfer = await openTransfer(url, init);
  const chunks: BlobPart[] = [];
  for (let chunk = await transfer.read(); chunk; chunk = await transfer.read()) chunks.push(chunk);
  return new Blob(chunks);
}

export interface LoadOptions {
  signal: AbortSignal;
  onProgress: (loadedBytes: number) => void;
  /** Awaited when the download is over, before the model takes any memory. */
  onStart?: () => Promise<void>;
  /** The disk is full, so the model will serve this visit only. */
  onFull?: () => void;
}
