import { availableParallelism } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { openKnowledge } from '../../src/core/knowledge/knowledge.ts';
import { encoderTexts } from '../../src/core/knowledge/views.ts';
import { unique } from '../../src/core/language/text/text.ts';
import { DEFAULT_ENCODER } from '../../src/core/models/catalogue.ts';
import { encodeTexts, threadsFor } from '../../src/owner/models/encode-texts.ts';
import type { Result } from '../answers.ts';
import type { Job } from '../rig.ts';

/** Encodes the package's texts, repeated to make up the count, on one core and then on all. No cache is used. */
export async function encode({ bundle, count = 5000 }: Job): Promise<Result> {
  const name = bundle.settings.models.encoder ?? DEFAULT_ENCODER;
  const { units, language } = await openKnowledge(bundle);
  const own = unique(units.flatMap((unit) => encoderTexts(unit, language)));
  const texts = Array.from({ length: count }, (_, at) => own[at % own.length] ?? '');
  // Downloads the model, and has the system cache its files.
  await encodeTexts(name, texts.slice(0, 1));
  const time = async (threads: number): Promise<{ seconds: number; vectors: Float32Array[] }> => {
    const startedAt = performance.now();
    const vectors = await encodeTexts(name, texts, undefined, threads);
    return { seconds: (performance.now() - startedAt) / 1000, vectors };
  };
  const threads = threadsFor(count);
  const one = await time(1);
  const all = await time(threads);
  if (!isDeepStrictEqual(one.vectors, all.vectors)) throw new Error('The threads gave other vectors than one core.');
  return {
    figures: {
      texts: count,
      cores: availableParallelism(),
      threads,
      'one core: s': one.seconds,
      'all cores, with their start: s': all.seconds,
      'times as fast': one.seconds / all.seconds,
    },
  };
}
