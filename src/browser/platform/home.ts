/** What the script that loaded the element knows, and the element does not. */
export const home: {
  /** The built folder that `scout.js` came from. A copy in the site's own bundle has none. */
  folder?: string;
  /** Models load only after this. The app sets it, so that its service worker sees their code go by. */
  beforeModels?: Promise<unknown>;
  /** The app's newest stored build, once that is not the one that the page came with. */
  version?: string;
} = {};
