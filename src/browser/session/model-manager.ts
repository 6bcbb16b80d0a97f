import { proxy } from 'comlink';
import { loadedOf, type DownloadEvent } from '../downloads/download-state.ts';
import type { FailureCause } from '../downloads/failure.ts';
import { Downloads } from '../downloads/shared-downloads.ts';
import { savesData } from '../platform/device.ts';
import { home } from '../platform/home.ts';
import { allowsEndpoint, saveConsent } from '../storage/consent.ts';
import { markStart, takeCrashes } from '../storage/crash-marker.ts';
import { idOf, type Consent, type Listed, type ModelStatus, type Reply } from '../worker/messages.ts';
import { HOSTED, isAllowed, isSearch, nextStep, proposed, statusOf, stepsOf, type Situation } from './model-plan.ts';
import type { WorkerLink } from './worker-link.ts';

/** The failures after which a download that has begun can be resumed. */
const RESUMABLE: FailureCause[] = ['offline', 'server', 'stalled'];
/** The failures that would recur on the next page, and so are remembered. */
export const LASTING: FailureCause[] = ['start', 'slow', 'crashed'];

/** The worker that models are loaded into. */
export interface Workers {
  /** Resolves once it has opened the package. */
  link(): Promise<WorkerLink>;
  /** Ends it now, and starts another. */
  restart(): void;
  /** Ends it only once another has opened the package. */
  replace(): Promise<void>;
}

/** Has the worker load the best models that the visitor has allowed, and the next best when one fails. */
export class ModelManager {
  status: ModelStatus;
  private readonly downloads = new Downloads((id, event) => this.onDownload(id, event));
  private readonly situation: Situation;
  private readonly ready: Promise<unknown>;
  private abortDownload?: () => void;
  /** Those that have been loaded again after a failure. */
  private readonly reloaded = new Set<string>();
  private acceptsAny = false;
  private running?: Promise<void>;
  private isStale = false;
  private readonly closed = new AbortController();
  private isPublished = false;

  constructor(
    private readonly endpoint: string | undefined,
    private readonly worker: Workers,
    private readonly onStatus: () => void,
  ) {
    const [{ downloads }, allowsHosted] = [this, allowsEndpoint(endpoint)];
    this.situation = { offers: [], downloads, loaded: new Set(), failures: new Map(), allowsHosted, batch: new Map() };
    this.status = statusOf(this.situation);
    const onStorage = (): void => {
      if (this.situation.allowsHosted && !allowsEndpoint(endpoint)) this.withdraw(HOSTED);
    };
    // Another tab has turned the gateway off.
    addEventListener('storage', onStorage, { signal: this.closed.signal });
    const noted = takeCrashes().then((ids) => ids.forEach((id) => this.send(id, { type: 'fail', cause: 'crashed' })));
    this.ready = Promise.all([noted, home.beforeModels]);
  }

  /** Seconds for an answer, where the runtime has its own limit. */
  get deadline(): number | undefined {
    return this.situation.runtime?.deadline;
  }

  /** Resolves when nothing that is allowed is left to load. */
  async accept(consent: Consent): Promise<ModelStatus> {
    const { situation, status } = this;
    const seen = proposed(situation).filter((step) => consent !== 'search' || isSearch(step));
    if (consent === 'retry' || (status.failed && consent !== 'search')) await this.retry(consent === 'any');
    if (consent === 'any') this.acceptsAny = true;
    if (consent !== 'retry') for (const step of seen) this.agree(step);
    await this.advance();
    return this.status;
  }

  pause(): void {
    for (const { id } of this.situation.offers) this.send(id, { type: 'pause' });
  }

  /** Has every tab stop downloading a model and unload it, or withdraws consent to the gateway. */
  withdraw(id: string): void {
    if (id !== HOSTED) return this.send(id, { type: 'delete' });
    saveConsent(this.endpoint, (this.situation.allowsHosted = false));
    this.situation.failures.delete(id);
    this.worker.restart();
  }

  /** The worker is a new one, with no model. */
  reset(): void {
    const { loaded, failures } = this.situation;
    loaded.clear();
    if (failures.get(HOSTED) === 'gateway') failures.delete(HOSTED);
    this.situation.runtime = undefined;
    this.carryOn();
    this.publish();
  }

  /** The runtime did not stop at its deadline. */
  noteHang(): void {
    const { runtime, failures } = this.situation;
    if (runtime) failures.set(idOf(runtime), runtime.name === HOSTED ? 'error' : 'slow');
  }

  noteReply({ answer, runtime }: Reply): void {
    const { situation, reloaded } = this;
    const id = runtime && idOf(runtime);
    if (!id || !situation.runtime || idOf(situation.runtime) !== id) return;
    situation.runtime = runtime;
    const hasFailed = answer.trace.ended === 'error';
    if (id === HOSTED) {
      if (hasFailed) situation.failures.set(id, 'gateway');
      else if (answer.attempts === 0 || !situation.failures.delete(id)) return;
    } else {
      if (!hasFailed) return;
      // A GPU is lost when a laptop sleeps or a driver restarts, and then works again.
      if (reloaded.has(id)) situation.failures.set(id, 'error');
      reloaded.add(id);
      situation.loaded.delete(id);
      situation.runtime = undefined;
    }
    this.publish();
    this.carryOn();
  }

  close(): void {
    this.closed.abort();
    this.downloads.close();
  }

