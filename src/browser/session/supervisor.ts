import type { Answer, CitedSource } from '../../core/engine/types/answer.ts';
import type { Settings } from '../../core/knowledge/settings.ts';
import type { Usage } from '../../core/runtime/usage.ts';
import type { SiteManifest } from '../../core/site/site-manifest.ts';
import type { StoredModel } from '../downloads/download-state.ts';
import { home } from '../platform/home.ts';
import type { OpenedPackage, SiteLocation, Question, Reply } from '../worker/messages.ts';
import { after, BuildWatcher } from './build-watcher.ts';
import { ModelManager, type WorkerHost } from './model-manager.ts';
import { WorkerLink } from './worker-link.ts';

/** How long a worker may overrun a deadline or a stop. A model's prefill cannot be interrupted. */
const GRACE_MS = 3000;
/** How long a worker may take to open the package. A browser would wait for a stalled host for minutes. */
const OPEN_MS = 60_000;

interface WorkerRun {
  link: WorkerLink;
  opened: Promise<OpenedPackage>;
  hasFailed?: boolean;
}

/** Keeps a worker running on the newest build, and replaces one that has died or does not stop when it is told to. */
export class Supervisor implements WorkerHost {
  readonly models: ModelManager;
  /** The settings and manifest of the build in use, once one has opened. */
  opened?: OpenedPackage;
  private run: WorkerRun;
  private readonly builds: BuildWatcher;
  private replacing = Promise.resolve();
  private isDisposed = false;
  /** A visitor who comes back to a tab reads its answers again, before they ask anything. */
  private readonly onReturn = (): void => void (document.hidden || this.builds.check());

  constructor(
    private readonly site: SiteLocation,
    private readonly onChange: () => void,
  ) {
    this.models = new ModelManager(site.endpoint, this, onChange);
    this.builds = new BuildWatcher(site.knowledge, (manifest) => this.adopt(manifest));
    this.run = this.start();
    this.takeOver(this.run);
    void this.builds.check();
    document.addEventListener('visibilitychange', this.onReturn);
  }

  get settings(): Promise<Settings> {
    return this.run.opened.then(({ settings }) => settings);
  }

  async link(): Promise<WorkerLink> {
    const { run } = this;
    await run.opened.catch((error: unknown) => {
      if (run === this.run) throw error;
    });
    return run === this.run ? run.link : this.link();
  }

  async isOutdated(sources: CitedSource[], language?: string): Promise<boolean> {
    return (await this.link()).call((engine) => engine.isOutdated(sources, language));
  }

  usage(): Promise<Usage | undefined> {
    return this.run.link.call((engine) => engine.usage());
  }

  /**
   * If the worker is lost mid-question, returns the partial answer already shown. With none, asks the new worker.
   * Rejects if the question has no answer to show soon after `stopped` resolves.
   */
  async answerInTime(
    question: Question,
    onUpdate: (answer: Answer) => void,
    stopped: Promise<void>,
    retries = 1,
  ): Promise<Reply> {
    let ended: 'deadline' | 'stopped' | undefined;
    const overrun = async (why: typeof ended, limit: Promise<void>): Promise<never> => {
      await limit;
      await after(GRACE_MS);
      ended ??= why;
      throw new Error(`The question has ended: ${why}.`);
    };
    const givenUp = overrun('stopped', stopped);
    const link = await Promise.race([this.builds.check().then(() => this.link()), givenUp]);
    const started = performance.now();
    const late = overrun('deadline', after((this.models.deadline ?? this.opened?.settings.deadline ?? 0) * 1000));
    let shown: Answer | undefined;
    let isOver = false;
    const asked = link.call((engine) => engine.ask(question, (answer) => isOver || onUpdate((shown = answer))));
    void stopped.then(() => isOver || link.callAndForget((engine) => engine.stop()));
    try {
      const reply = await Promise.race([asked, givenUp, late]).finally(() => (isOver = true));
      this.models.noteReply(reply);
      return reply;
    } catch (error) {
      // The quote is shown before a model starts. Until then the wait is the network's, and no fault of the model.
      if (ended === 'deadline' && shown) this.models.noteHang();
      if (ended === 'deadline' || (ended && shown)) this.restart();
      // A new build may have removed a shard that the question needed.
      else if (!ended && !link.terminationError) await this.refresh();
      if (link === this.run.link || (!shown && retries === 0)) throw error;
    }
    if (!shown) return this.answerInTime(question, onUpdate, stopped, retries - 1);
    const trace = { ...shown.trace, ended: ended ?? 'stopped' };
    return { answer: { ...shown, ms: performance.now() - started, trace }, memory: question.memory };
  }

  refresh(): Promise<unknown> {
    return this.builds.check(true);
  }

  /** Empty where the Cache API is missing or blocked. */
  storedModels(): Promise<StoredModel[]> {
    return WorkerLink.once(this.folder, (engine) => engine.storedModels()).catch(() => []);
  }

  eraseModel(name: string): Promise<void> {
    this.models.withdraw(name);
    return WorkerLink.once(this.folder, (engine) => engine.eraseModel(name));
  }

  /** A restart fails while the network is down, so it is tried again when the worker is next needed. */
  restartIfFailed(): void {
    if (this.run.hasFailed) this.restart();
  }

  restart(): void {
    if (!this.isDisposed) this.takeOver(this.start());
  }

  replace(manifest?: SiteManifest): Promise<void> {
    return (this.replacing = this.replacing.then(async () => {
      const run = this.start(manifest);
      const isOpen = await run.opened.catch((error: unknown) => console.warn('Scout keeps its worker:', error));
      if (isOpen && !this.isDisposed) this.takeOver(run);
      else run.link.terminate('It is not needed.');
    }));
  }

  dispose(): void {
    this.isDisposed = true;
    document.removeEventListener('visibilitychange', this.onReturn);
    this.models.close();
    this.run.link.terminate('The assistant was stopped.');
  }

  private get folder(): string {
    return home.folder ?? this.site.knowledge;
  }

  private async adopt(manifest: SiteManifest): Promise<void> {
    const { manifest: current } = await this.run.opened;
    if (JSON.stringify(current.packages) === JSON.stringify(manifest.packages)) return;
    const { isSearchReady } = this.models.status;
    await this.replace(manifest);
    // Or the question that found this build would be searched by its words alone.
    if (isSearchReady) await this.models.searchLoaded();
  }

  /** The app's URL pins the page's original build (`?v=`), so a restart there reuses the latest manifest instead. */
  private start(manifest = new URL(this.site.knowledge).search ? this.opened?.manifest : undefined): WorkerRun {
    const link = new WorkerLink(this.folder);
    const timer = setTimeout(() => link.terminate('The package did not arrive.'), OPEN_MS);
    return { link, opened: link.call((engine) => engine.open(this.site, manifest)).finally(() => clearTimeout(timer)) };
  }

  private takeOver(run: WorkerRun): void {
    const { link } = this.run;
    this.run = run;
    if (link !== run.link) link.terminate('The worker was replaced.');
    run.opened.then(
      (opened) => {
        this.opened = opened;
        this.onChange();
      },
      // The error itself is reported through `settings`.
      () => (run.hasFailed = true),
    );
    this.models.reset();
  }
}
