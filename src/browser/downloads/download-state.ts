import type { FailureCause } from './failure.ts';

/**
 * Where a model's download stands. A model with no state has never been asked for, or is stored.
 *
 *     none, deleted ─accept→ downloading ─end→ none
 *                            downloading ─arrive→ arrived ─end→ none
 *                            downloading ─pause→ paused ─accept→ downloading
 *                            downloading ─interrupt→ interrupted ─accept→ downloading
 *     any ─fail→ failed ─retry→ none
 *     any ─delete→ deleted
 *
 * A download stays `arrived` until those that were accepted with it have too, so that their bar survives a reload.
 */
export type Download =
  // While it is downloading, the only cause is `full`: the rest is held in memory.
  | { state: 'downloading' | 'paused' | 'interrupted'; loaded: number; cause?: FailureCause }
  | { state: 'failed'; cause: FailureCause }
  | { state: 'arrived' | 'deleted'; cause?: undefined };

export type DownloadEvent =
  | { type: 'accept' | 'pause' | 'arrive' | 'end' | 'retry' | 'delete' }
  | { type: 'progress'; loaded: number; cause?: FailureCause }
  | { type: 'interrupt' | 'fail'; cause: FailureCause };

/** The bytes downloaded so far, if the download is running or can be resumed. */
export function loadedOf(download: Download | undefined): number | undefined {
  return download && 'loaded' in download ? download.loaded : undefined;
}

/** An event that does not apply changes nothing, so a double click or a late message from another tab is harmless. */
export function transition(download: Download | undefined, event: DownloadEvent): Download | undefined {
  const loaded = loadedOf(download) ?? 0;
  const state = download?.state;
  switch (event.type) {
    case 'accept':
      return state === 'downloading' || state === 'failed' ? download : { state: 'downloading', loaded };
    case 'progress':
      // It never goes backwards, though a resumed download fetches its unsaved bytes again.
      return download && 'loaded' in download
        ? { ...download, loaded: Math.max(loaded, event.loaded), cause: download.cause ?? event.cause }
        : download;
    case 'pause':
      return state === 'downloading' ? { state: 'paused', loaded } : download;
    case 'interrupt':
      return state === 'downloading' ? { state: 'interrupted', loaded, cause: event.cause } : download;
    case 'arrive':
      return loadedOf(download) === undefined ? download : { state: 'arrived' };
    case 'end':
      return state === 'failed' || state === 'deleted' ? download : undefined;
    case 'fail':
      return state === 'deleted' ? download : { state: 'failed', cause: event.cause };
    case 'retry':
      return state === 'failed' ? undefined : download;
    case 'delete':
      return { state: 'deleted' };
  }
}

/** The name under which the runtimes' cached code appears in the list of stored models. */
export const RUNTIME_CODE_NAME = 'runtime code';

export interface StoredModel {
  name: string;
  /** Includes the bytes of an unfinished download. */
  bytes: number;
}
