import type { SiteManifest } from '../../core/site/site-manifest.ts';
import { home } from '../platform/home.ts';
import { fetchManifest } from '../worker/site-files.ts';

/** The site is checked for a new build at most this often. */
const CHECK_INTERVAL_MS = 60_000;
/** How long a question waits for the manifest, and then for a new build to open. */
const MANIFEST_WAIT_MS = 1500;
const OPEN_WAIT_MS = 15_000;

export const after = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Checks for a new build before a question, so that a page left open does not quote outdated facts. */
export class BuildWatcher {
  private checkedAt: number;
  private version?: string;
  private settled: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly site: string,
    private readonly adopt: (manifest: SiteManifest) => Promise<void>,
  ) {
    // The app (a URL with `?v=`) may have been cached weeks ago, so check at once. An embed's manifest is fresh.
    this.checkedAt = new URL(site).search ? 0 : Date.now();
  }

  /** Resolves when the question may go ahead. Never rejects: offline, the current build stays in use. */
  check(isUrgent = false): Promise<unknown> {
    // Adopt a build that the service worker has cached, which works offline, and then ask the network for a newer one.
    if (home.version !== this.version) {
      this.checkManifest(`?v=${(this.version = home.version)}`);
      this.checkedAt = 0;
    }
    if (isUrgent || Math.abs(Date.now() - this.checkedAt) >= CHECK_INTERVAL_MS) {
      this.checkedAt = Date.now();
      this.checkManifest('.');
    }
    return this.settled;
  }

  private checkManifest(address: string): void {
    const found = fetchManifest(new URL(address, this.site).href);
    // Manifests are adopted in the order requested, so the network's wins over the service worker's.
    const adopted = Promise.all([found, this.settled])
      .then(([manifest]) => this.adopt(manifest))
      .catch(() => undefined);
    const timeout = Promise.race([found.then(() => OPEN_WAIT_MS), after(MANIFEST_WAIT_MS)]).then(
      (ms) => ms && after(ms),
      () => undefined,
    );
    this.settled = Promise.all([this.settled, Promise.race([adopted, timeout])]);
  }
}
