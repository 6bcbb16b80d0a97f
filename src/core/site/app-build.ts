export const APP_CACHE_PREFIX = 'scout/app ';
/** Tells a page that Scout wrote from the owner's own. A host may have dropped quotes or sorted attributes. */
export const PAGE_MARK = /<meta(?=[^>]*\bname="?generator\b)[^>]*\bcontent="?Scout\b/;
/** What only a visitor who has agreed to a model fetches. */
export const RUNTIME_CODE = /\/(webllm|wllama|web-search-models|ort-wasm)-|\.wasm$/;

/** What `scout build` tells the service worker. URLs are from the site's folder, and none serves two builds. */
export interface AppBuild {
  version: string;
  /** Fetched on the first visit, each with its subresource-integrity digest. */
  core: Record<string, string>;
  /** The runtimes' code and the vectors: kept if the visitor comes to need them. */
  optional: string[];
}
