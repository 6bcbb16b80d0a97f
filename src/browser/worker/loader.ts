import type { Scout } from '../../core/engine/scout.ts';
import { causeOf, loadOwnCode, type FailureCause } from '../downloads/failure.ts';
import type { ModelOffer, AnswerGenerator } from '../runtimes/probe.ts';
import { idOf, type ListedModel, type LoadOutcome, type ReportProgress } from './messages.ts';
import type { Offers } from './offers.ts';

export { findOffers } from './offers.ts';

/** A progress bar gains nothing from more updates, and each one costs every tab a render. */
const PROGRESS_EVERY_MS = 200;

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

  async load(id: string, report: ReportProgress, onStart: () => Promise<void>): Promise<LoadOutcome> {
    const { signal } = (this.loading = new AbortController());
    let cause: FailureCause | undefined;
    let loaded: number | undefined;
    const flush = async (): Promise<void> => {
      const latest = loaded;
      loaded = undefined;
      if (latest !== undefined) await report(latest, cause);
    };
    const timer = setInterval(() => void flush(), PROGRESS_EVERY_MS);
    try {
      const { useModel } = await loadOwnCode(import('./use-model.ts'));
      await useModel(this.scout, this.offers, id, {
        signal,
        onStart,
        onProgress: (bytes) => (loaded = bytes),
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
}
