export type Value = string | number | null;

/** What the ledger needs of SQLite, which Node and a Durable Object each give in their own way. */
export interface Sql {
  all<Row>(query: string, ...values: Value[]): Row[];
  /** Returns the number of rows written. */
  run(query: string, ...values: Value[]): number;
  transaction<Result>(work: () => Result): Result;
}

export const LEDGER_FORMAT = 1;

/** Without row ids a table needs no second index, whose entries Cloudflare would bill as rows. */
const TABLES = [
  'visits (at INTEGER, id TEXT, visitor TEXT, PRIMARY KEY (at, id))',
  'holds (id TEXT PRIMARY KEY, at INTEGER, account TEXT, model TEXT, purpose TEXT, micros INTEGER, neurons INTEGER)',
  'pauses (account TEXT PRIMARY KEY, until INTEGER, reason TEXT)',
  'builds (hash TEXT PRIMARY KEY, language TEXT, turn INTEGER)',
  'bundles (hash TEXT, part INTEGER, json TEXT, PRIMARY KEY (hash, part))',
  `usage (day TEXT, account TEXT, model TEXT, purpose TEXT, calls INTEGER, failed INTEGER, estimated INTEGER,
     input INTEGER, output INTEGER, micros INTEGER, neurons INTEGER, shown INTEGER,
     PRIMARY KEY (day, account, model, purpose))`,
];

export function readMeta(sql: Sql, key: string): string | undefined {
  return sql.all<{ value: string }>('SELECT value FROM meta WHERE key = ?', key)[0]?.value;
}

/** Makes the tables of a new ledger, and returns the number of rows written. */
export function prepareTables(sql: Sql): number {
  sql.run('CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID');
  const format = readMeta(sql, 'format');
  if (format === String(LEDGER_FORMAT)) return 0;
  if (format) throw new Error(`The ledger has format ${format}, and this version of Scout reads ${LEDGER_FORMAT}.`);
  for (const table of TABLES) sql.run(`CREATE TABLE ${table} WITHOUT ROWID`);
  sql.run('CREATE INDEX visits_by_visitor ON visits (visitor, at)');
  const secret = crypto.randomUUID() + crypto.randomUUID();
  return sql.run("INSERT INTO meta VALUES ('format', ?), ('secret', ?)", String(LEDGER_FORMAT), secret);
}
