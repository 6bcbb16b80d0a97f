import { copyFile, mkdir, mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import type { Sql, Value } from '../gateway/ledger/sql.ts';

/** A lock that has not been renewed for this long was left by a process that died. */
const STALE_MS = 3000;

export interface Store extends Sql {
  close(): Promise<void>;
}

/**
 * SQLite as WebAssembly, so that nothing is compiled on installation. This build has no shared memory, so its
 * write-ahead log, which makes a crash safe, needs exclusive locking by one process.
 */
function open(file: string, release?: () => Promise<void>): Store {
  const database = new sqlite.Database(file);
  try {
    database.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
  } catch (cause) {
    database.close();
    throw new Error(`${file} cannot be opened as a ledger: ${(cause as Error).message}.`, { cause });
  }
  return {
    all: <Row>(query: string, ...values: Value[]) => database.all(query, values) as Row[],
    run: (query, ...values) => database.run(query, values).changes,
    transaction(work) {
      database.exec('BEGIN');
      try {
        const result = work();
        database.exec('COMMIT');
        return result;
      } finally {
        if (database.inTransaction) database.exec('ROLLBACK');
      }
    },
    async close() {
      database.close();
      await release?.();
    },
  };
}

export function memoryStore(): Store {
  return open(':memory:');
}

export async function openStore(file: string): Promise<Store> {
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  const retries = { retries: 20, factor: 1, minTimeout: STALE_MS / 12 };
  // Imported lazily: it installs a SIGTERM handler, so a command busy in synchronous work would ignore the signal.
  const { default: lockfile } = await import('proper-lockfile');
  const release = await lockfile
    .lock(file, { lockfilePath: `${file}.owner`, realpath: false, stale: STALE_MS, retries })
    .catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'ELOCKED'
        ? new Error(`Another gateway is using ${file}. Name another with --ledger.`)
        : error;
    });
  // SQLite's own lock is a folder, which outlives a process that was killed.
  await rm(`${file}.lock`, { recursive: true, force: true });
  return open(file, release);
}

/** Reads a copy, since a running gateway holds an exclusive lock on its ledger. */
export async function readStore<Result>(file: string, read: (sql: Sql) => Result): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'scout-ledger-'));
  const copy = join(folder, 'ledger');
  try {
    const { mtimeMs } = await stat(file);
    await copyFile(file, copy);
    await copyFile(`${file}-wal`, `${copy}-wal`).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
    });
    // If a checkpoint changed the database during the copy, the copied log does not match it. Start again.
    if ((await stat(file)).mtimeMs !== mtimeMs) return await readStore(file, read);
    const store = open(copy);
    try {
      return read(store);
    } finally {
      await store.close();
    }
  } finally {
    await rm(folder, { recursive: true });
  }
}