  private send(id: string, event: DownloadEvent): void {
    if (!this.closed.signal.aborted) this.downloads.send(id, event);
  }

  private agree(step: Listed): void {
    if (isAllowed(this.situation, step)) return;
    if (step.id !== HOSTED) return this.send(step.id, { type: 'accept' });
    saveConsent(this.endpoint, (this.situation.allowsHosted = true));
    this.publish();
  }

  /** A script's call tries only what failed on this page, or a model that kills the tab would do so on every one. */
  private async retry(isUnattended: boolean): Promise<void> {
    // A worker remembers a script that it could not fetch.
    await this.worker.replace();
    const { offers, failures } = this.situation;
    for (const offer of offers) {
      const wasAgreed = failures.delete(offer.id);
      if (wasAgreed || !isUnattended) this.send(offer.id, { type: 'retry' });
      if (wasAgreed) this.agree(offer);
    }
  }

  /** From this tab or another. */
  private onDownload(id: string, { type }: DownloadEvent): void {
    const { loading, loaded, failures } = this.situation;
    if (type === 'progress') return this.publish();
    if (type === 'pause' || type === 'delete') this.acceptsAny = false;
    if (type === 'delete') failures.delete(id);
    if (type === 'delete' && (id === loading || loaded.has(id))) return this.worker.restart();
    if (id === loading && type !== 'accept') this.abortDownload?.();
    // Whether a download that has ended left a model is known only when they have been listed again.
    this.carryOn();
    if (type !== 'end') this.publish();
  }

  private carryOn(): void {
    // A package that cannot be opened is reported by whoever awaits its settings.
    this.advance().catch(() => undefined);
  }

  private advance(): Promise<void> {
    this.isStale = true;
    return (this.running ??= this.run());
  }

  private async run(): Promise<void> {
    const { situation } = this;
    try {
      await this.ready;
      while (this.isStale) {
        const link = await this.worker.link();
        this.isStale = false;
        try {
          situation.offers = await link.call((engine) => engine.offers());
          situation.loading = situation.isUnlisted = undefined;
          for (const step of stepsOf(situation)) {
            const isUnasked = step.autoload && !savesData() && !this.downloads.get(step.id);
            if (this.acceptsAny || isUnasked) this.agree(step);
          }
          const step = nextStep(situation);
          if (step) await this.load(link, step);
        } catch (error) {
          if (link !== (await this.worker.link())) continue;
          if (link.death) throw error;
          console.warn('Scout could not list the models:', error);
          situation.isUnlisted = true;
        }
      }
    } finally {
      this.acceptsAny = false;
      this.running = situation.loading = undefined;
    }
    this.publish();
  }

  private async load(link: WorkerLink, { id, cached }: Listed): Promise<void> {
    const { situation } = this;
    situation.loading = id;
    this.isStale = true;
    this.publish();
    this.abortDownload = cached ? undefined : () => link.tell((engine) => engine.abortLoad());
    const had = loadedOf(this.downloads.get(id)) ?? 0;
    let unmark: (() => void) | undefined;
    const onProgress = proxy((loaded: number) => this.send(id, { type: 'progress', loaded }));
    const onStart = proxy((): Promise<void> => {
      this.abortDownload = undefined;
      if (link.death) return Promise.resolve();
      unmark = markStart(id);
      this.send(id, { type: 'end' });
      return Promise.resolve(this.publish());
    });
    const { isLoaded, cause, runtime } = await link
      .call((engine) => engine.load(id, onProgress, onStart))
      .finally(() => {
        unmark?.();
        this.abortDownload = undefined;
      });
    situation.runtime = runtime;
    if (isLoaded) situation.loaded.add(id);
    if (!cause) {
      // A retry agrees to every runtime that had failed. With one running, the others must not begin some other day.
      for (const offer of runtime && idOf(runtime) === id ? situation.offers : [])
        if (!isSearch(offer) && loadedOf(this.downloads.get(offer.id)) === 0) this.send(offer.id, { type: 'end' });
      return;
    }

    // A source that has sent nothing this time may be blocked here, so the next model gets its turn instead.
    const isWorthResuming = (loadedOf(this.downloads.get(id)) ?? 0) > (navigator.onLine ? had : 0);
    if (RESUMABLE.includes(cause) && isWorthResuming && !this.acceptsAny) {
      for (const offer of situation.offers) this.send(offer.id, { type: 'interrupt', cause });
      return;
    }
    situation.failures.set(id, cause);
    const isLasting = LASTING.includes(cause);
    this.send(id, isLasting ? { type: 'fail', cause } : { type: 'end' });
    // A start that failed half-way keeps its GPU device or its memory until its worker ends.
    if (isLasting) await this.worker.replace();
  }

  private publish(): void {
    const { situation, downloads } = this;
    const { offers, batch, loading } = situation;
    const underWay = stepsOf(situation).filter(
      ({ id, cached }) => !cached && loadedOf(downloads.get(id)) !== undefined,
    );
    if (underWay.length === 0 && !loading) batch.clear();
    for (const id of situation.failures.keys()) batch.delete(id);
    for (const { id, bytes } of underWay) batch.set(id, bytes);
    // Until the first listing, a status would say that nothing is on offer.
    if (offers.length === 0 && this.running) return;
    const status = statusOf(situation);
    if (this.isPublished && JSON.stringify(status) === JSON.stringify(this.status)) return;
    [this.status, this.isPublished] = [status, true];
    this.onStatus();
  }
}
