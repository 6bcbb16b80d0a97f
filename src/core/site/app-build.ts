export const APP_CACHE_PREFIX = 'scout/app ';
/** Matches the generator tag that marks a page as written by Scout. A host may drop quotes or sort attributes. */
export const PAGE_MARK = /<meta(?=[^>]*\bname="?generator\b)[^>]*\bcontent="?Scout\b/;
/** Matches the runtimes' code, which is fetched only once the visitor has accepted a model. */
export const RUNTIME_CODE = /\/(webllm|wllama|web-search-models|ort-wasm)-|\.wasm$/;

/** What `scout build` tells the service worker. URLs are relative to the site's folder, and their content is fixed. */
export interface AppBuild {
  version: string;
  /** Fetched on the first visit, each with its subresource-integrity digest. */
  core: Record<string, string>;
  /** The runtimes' code and the vectors, which are cached on first use. */
  optional: string[];
}
