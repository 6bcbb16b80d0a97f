import type { LeaveOut } from './omissions.ts';
import type { Reading, SourceFile } from './reading.ts';
import { digest } from './text.ts';

interface Entry {
  digest: string;
  reading: Reading;
  omissions: Parameters<LeaveOut>[];
}

/** Caches each parsed file in memory, so that a rebuild parses only the files that changed. */
export class ReadingCache {
  private readonly entries = new Map<string, Entry>();

  async read(
    file: SourceFile,
    leaveOut: LeaveOut,
    parse: (file: SourceFile, leaveOut: LeaveOut) => Promise<Reading>,
  ): Promise<Reading> {
    const { bytes, ...rest } = file;
    const current = digest(bytes, 16) + digest(JSON.stringify(rest), 16);
    let entry = this.entries.get(file.path);
    if (entry?.digest !== current) {
      const omissions: Entry['omissions'] = [];
      entry = { digest: current, omissions, reading: await parse(file, (...each) => void omissions.push(each)) };
      this.entries.set(file.path, entry);
    }
    for (const each of entry.omissions) leaveOut(...each);
    // Later steps change a reading in place.
    return structuredClone(entry.reading);
  }
}
