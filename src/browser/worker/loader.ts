import { loadComposer, type Scout } from '../../core/engine/scout.ts';
import type { Speed } from '../../core/engine/types/runtime.ts';
import { causeOf, LoadError, loadOwnCode, type FailureCause } from '../downloads/failure.ts';
import type { LoadOptions } from '../downloads/load-options.ts';
import type { ModelOffer, AnswerGenerator } from '../runtimes/offer.ts';
import { idOf, type ListedModel, type LoadOutcome } from './messages.ts';
import type { Offers } from './offers.ts';

export { findOffers } from './offers.ts';

/** A progress bar gains nothing from more updates, and each one costs every tab a render. */
const PROGRESS_EVERY_MS = 200;
/** Approximate token counts of the smallest useful call. A model too slow to finish it by the deadline is rejected. */
const SHORTEST_CALL: Speed = { prefill: 40, decode: 10 };

/** Loads models into the engine. The page decides which, and when. */
export class Loader {
  private loading?: AbortController;

  constructor(
    private readonly scout: Scout<AnswerGenerator>,
    private readonly offers: Offers,
  ) {}

  /** The encoder, the reranker, and then the runtimes from the best down. */
  list(): Promise<ListedModel[]> {
    const { encoder, reranker, runtimes, autoload } = this.offers;
    const describe = async (offer: ModelOffer<unknown>): Promise<ListedModel> => {
      const cached = await offer.cached().catch(() => false);
      const { name: part, model, bytes, standsInFor } = offer;
      return { id: idOf(offer), part, model, bytes, cached, standsInFor, autoload: autoload && part === 'encoder' };
    };
    return Promise.all([encoder, reranker, ...runtimes].flatMap((offer) => (offer ? describe(offer) : [])));
  }

  async load(id: string, report: (loaded: number) => unknown, onStart: () => Promise<void>): Promise<LoadOutcome> {
    const { signal } = (this.loading = new AbortController());
    let cause: FailureCause | undefined;
    let loaded: number | undefined;
    // `scout dev` fetches a model before the browser does, and the bar must not run backwards.
    let most = 0;
    const flush = async (): Promise<void> => {
      const latest = loaded;
      loaded = undefined;
      if (latest !== undefined) await report(latest);
    };
    const timer = setInterval(() => void flush(), PROGRESS_EVERY_MS);
    try {
      await this.use(id, {
        signal,
        onStart,
        onProgress: (bytes) => (loaded = most = Math.max(most, bytes)),
        onFull: () => (cause = 'full'),
      });
      return { isLoaded: true, cause };
    } catch (error) {
      if (signal.aborted) return { isLoaded: false };
      console.warn('Scout could not load a model:', error);
      const isGateway = this.scout.runtime?.name === id;
      return { isLoaded: isGateway, cause: isGateway ? 'gateway' : causeOf(error) };
    } finally {
      clearInterval(timer);
      await flush();
    }
  }

  abort(): void {
    this.loading?.abort();
  }

  private async use(id: string, options: LoadOptions): Promise<void> {
    const { scout } = this;
    const { encoder, reranker, runtimes } = this.offers;
    if (encoder?.model === id) {
      const loaded = await encoder.load(options);
      return scout.useEncoder(loaded.encoder, loaded.vectors);
    }
    if (reranker?.model === id) return void (scout.reranker = await reranker.load(options));

    // Fetch the composer's code up front, since the device may be offline by the first question.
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
}
