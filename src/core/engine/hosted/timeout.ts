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
