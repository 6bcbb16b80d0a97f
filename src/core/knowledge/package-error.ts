export interface Fault {
  file: string;
  line: number;
  cause: string;
}

/** A file that can say on which line one of its values stands. */
export interface Locator {
  fault(path: readonly PropertyKey[], cause: string): Fault;
}

const MAX_FAULTS_SHOWN = 20;

/** Every fault found in a package, each with its file and line. */
export class PackageError extends Error {
  override readonly name = 'PackageError';

  constructor(readonly faults: Fault[]) {
    const lines = faults.slice(0, MAX_FAULTS_SHOWN).map(({ file, line, cause }) => `${file}:${line}: ${cause}`);
    if (faults.length > MAX_FAULTS_SHOWN) lines.push(`…and ${faults.length - MAX_FAULTS_SHOWN} more`);
    super(lines.join('\n'));
  }
}

export function refuse(file: string, cause: string, line = 1): never {
  throw new PackageError([{ file, line, cause }]);
}

/** Reads every item before it throws, so that the owner sees all the faults at once. */
export async function readEach<Item, Result>(
  items: Item[],
  read: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const errors: PackageError[] = [];
  for (const item of items) {
    try {
      results.push(await read(item));
    } catch (error) {
      if (!(error instanceof PackageError)) throw error;
      errors.push(error);
    }
  }
  if (errors.length > 0) throw new PackageError(errors.flatMap((error) => error.faults));
  return results;
}
