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
