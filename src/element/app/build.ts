export const SERVICE_WORKER_FILE = 'scout-sw.js';

/** What `scout build` tells the service worker. URLs are from the site's folder, and none serves two builds. */
export interface AppBuild {
  version: string;
  /** Fetched on the first visit, each with its subresource-integrity digest. */
  core: Record<string, string>;
  /** The runtimes' code and the vectors: kept if the visitor comes to need them. */
  optional: string[];
}
