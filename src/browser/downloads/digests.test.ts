import { createHash, randomBytes } from 'node:crypto';
import { afterEach, expect, it, vi } from 'vitest';
import { digestOf } from './digests.ts';

const data = randomBytes(3_000_000);
const { signal } = new AbortController();
afterEach(() => void vi.unstubAllGlobals());

/** As in a browser, whose reads resolve at once while it has bytes at hand. */
const blob = Object.assign(new Blob([data]), {
  stream: () =>
    new ReadableStream({
      start(stream) {
        for (let at = 0; at < data.length; at += 65_536) stream.enqueue(data.subarray(at, at + 65_536));
        stream.close();
      },
    }),
});

const expected = createHash('sha256').update(data).digest('hex');

it('leaves the work to Web Crypto', async () => {
  const digest = vi.fn(crypto.subtle.digest.bind(crypto.subtle));
  vi.stubGlobal('crypto', { subtle: { digest } });
  expect(await digestOf(blob, signal)).toBe(expected);
  expect(digest).toHaveResolved();
});

it('lets a question in while it checks a file on plain HTTP', async () => {
  vi.stubGlobal('crypto', {});
  let hadTurn = false;
  setImmediate(() => (hadTurn = true));
  expect(await digestOf(blob, signal)).toBe(expected);
  expect(hadTurn).toBe(true);
});
