import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';

/** Runs `work` under a cross-process lock, the folder `<path>.lock`. A killed process's lock expires after `stale` ms. */
export async function withLock(path: string, work: () => Promise<void>): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  for (;;) {
    // Imported lazily: it installs a SIGTERM handler, which would keep a CPU-bound command from being stopped.
    const { default: lockfile } = await import('proper-lockfile');
    const release = await lockfile
      .lock(path, { realpath: false, stale: 30_000, retries: { retries: 100, factor: 1, minTimeout: 50 } })
      .catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ELOCKED') throw error;
      });
    if (release) return work().finally(release);
    process.stderr.write(`Waiting for another process that is writing ${path}\n`);
  }
}
