import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { loadFile } from './download.ts';
import type { ModelFile } from './model-files.ts';
import { isStored } from './parts.ts';
import { STALL_MS } from './transfer.ts';

const URL = 'https://shop.test/model.gguf';
const options = { signal: new AbortController().signal, onProgress: () => undefined };
/** Stands in for the browser's Cache Storage, which the browser tests use. */
let entries: Map<string, Blob>;

beforeEach(() => {
  entries = new Map();
  const cache = {
    match: async (key: string) => (entries.has(key) ? new Response(entries.get(key)) : undefined),
    put: async (key: string, response: Response) => void entries.set(key, await response.blob()),
    delete: async () => entries.clear(),
  };
  vi.stubGlobal('caches', { open: async () => cache });
});
afterEach(() => void vi.unstubAllGlobals().useRealTimers());

function fileOf(data: Uint8Array, rest: Partial<ModelFile> = {}): ModelFile {
  return { model: 'small', url: URL, sha256: createHash('sha256').update(data).digest('hex'), ...rest };
}

/** A host that drops the connection after each of `cuts` bytes. Past the end, it fails as the hub does. */
function host(data: Uint8Array, { pieceBytes = data.length, ranges = true, cuts = [] as number[] }): void {
  vi.stubGlobal('fetch', async (url: string, { headers }: { headers: { range?: string } }) => {
    const start = (Number(/\.(\d+)\.bin/.exec(url)?.[1] ?? 1) - 1) * pieceBytes;
    const from = ranges ? /\d+/.exec(headers.range ?? '')?.[0] : undefined;
    const rest = data.slice(start, start + pieceBytes).slice(Number(from ?? 0));
    if (rest.length === 0) throw new TypeError('Failed to fetch');
    const cut = cuts.shift();
    const chunks = [...rest.slice(0, cut)];
    const pull = (stream: ReadableStreamDefaultController): void => {
      if (chunks.length > 0) stream.enqueue(Uint8Array.from(chunks.splice(0, 3)));
      else if (cut === undefined) stream.close();
      else stream.error(new TypeError('network error'));
    };
    return new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), { status: from ? 206 : 200 });
  });
}

it('gets the same bytes however the file is split and wherever the connection drops', () =>
  fc.assert(
    fc.asyncProperty(
      fc.uint8Array({ minLength: 1, maxLength: 40 }),
      fc.option(fc.integer({ min: 1, max: 20 }), { nil: undefined, freq: 2 }),
      fc.boolean(),
      fc.array(fc.nat(40), { maxLength: 4 }),
      async (data, pieceBytes, ranges, cuts) => {
        entries.clear();
        host(data, { pieceBytes, ranges, cuts: [...cuts] });
        const file = fileOf(data, pieceBytes ? { pieceBytes, bytes: data.length } : {});
        for (let tries = 0; tries < cuts.length; tries++)
          await loadFile(file, options).catch((error) => expect(error.reason).toBe('offline'));
        expect(new Uint8Array(await (await loadFile(file, options)).blob.arrayBuffer())).toEqual(data);
        expect(await isStored(file)).toBe(true);
      },
    ),
    { seed: 3 },
  ));

it('gives up a connection that has stalled', async () => {
  vi.useFakeTimers();
  const never = (_: string, { signal }: RequestInit) =>
    new Promise((_, reject) => signal!.addEventListener('abort', () => reject(signal!.reason)));
  vi.stubGlobal('fetch', never);
  const failure = loadFile(fileOf(Uint8Array.of(1)), options).catch((error) => error.reason);
  await vi.advanceTimersByTimeAsync(STALL_MS);
  expect(await failure).toBe('stalled');
});

it('does not take a file that has lost parts for whole', async () => {
  const data = Uint8Array.of(1, 2, 3, 4);
  entries.set(URL, new Blob()).set(`${URL}?part=1`, new Blob([data.slice(2)]));
  expect(await isStored(fileOf(data))).toBe(false);
  host(data, {});
  expect((await loadFile(fileOf(data), options)).size).toBe(4);
  expect(await isStored(fileOf(data))).toBe(true);
  entries.set(`${URL}?part=0`, new Blob([data.slice(2)]));
  expect(await isStored(fileOf(data))).toBe(false);
});

it('takes a file as the first release stored it', async () => {
  entries
    .set(URL, new Blob())
    .set(`${URL}?part=0`, new Blob(['ab']))
    .set(`${URL}?part=1`, new Blob(['c']));
  vi.stubGlobal('fetch', undefined);
  expect(await (await loadFile({ model: 'small', url: URL }, options)).blob.text()).toBe('abc');
});
