/** State that the loading script (`scout.js` or the app) passes to the element. */
export const home: {
  /** The built folder that `scout.js` came from. Unset if the site bundles the element itself. */
  folder?: string;
  /** Models load only after this settles. The app sets it, so that its service worker can cache the runtimes' code. */
  beforeModels?: Promise<unknown>;
  /** The version of the app's newest cached build, if it differs from the one that served this page. */
  version?: string;
} = {};
