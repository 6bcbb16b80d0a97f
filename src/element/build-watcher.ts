import { home } from './home.ts';
import type { Manifest } from './manifest.ts';
import { fetchManifest } from './worker/site-files.ts';

/** A question that comes sooner than this after the last look asks the site nothing. */
const FRESH_MS = 60_000;
/** How long a question waits to hear of a new build, and then for that build to open. */
const LOOK_MS = 1500;
const OPEN_MS = 15_000;

const after = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Looks for a new build before a question, so that a page which has been open for long quotes no old fact. */
export class BuildWatcher {
  private lookedAt: number;
  private version?: string;
  private settled: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly site: string,
    private readonly adopt: (manifest: Manifest) => Promise<void>,
  ) {
    // The app names its build in the query, and that may have been stored weeks ago. An embed has just fetched its own.
    this.lookedAt = new URL(site).search ? 0 : Date.now();
  }

  /** Never rejects: offline, the build in hand is the best that there is. */
  check(): Promise<unknown> {
    // One that the service worker has stored needs no network.
    const stored = home.version !== this.version && `?v=${home.version}`;
    if (!stored && Math.abs(Date.now() - this.lookedAt) < FRESH_MS) return this.settled;
    [this.version, this.lookedAt] = [home.version, Date.now()];
    const found = fetchManifest(new URL(stored || '.', this.site).href);
    const adopted = found.then(this.adopt).catch(() => undefined);
    const patience = Promise.race([found.then(() => OPEN_MS), after(LOOK_MS)]).then(
      (ms) => ms && after(ms),
      () => undefined,
    );
    return (this.settled = Promise.all([this.settled, Promise.race([adopted, patience])]));
  }
}
