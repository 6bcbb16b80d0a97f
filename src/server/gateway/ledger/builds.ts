import type { Sql } from './sql.ts';

/** Bundles are stored in parts: a Durable Object's row holds 2 MB, and a character can take several bytes. */
const PART = /[^]{1,400000}/gu;

/** One compiled package. */
export interface Build {
  hash: string;
  language: string;
  json: string;
}

/** Makes a build its language's current one, keeps the one before, and returns the number of rows written. */
export function keepBuild(sql: Sql, { hash, language, json }: Build): number {
  const [last] = sql.all<{ hash: string; turn: number }>(
    'SELECT hash, turn FROM builds WHERE language = ? ORDER BY turn DESC',
    language,
  );
  if (last?.hash === hash) return 0;
  const turn = (last?.turn ?? 0) + 1;
  return [
    sql.run('INSERT OR REPLACE INTO builds VALUES (?, ?, ?)', hash, language, turn),
    sql.run('DELETE FROM builds WHERE language = ? AND turn < ?', language, turn - 1),
    sql.run('DELETE FROM bundles WHERE hash NOT IN (SELECT hash FROM builds)'),
    ...(json.match(PART) ?? []).map((part, at) =>
      sql.run('INSERT OR IGNORE INTO bundles VALUES (?, ?, ?)', hash, at, part),
    ),
  ].reduce((sum, rows) => sum + rows);
}

export function readBuild(sql: Sql, hash: string): string | undefined {
  const parts = sql.all<Build>('SELECT json FROM bundles WHERE hash = ? ORDER BY part', hash);
  return parts.map(({ json }) => json).join('') || undefined;
}
