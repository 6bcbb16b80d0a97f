import type { DurableObjectState } from 'cloudflare:workers';

export type Value = string | number | null;

/** The SQLite operations that the ledger needs. Node and the Durable Object each have an implementation. */
export interface Sql {
  all<Row>(query: string, ...values: Value[]): Row[];
  /** Returns the number of rows written. */
  run(query: string, ...values: Value[]): number;
  transaction<Result>(work: () => Result): Result;
}

/** Without row ids a table needs no second index, whose entries Cloudflare would bill as rows. */
const table = (definition: string): string => `CREATE TABLE ${definition} WITHOUT ROWID`;

const USAGE_COLUMNS = `day TEXT, account TEXT, model TEXT, purpose TEXT, calls INTEGER, failed INTEGER, estimated INTEGER,
  input INTEGER, output INTEGER, micros INTEGER, neurons INTEGER, shown INTEGER`;

/** Schema migrations: entry `n` upgrades format `n` to `n + 1`. A new ledger runs them all. */
export const UPGRADES = [
  [
    table('visits (at INTEGER, id TEXT, visitor TEXT, PRIMARY KEY (at, id))'),
    'CREATE INDEX visits_by_visitor ON visits (visitor, at)',
    table(
      'holds (id TEXT PRIMARY KEY, at INTEGER, account TEXT, model TEXT, purpose TEXT, micros INTEGER, neurons INTEGER)',
    ),
    table('pauses (account TEXT PRIMARY KEY, until INTEGER, reason TEXT)'),
    table('builds (hash TEXT PRIMARY KEY, language TEXT, turn INTEGER)'),
    table('bundles (hash TEXT, part INTEGER, json TEXT, PRIMARY KEY (hash, part))'),
    table(`usage (${USAGE_COLUMNS}, PRIMARY KEY (day, account, model, purpose))`),
  ],
  [
    "ALTER TABLE holds ADD COLUMN fund TEXT DEFAULT 'answers'",
    table(`funded (${USAGE_COLUMNS}, fund TEXT, PRIMARY KEY (day, account, model, purpose, fund))`),
    "INSERT INTO funded SELECT *, 'answers' FROM usage",
    'DROP TABLE usage',
    'ALTER TABLE funded RENAME TO usage',
    table('runs (day TEXT, fund TEXT, runs INTEGER, credits INTEGER, PRIMARY KEY (day, fund))'),
    table('tries (at INTEGER, id TEXT, visitor TEXT, kind TEXT, PRIMARY KEY (at, id))'),
    table('lessons (task TEXT, number INTEGER, digest TEXT, split TEXT, json TEXT, PRIMARY KEY (task, number))'),
    'CREATE UNIQUE INDEX lessons_by_digest ON lessons (task, digest)',
    table('versions (task TEXT, number INTEGER, json TEXT, PRIMARY KEY (task, number))'),
  ],
  ['CREATE TABLE inbox (number INTEGER PRIMARY KEY, until INTEGER, kind TEXT, json TEXT)'],
];

export const LEDGER_FORMAT = UPGRADES.length;

export function readMeta(sql: Sql, key: string): string | undefined {
  return sql.all<{ value: string }>('SELECT value FROM meta WHERE key = ?', key)[0]?.value;
}

/** Makes the tables of a new ledger, or upgrades an older one's, and returns the number of rows written. */
export function prepareTables(sql: Sql): number {
  sql.run('CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID');
  const format = readMeta(sql, 'format') ?? '0';
  if (format === String(LEDGER_FORMAT)) return 0;
  if (!UPGRADES[Number(format)])
    throw new Error(`The ledger has format ${format}, and this version of Scout reads ${LEDGER_FORMAT}.`);
  for (const statement of UPGRADES.slice(Number(format)).flat()) sql.run(statement);
  const secret = readMeta(sql, 'secret') ?? crypto.randomUUID() + crypto.randomUUID();
  return sql.run("INSERT OR REPLACE INTO meta VALUES ('format', ?), ('secret', ?)", String(LEDGER_FORMAT), secret);
}

export function durableSql(storage: DurableObjectState['storage']): Sql {
  return {
    all: <Row>(query: string, ...values: Value[]) => storage.sql.exec(query, ...values).toArray() as Row[],
    run: (query, ...values) => storage.sql.exec(query, ...values).rowsWritten,
    transaction: (work) => storage.transactionSync(work),
  };
}
