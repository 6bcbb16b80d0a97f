import { setTimeout as sleep } from 'node:timers/promises';
import type { Bundle } from '../../core/knowledge/bundle.ts';
import { wholeVectors } from '../package/vectors.ts';

/** How long a request waits for the vectors. Well under the time after which the page takes a download for stalled. */
const HOLD_MS = 10_000;

/** Makes the vectors of a package that is being edited: once for each version, and only when a page asks for them. */
export class VectorHost {
  private latest?: { bundle: Bundle; vectors: Promise<Uint8Array | undefined> };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly encode: (bundle: Bundle) => Promise<Uint8Array | undefined> = wholeVectors,
    private readonly holdMs = HOLD_MS,
  ) {}

  /** Undefined while they are still being made. Throws why that failed, once. */
  async vectors(bundle: Bundle): Promise<Uint8Array | undefined> {
    if (this.latest?.bundle !== bundle) {
      // One version at a time, so that the next finds most of its texts in the cache. One that was edited meanwhile is skipped.
      const vectors = this.queue.then(() => (this.latest?.bundle === bundle ? this.encode(bundle) : undefined));
      this.queue = vectors.catch(() => undefined);
      this.latest = { bundle, vectors };
    }
    const { latest } = this;
    try {
      return await Promise.race([latest.vectors, sleep(this.holdMs, undefined, { ref: false })]);
    } catch (error) {
      if (this.latest === latest) this.latest = undefined;
      throw error;
    }
  }
}
