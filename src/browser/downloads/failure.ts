/** Why a model is not running. Each cause has a message that tells the visitor what to do. */
export type FailureCause =
  // A download can be resumed after these first three.
  | 'offline'
  | 'server'
  | 'stalled'
  | 'missing'
  | 'damaged'
  | 'full'
  // A file of Scout's own, such as the runtime's script, did not arrive.
  | 'code'
  | 'start'
  // The GPU ran out of memory, so a smaller model may run.
  | 'memory'
  // It computes nonsense at 16 bits, so its 32-bit build is offered next.
  | 'precision'
  | 'slow'
  | 'crashed'
  // The model failed while answering.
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

/** Wraps the import of one of Scout's own chunks, so that a failure has the cause `code` and not `start`. */
export function loadOwnCode<T>(fetching: Promise<T>): Promise<T> {
  return fetching.catch((error: unknown) => {
    throw new LoadError('code', String(error));
  });
}

/**
 * Rethrows a runtime's start-up error, with the cause `code` if one of its files cannot be fetched. The runtime's own
 * error does not tell a failed fetch from an unsupported device.
 */
export async function rethrowStartError(error: unknown, ...urls: string[]): Promise<never> {
  for (const url of urls) {
    const response = await fetch(url).catch(() => undefined);
    await response?.body?.cancel();
    if (!response?.ok) throw new LoadError('code', `Cannot fetch ${url}.`);
  }
  throw error;
}
