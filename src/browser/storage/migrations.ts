import type { Fields } from './shapes.ts';

export type Migration = (record: Fields) => Fields;

/** `MIGRATIONS[0]` converts a stored conversation from format 1 to 2, and so on. An optional field needs none. */
const MIGRATIONS: Migration[] = [];

export const FORMAT = MIGRATIONS.length + 1;

/** Brings an older record up to date. One of a newer or unknown format is returned as it is. */
export function migrate(record: Fields, migrations = MIGRATIONS): Fields {
  const { format } = record;
  const step = typeof format === 'number' ? migrations[format - 1] : undefined;
  return step ? migrate({ ...step(record), format: Number(format) + 1 }, migrations) : record;
}
