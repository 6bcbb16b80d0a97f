/** Runs `work` with a signal that fires with the given one, or after `ms`. */
export async function withTimeout<Result>(
  signal: AbortSignal,
  ms: number | undefined,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  // Node 20 can collect the signal of `AbortSignal.timeout` before it has fired.
  const late = new AbortController();
  const timer = ms === undefined ? undefined : setTimeout(() => late.abort(), ms);
  try {
    return await work(AbortSignal.any([signal, late.signal]));
  } finally {
    clearTimeout(timer);
  }
}

/** Resolves when the signal fires, so that work which is slow to stop cannot hold up the answer. */
export function aborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => signal.addEventListener('abort', () => resolve(undefined), { once: true }));
}
