export interface Fault {
  file: string;
  line: number;
  cause: string;
}

const MOST_SHOWN = 20;

/** Everything that is wrong with a package, each fault with its place. */
export class PackageError extends Error {
  override readonly name = 'PackageError';

  constructor(readonly faults: Fault[]) {
    const lines = faults.slice(0, MOST_SHOWN).map(({ file, line, cause }) => `${file}:${line}: ${cause}`);
    if (faults.length > MOST_SHOWN) lines.push(`…and ${faults.length - MOST_SHOWN} more`);
    super(lines.join('\n'));
  }
}
