import type { SiteManifest } from '../../core/site/site-manifest.ts';
import { home } from '../platform/home.ts';
import { fetchManifest } from '../worker/site-files.ts';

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
    private readonly adopt: (manifest: SiteManifest) => Promise<void>,
  ) {
    // The app names its build in the query, and that may have been stored weeks ago. An embed has just fetched its own.
    this.lookedAt = new URL(site).search ? 0 : Date.now();
  }

  /** Never rejects: offline, the build in hand is the best that there is. */
  check(isUrgent = false): Promise<unknown> {
    // One that the service worker has stored needs no network, but may not be the newest.
    if (home.version !== this.version) {
      this.look(`?v=${(this.version = home.version)}`);
      this.lookedAt = 0;
    }
    if (isUrgent || Math.abs(Date.now() - this.lookedAt) >= FRESH_MS) {
      this.lookedAt = Date.now();
      this.look('.');
    }
    return this.settled;
  }

  private look(address: string): void {
    const found = fetchManifest(new URL(address, this.site).href);
    // In the order of the looks, so that the network has the last word.
    const adopted = Promise.all([found, this.settled])
      .then(([manifest]) => this.adopt(manifest))
      .catch(() => undefined);
    const patience = Promise.race([found.then(() => OPEN_MS), after(LOOK_MS)]).then(
      (ms) => ms && after(ms),
      () => undefined,
    );
    this.settled = Promise.all([this.settled, Promise.race([adopted, patience])]);
  }
}
