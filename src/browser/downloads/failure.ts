/** Why a model is not running. Each has a sentence for the visitor, which names the way out. */
export type FailureCause =
  // The download can be resumed after these.
  | 'offline'
  | 'server'
  | 'stalled'
  | 'missing'
  | 'damaged'
  | 'full'
  // A file of Scout's own, such as the runtime's script, did not arrive.
  | 'code'
  | 'start'
  | 'slow'
  | 'crashed'
  // It failed while it answered.
  | 'error'
  | 'gateway';

export class LoadError extends Error {
  constructor(
    readonly reason: FailureCause,
    message: string,
  ) {
    super(message);
  }
}

export function causeOf(error: unknown): FailureCause {
  if (error instanceof LoadError) return error.reason;
  return (error as Error | undefined)?.name === 'QuotaExceededError' ? 'full' : 'start';
}

/** For the fetch of a file of Scout's own, such as a runtime's script. */
export function ownFile<T>(fetching: Promise<T>): Promise<T> {
  return fetching.catch((error: unknown) => {
    throw new LoadError('code', String(error));
  });
}

/** A runtime that could not fetch its WebAssembly fails as if the device could not run it. This tells the two apart. */
export async function rethrowStartError(error: unknown, wasmUrl: string): Promise<never> {
  const response = await fetch(wasmUrl).catch(() => undefined);
  await response?.body?.cancel();
  throw response?.ok ? error : new LoadError('code', `Cannot fetch ${wasmUrl}.`);
}
