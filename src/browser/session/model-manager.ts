import { loadedOf, type DownloadEvent } from '../downloads/download-state.ts';
import type { FailureCause } from '../downloads/failure.ts';
import { Downloads } from '../downloads/shared-downloads.ts';
import { savesData } from '../platform/device.ts';
import { home } from '../platform/home.ts';
import { allowsEndpoint, markStart, saveConsent } from '../storage/flags.ts';
import { idOf, type Consent, type ListedModel, type ModelStatus, type Reply } from '../worker/messages.ts';
import {
  hasArrived,
  HOSTED,
  isAllowed,
  isSearchModel,
  nextStep,
  proposedModels,
  statusOf,
  modelsToLoad,
  type ModelState,
} from './model-plan.ts';
import type { WorkerLink } from './worker-link.ts';

/** The failures after which a download that has begun can be resumed. */
const RESUMABLE: FailureCause[] = ['offline', 'server', 'stalled'];
/** The failures that would recur on the next page, and so are remembered. */
export const PERSISTENT_FAILURES: FailureCause[] = ['start', 'memory', 'slow', 'crashed'];

/** Owns the worker that models are loaded into. */
export interface WorkerHost {
  /** Resolves once the worker has opened the package. */
  link(): Promise<WorkerLink>;
  /** Terminates the worker at once, and starts another. */
  restart(): void;
  /** Starts another worker, and switches to it only once it has opened the package. */
  replace(): Promise<void>;
  /** Replaces the worker if the site has a new build. */
  refresh(): Promise<unknown>;
}

/** Has the worker load the best models that the visitor has allowed, and the next best when one fails. */
export class ModelManager {
  status: ModelStatus;
  private readonly downloads = new Downloads((id, event) => this.onDownload(id, event));
  private readonly state: ModelState;
  private abortDownload?: () => void;
  private onSearchLoaded?: () => void;
  /** Models that were reloaded after failing in an answer. A second failure is final for this page. */
  private readonly reloaded = new Set<string>();
  private acceptsAny = false;
  private running?: Promise<void>;
  private isStale = false;
  private readonly closed = new AbortController();
  private isPublished = false;

  constructor(
    private readonly endpoint: string | undefined,
    private readonly worker: WorkerHost,
    private readonly onStatus: () => void,
  ) {
    const allowsHosted = allowsEndpoint(endpoint);
    this.state = { offers: [], downloads: this.downloads, loaded: new Set(), failures: new Map(), allowsHosted };
    this.status = statusOf(this.state);
    const onStorage = (): void => {
      if (this.state.allowsHosted && !allowsEndpoint(endpoint)) this.withdraw(HOSTED);
    };
    // Another tab has turned the gateway off.
    addEventListener('storage', onStorage, { signal: this.closed.signal });
  }

  /** Seconds for an answer, where the runtime has its own limit. */
  get deadline(): number | undefined {
    return this.state.runtime?.deadline;
  }

  /** Resolves when nothing that is allowed is left to load. */
  async accept(consent: Consent): Promise<ModelStatus> {
    const { state, status } = this;
    const seen = proposedModels(state).filter((step) => consent !== 'search' || isSearchModel(step));
    if (consent === 'retry' || (status.failed && consent !== 'search')) await this.retry(consent === 'any');
    if (consent === 'any') this.acceptsAny = true;
    if (consent !== 'retry') for (const step of seen) this.agree(step);
    await this.advance();
    return this.status;
  }

  pause(): void {
    for (const { id } of this.state.offers) this.send(id, { type: 'pause' });
  }

  /** Makes every tab stop downloading the model and unload it. For `hosted`, withdraws consent to the gateway. */
  withdraw(id: string): void {
    if (id !== HOSTED) return this.send(id, { type: 'delete' });
    saveConsent(this.endpoint, (this.state.allowsHosted = false));
    this.state.failures.delete(id);
    this.worker.restart();
  }

  /** Call when a new worker has taken over, since it has no model loaded. */
  reset(): void {
    const { loaded, failures } = this.state;
    loaded.clear();
    if (failures.get(HOSTED) === 'gateway') failures.delete(HOSTED);
    this.state.runtime = undefined;
    this.advanceInBackground();
    this.publish();
  }

  /** Resolves when a worker that has just taken over has loaded the stored search models. */
  async searchLoaded(): Promise<void> {
    if (!this.status.isSearchReady) await new Promise<void>((resolve) => (this.onSearchLoaded = resolve));
  }

  /** Marks the runtime as failed because it did not stop at its deadline. */
  noteHang(): void {
    const { runtime, failures } = this.state;
    if (runtime) failures.set(idOf(runtime), runtime.name === HOSTED ? 'error' : 'slow');
  }

  noteReply({ answer, runtime }: Reply): void {
    const { state, reloaded } = this;
    const id = runtime && idOf(runtime);
    if (!id || !state.runtime || idOf(state.runtime) !== id) return;
    state.runtime = runtime;
    const hasFailed = answer.trace.ended === 'error';
    if (id === HOSTED) {
      if (hasFailed) state.failures.set(id, 'gateway');
      else if (answer.attempts === 0 || !state.failures.delete(id)) return;
    } else {
      if (!hasFailed) return;
      // Reload once: a GPU device is lost when a laptop sleeps or a driver restarts, and then works again.
      if (reloaded.has(id)) state.failures.set(id, 'error');
      reloaded.add(id);
      state.loaded.delete(id);
      state.runtime = undefined;
    }
    this.publish();
    this.advanceInBackground();
  }

  close(): void {
    this.closed.abort();
    this.downloads.close();
  }

  private send(id: string, event: DownloadEvent): void {
    if (!this.closed.signal.aborted) this.downloads.send(id, event);
  }

