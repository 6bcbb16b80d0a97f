const PIPED_STEP_PERCENT = 25;
const QUIET_BELOW_BYTES = 5_000_000;

/** Reports on stderr, so that a command's own output stays clean: in place on a terminal, else in a few lines. */
export function progress(label: string, total: number): (done: number) => void {
  const step = process.stderr.isTTY ? 1 : PIPED_STEP_PERCENT;
  let shown = -1;
  return (done) => {
    const percent = Math.floor((100 * done) / total / step) * step;
    if (total < QUIET_BELOW_BYTES || percent === shown) return;
    shown = percent;
    const line = `${label}: ${percent}% of ${Math.round(total / 1e6)} MB`;
    process.stderr.write(process.stderr.isTTY ? `\r${line}${percent >= 100 ? '\n' : ''}` : `${line}\n`);
  };
}

/** The pace is measured for this long before anything is said. */
const QUIET_MS = 2000;
const EVERY_MS = { terminal: 1000, piped: 15_000 };
const LONGEST_IN_SECONDS = 90;

/** Like `progress`, for a count of things, with the time left. A job that is soon done prints nothing. */
export function countdown(
  label: string,
  total: number,
  now = (): number => performance.now(),
  isTerminal = process.stderr.isTTY,
): (done: number) => void {
  // The pace is taken from the first report on, since the time before that went into starting.
  let first: { at: number; done: number } | undefined;
  let shownAt: number | undefined;
  return (done) => {
    const at = now();
    first ??= { at, done };
    const isDone = done >= total;
    const isDue =
      shownAt === undefined
        ? !isDone && at - first.at >= QUIET_MS
        : isDone || at - shownAt >= EVERY_MS[isTerminal ? 'terminal' : 'piped'];
    if (!isDue) return;
    shownAt = at;
    const seconds = Math.ceil(((total - done) * (at - first.at)) / (done - first.done) / 1000);
    const left = seconds > LONGEST_IN_SECONDS ? `${Math.round(seconds / 60)} min` : `${seconds} s`;
    const line = `${label}: ${done} of ${total}${isDone ? '' : `, about ${left} left`}`;
    process.stderr.write(isTerminal ? `\r${line}\x1b[K${isDone ? '\n' : ''}` : `${line}\n`);
  };
}
