import type { Answer, CitedSource } from '../../core/engine/types/answer.ts';
import type { Settings } from '../../core/knowledge/settings.ts';
import type { Usage } from '../../core/runtime/usage.ts';
import type { SiteManifest } from '../../core/site/site-manifest.ts';
import type { StoredModel } from '../downloads/stored-model.ts';
import { home } from '../platform/home.ts';
import type { OpenedPackage, SiteLocation, Question, Reply } from '../worker/messages.ts';
import { BuildWatcher } from './build-watcher.ts';
import { ModelManager, type WorkerHost } from './model-manager.ts';
import { WorkerLink } from './worker-link.ts';

/** How long a worker may overrun a deadline or a stop. A model's prefill cannot be interrupted. */
const GRACE_MS = 3000;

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
  private onStop?: () => void;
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

  /** If the worker is lost mid-question, returns the partial answer already shown. With none, asks the new worker. */
  async ask(question: Question, onUpdate: (answer: Answer) => void, retries = 1): Promise<Reply> {
    await this.builds.check();
    const { link, opened } = this.run;
    const started = performance.now();
    let shown: Answer | undefined;
    let ended: 'deadline' | 'stopped' = 'stopped';
    const timers: ReturnType<typeof setTimeout>[] = [];
    const restartAfter = (ms: number, why: typeof ended): void => {
      const restart = (): void => {
        ended = why;
        if (why === 'deadline') this.models.noteHang();
        this.restart();
      };
      timers.push(setTimeout(restart, ms + GRACE_MS));
    };
    const listener = (answer: Answer): void => (link.terminationError ? undefined : onUpdate((shown = answer)));

    try {
      const { settings } = await opened;
      restartAfter((this.models.deadline ?? settings.deadline) * 1000, 'deadline');
      this.onStop = () => {
        link.callAndForget((engine) => engine.stop());
        restartAfter(0, 'stopped');
      };
      const reply = await link.call((engine) => engine.ask(question, listener));
      this.models.noteReply(reply);
      return reply;
    } catch (error) {
      timers.forEach(clearTimeout);
      // A new build may have removed a shard that the question needed.
      if (link === this.run.link && !link.terminationError) await this.builds.check(true);
      if (link === this.run.link || (!shown && retries === 0)) throw error;
    } finally {
      timers.forEach(clearTimeout);
      this.onStop = undefined;
    }
    if (!shown) return this.ask(question, onUpdate, retries - 1);
    const answer = { ...shown, ms: performance.now() - started, trace: { ...shown.trace, ended } };
    return { answer, memory: question.memory };
  }

  stop(): void {
    this.onStop?.();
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
    if (JSON.stringify(current.packages) !== JSON.stringify(manifest.packages)) await this.replace(manifest);
  }

  /** The app's URL pins the page's original build (`?v=`), so a restart there reuses the latest manifest instead. */
  private start(manifest = new URL(this.site.knowledge).search ? this.opened?.manifest : undefined): WorkerRun {
    const link = new WorkerLink(this.folder);
    return { link, opened: link.call((engine) => engine.open(this.site, manifest)) };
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
