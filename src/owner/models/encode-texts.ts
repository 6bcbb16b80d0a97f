import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Encoder } from '../../core/engine/types/runtime.ts';
import { createEncoder, type TransformerFiles } from '../../core/search-models/transformer.ts';
import { loadOnnx, readSearchModel } from './search-models.ts';

/** Small, so that the threads finish together. */
const BATCH = 25;
/** A thread takes about as long to start as it would to encode half as many. */
const LEAST_TEXTS_FOR_A_THREAD = 250;
/** Each thread holds its own runtime and model. This leaves half of the memory for the rest. */
const MEMORY_FOR_A_THREAD = 500e6;

interface Lane extends Pick<Encoder, 'encode'> {
  close?(): Promise<unknown>;
}

/** How many threads should encode this many texts. 1 is the calling thread alone. */
export function threadsFor(
  texts: number,
  cores = availableParallelism(),
  // With no limit on the process, Node reports 0, nothing, or a huge number.
  memory = Math.min(totalmem(), process.constrainedMemory() || Infinity),
): number {
  return Math.max(1, Math.floor(Math.min(cores, texts / LEAST_TEXTS_FOR_A_THREAD, memory / MEMORY_FOR_A_THREAD)));
}

/** The thread's script is built beside the CLI, whose chunks may be one folder further down. */
function startWorker(workerData: { name: string; files: TransformerFiles }): Worker {
  const here = import.meta.dirname;
  const built = [here, dirname(here)].map((folder) => join(folder, 'encode-thread.js')).find(existsSync);
  if (built) return new Worker(built, { workerData });
  // Not built, so this is running through Vite, as in a test. Node 20 cannot run TypeScript by itself.
  const source = JSON.stringify(join(here, 'encode-thread.ts'));
  return new Worker(`import('vite').then((vite) => vite.runnerImport(${source}))`, { eval: true, workerData });
}

function threadLane(name: string, files: TransformerFiles): Lane {
  const worker = startWorker({ name, files });
  const exited = new Promise((resolve) => worker.once('exit', resolve));
  const failed = new Promise<never>((_, reject) => {
    worker.on('error', reject);
    void exited.then(() => reject(new Error('A thread that was encoding has stopped.')));
  });
  failed.catch(() => undefined);
  return {
    async encode(texts) {
      worker.postMessage(texts);
      const [vectors] = (await Promise.race([once(worker, 'message'), failed])) as [Float32Array[]];
      return vectors;
    },
    // Not `terminate`, which can crash the process while the native runtime is at work.
    close() {
      worker.postMessage(null);
      return exited;
    },
  };
}

/**
 * The texts' vectors, in their order. `onBatch` is told of each batch as it is finished, in any order. A text is encoded
 * by itself, so its vector does not depend on the number of threads.
 */
export async function encodeTexts(
  name: string,
  texts: string[],
  onBatch?: (texts: string[], vectors: Float32Array[]) => unknown,
  threads = threadsFor(texts.length),
): Promise<Float32Array[]> {
  if (texts.length === 0) return [];
  const files = await readSearchModel(name, 'encoder');
  const lanes: Lane[] =
    threads > 1
      ? Array.from({ length: threads }, () => threadLane(name, files))
      : [await createEncoder(name, await loadOnnx(), files)];
  const batches: Float32Array[][] = [];
  let next = 0;
  const work = async (lane: Lane): Promise<void> => {
    while (next * BATCH < texts.length) {
      const at = next++;
      const batch = texts.slice(at * BATCH, (at + 1) * BATCH);
      const vectors = (batches[at] = await lane.encode(batch));
      await onBatch?.(batch, vectors);
    }
  };
  try {
    await Promise.all(lanes.map(work));
    return batches.flat();
  } finally {
    // After one lane's failure, the others take no more.
    next = Infinity;
    await Promise.all(lanes.map(async (lane) => lane.close?.()));
  }
}