  private agree(step: ListedModel): void {
    if (isAllowed(this.state, step)) return;
    if (step.id !== HOSTED) return this.send(step.id, { type: 'accept' });
    saveConsent(this.endpoint, (this.state.allowsHosted = true));
    this.publish();
  }

  /**
   * A retry from a script (`isUnattended`) covers only this page's failures. Otherwise a model that crashes the tab
   * would crash it again on every page.
   */
  private async retry(isUnattended: boolean): Promise<void> {
    // A worker caches a failed `import()`, so the retry needs a new worker.
    await this.worker.replace();
    const { offers, failures } = this.state;
    for (const offer of offers) {
      const wasAgreed = failures.delete(offer.id);
      if (wasAgreed || !isUnattended) this.send(offer.id, { type: 'retry' });
      if (wasAgreed) this.agree(offer);
    }
  }

  /** Handles a download event from this tab or another. */
  private onDownload(id: string, { type }: DownloadEvent): void {
    const { loading, loaded, failures } = this.state;
    if (type === 'progress') return this.publish();
    if (type === 'pause' || type === 'delete') this.acceptsAny = false;
    if (type === 'delete') failures.delete(id);
    if (type === 'delete' && (id === loading || loaded.has(id))) return this.worker.restart();
    if (id === loading && type !== 'accept') this.abortDownload?.();
    // After a download, wait until the models are listed again: only that shows whether the model was stored.
    this.advanceInBackground();
    if (type !== 'arrive' && type !== 'end') this.publish();
  }

  private advanceInBackground(): void {
    // Ignored, since a package that fails to open is reported through `Supervisor.settings`.
    this.advance().catch(() => undefined);
  }

  private advance(): Promise<void> {
    this.isStale = true;
    return (this.running ??= this.run());
  }

  private async run(): Promise<void> {
    const { state } = this;
    try {
      await home.beforeModels;
      while (this.isStale) {
        const link = await this.worker.link();
        this.isStale = false;
        try {
          state.offers = await link.call((engine) => engine.offers());
          state.loading = state.listingFailed = undefined;
          for (const step of modelsToLoad(state)) {
            const autoloads = step.autoload && !savesData() && !this.downloads.get(step.id);
            if (this.acceptsAny || autoloads) this.agree(step);
          }
          const step = nextStep(state);
          if (!step?.cached || !isSearchModel(step)) this.onSearchLoaded?.();
          if (step) await this.load(link, step);
          else if (!statusOf(state).progress)
            for (const { id } of state.offers) if (hasArrived(state, id)) this.send(id, { type: 'end' });
        } catch (error) {
          if (link !== (await this.worker.link())) continue;
          if (link.terminationError) throw error;
          console.warn('Scout could not list the models:', error);
          state.listingFailed = true;
        }
      }
    } finally {
      this.acceptsAny = false;
      this.running = state.loading = undefined;
    }
    this.publish();
  }

  private async load(link: WorkerLink, { id, part, cached }: ListedModel): Promise<void> {
    const { state } = this;
    state.loading = id;
    if (state.failures.get(id) === 'precision') state.failures.delete(id);
    this.isStale = true;
    this.publish();
    this.abortDownload = cached ? undefined : () => link.callAndForget((engine) => engine.abortLoad());
    const bytesBefore = loadedOf(this.downloads.get(id)) ?? 0;
    let unmark: (() => void) | undefined;
    const onProgress = (loaded: number, cause?: FailureCause): void =>
      this.send(id, { type: 'progress', loaded, cause });
    const onStart = (): Promise<void> => {
      this.abortDownload = undefined;
      if (link.terminationError) return Promise.resolve();
      unmark = markStart(id);
      this.send(id, unmark ? { type: 'arrive' } : { type: 'fail', cause: 'crashed' });
      return unmark ? Promise.resolve(this.publish()) : Promise.reject(new Error(`${id} has crashed the tab.`));
    };
    const { isLoaded, cause, runtime } = await link
      .call((engine) => engine.load(id, onProgress, onStart))
      .finally(() => {
        unmark?.();
        this.abortDownload = undefined;
      });
    state.runtime = runtime;
    if (isLoaded) state.loaded.add(id);
    if (!cause) {
      // A retry accepts every failed runtime. Once one runs, cancel the unstarted downloads, or they could start later.
      for (const offer of runtime && idOf(runtime) === id ? state.offers : [])
        if (!isSearchModel(offer) && loadedOf(this.downloads.get(offer.id)) === 0) this.send(offer.id, { type: 'end' });
      return;
    }

    if (this.downloads.get(id)?.state === 'failed') return;
    // A new build may have removed the vectors. This call then rejects, and the new worker takes the download up.
    if (part === 'encoder') await link.call(() => this.worker.refresh());
    // A host that sent no bytes this time may be blocked on this network, so try the next model instead of resuming.
    const isWorthResuming = (loadedOf(this.downloads.get(id)) ?? 0) > (navigator.onLine ? bytesBefore : 0);
    if (RESUMABLE.includes(cause) && isWorthResuming && !this.acceptsAny) {
      for (const offer of state.offers) this.send(offer.id, { type: 'interrupt', cause });
      return;
    }
    state.failures.set(id, cause);
    const isLasting = PERSISTENT_FAILURES.includes(cause);
    this.send(id, isLasting ? { type: 'fail', cause } : { type: 'end' });
    // A start that failed half-way keeps its memory until its worker ends. A new worker also chooses the precision anew.
    if (isLasting || cause === 'precision') await this.worker.replace();
  }

  private publish(): void {
    const { state } = this;
    // Until the models are first listed, the status would wrongly say that none is on offer.
    if (state.offers.length === 0 && this.running) return;
    const status = statusOf(state);
    if (this.isPublished && JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    this.isPublished = true;
    this.onStatus();
  }
}
