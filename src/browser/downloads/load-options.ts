export interface LoadOptions {
  signal: AbortSignal;
  onProgress: (loadedBytes: number) => void;
  /** Awaited when the download is over, before the model takes any memory. */
  onStart?: () => Promise<void>;
  /** The disk is full, so the model will serve this visit only. */
  onFull?: () => void;
}
