/** Puts a model to work in the engine. Apart from the loader, which every visitor fetches to be told what is on offer. */
import { loadModelStage, type Scout } from '../../core/engine/scout.ts';
import type { Speed } from '../../core/engine/types/runtime.ts';
import { LoadError, loadOwnCode } from '../downloads/failure.ts';
import { fetchWhole, type LoadOptions } from '../downloads/transfer.ts';
import type { AnswerGenerator } from '../runtimes/probe.ts';
import { idOf } from './messages.ts';
import type { EncoderOffer, Offers } from './offers.ts';

/** Approximate token counts of the smallest useful call. A model too slow to finish it by the deadline is rejected. */
const SHORTEST_CALL: Speed = { prefill: 40, decode: 10 };

async function fetchVectors(urls: string[], signal?: AbortSignal): Promise<Uint8Array> {
  const file = new Blob(await Promise.all(urls.map((url) => fetchWhole(url, { signal }))));
  return new Uint8Array(await file.arrayBuffer());
}

/** The server holds each request for a while, so this needs no pause of its own. */
async function awaitVectors(urls: string[]): Promise<Uint8Array> {
  const vectors = await fetchVectors(urls);
  return vectors.length > 0 ? vectors : awaitVectors(urls);
}

async function useEncoder(scout: Scout<AnswerGenerator>, offer: EncoderOffer, options: LoadOptions): Promise<void> {
  const vectors = await fetchVectors(offer.vectors, options.signal);
  // Report 0 until the model's own bytes arrive: progress is taken as proof that the model's host is reachable.
  const onProgress = (bytes: number): void => options.onProgress(bytes && bytes + vectors.length);
  const encoder = await offer.load({ ...options, onProgress });
  if (vectors.length > 0 || !offer.isDev) return scout.useEncoder(encoder, vectors);
  // Not awaited, so that the other models load meanwhile. Until then, search is by words.
  awaitVectors(offer.vectors)
    .then((made) => scout.useEncoder(encoder, made))
    .catch((error: unknown) => console.warn('Scout goes on searching by words:', error));
}

export async function useModel(
  scout: Scout<AnswerGenerator>,
  { encoder, reranker, runtimes }: Offers,
  id: string,
  options: LoadOptions,
): Promise<void> {
  if (encoder?.model === id) return useEncoder(scout, encoder, options);
  if (reranker?.model === id) return void (scout.reranker = await reranker.load(options));

  // Fetch the code up front, since the device may be offline by the first question.
  const { loadComposer } = await loadOwnCode(loadModelStage());
  if (id !== 'hosted') await loadOwnCode(loadComposer());
  const runtime = await runtimes.find((offer) => idOf(offer) === id)?.load(options);
  if (!runtime) throw new LoadError('missing', `${id} is no longer on offer.`);
  if ('word' in runtime) return (scout.runtime = runtime).connect(options.signal);
  const { speed } = runtime;
  const seconds = speed ? SHORTEST_CALL.prefill / speed.prefill + SHORTEST_CALL.decode / speed.decode : 0;
  if (seconds < scout.knowledge.settings.deadline) return void (scout.runtime = runtime);
  await runtime.dispose();
  throw new LoadError('slow', `${id} would take ${Math.round(seconds)} s for its shortest answer.`);
}
