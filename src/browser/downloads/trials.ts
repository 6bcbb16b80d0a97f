/** What GPU models have shown on this device. A worker has no `localStorage`, so it is kept in the Cache API. */
import type { ReadingResult } from '../../core/engine/compose/reading-test.ts';
import { openCache } from './model-files.ts';
import type { GpuRecord } from './webllm-files.ts';

const CACHE = 'scout/trials';

export interface Trial {
  /** It got a known answer wrong. */
  isNonsense?: boolean;
  reading?: ReadingResult & { version: number };
}

export async function readTrial({ model }: GpuRecord): Promise<Trial> {
  const stored = await (await openCache(CACHE))?.match(model);
  return ((await stored?.json().catch(() => undefined)) as Trial | undefined) ?? {};
}

/** Resolves to whether it could be stored. */
export async function keepTrial({ model }: GpuRecord, trial: Trial): Promise<boolean> {
  const put = (await openCache(CACHE))?.put(model, new Response(JSON.stringify(trial)));
  return (
    (await put?.then(
      () => true,
      () => false,
    )) ?? false
  );
}
