import { unzipSync } from 'fflate';
import { refuse } from '../../../core/knowledge/package-error.ts';
import type { SourceFile } from '../document/reading.ts';

const MAX_UNPACKED_MB = 50;
/** The magic number of a Compound File, Office's container for .doc, .xls and password-protected files. */
const COMPOUND_FILE = 'd0cf11e0';

/** Refuses an Office file that is not the archive it should be, or whose text would unpack to too much. */
export function checkArchive({ path, bytes, format }: SourceFile): void {
  const name = format.toUpperCase();
  if (Buffer.from(bytes.subarray(0, 4)).toString('hex') === COMPOUND_FILE) {
    refuse(path, `has a password or is in an older Office format; save it as ${name} without a password`);
  }
  let unpacked = 0;
  try {
    unzipSync(bytes, {
      filter: (entry) => {
        if (!entry.name.includes('/media/')) unpacked += entry.originalSize;
        return false;
      },
    });
  } catch {
    refuse(path, `is corrupt, or is not in ${name} format`);
  }
  if (unpacked > MAX_UNPACKED_MB * 2 ** 20) refuse(path, `unpacks to more than ${MAX_UNPACKED_MB} MB; split it`);
}
