import { digestOf, hostedDigests, hubDigests } from './digests.ts';
import { MODEL_CACHE_PREFIX, openCache } from './files.ts';
import { CACHES, type GpuRecord } from './webllm-files.ts';

/** WebLLM checks no weights. This does, once, and deletes those that are damaged. `folder` is a self-hosted copy's. */
export async function checkWeights(
  { name, record, folder }: { name: string; record: GpuRecord; folder?: string },
  signal: AbortSignal,
): Promise<void> {
  const [notes, weights] = await Promise.all([openCache(MODEL_CACHE_PREFIX + name), openCache(CACHES.weights)]);
  if (!weights || (await notes?.match(record.model))) return;
  const damaged: string[] = [];
  for (const [url, digest] of await (folder ? hostedDigests(folder) : hubDigests(record.model, signal))) {
    const stored = await (await weights.match(url))?.blob();
    if (stored && (await digestOf(stored, signal)) !== digest) damaged.push(url);
  }
  await Promise.all(damaged.map((url) => weights.delete(url)));
  if (damaged.length > 0) throw new Error(`${damaged[0]} does not match its digest.`);
  await notes?.put(record.model, new Response()).catch(() => undefined);
}
