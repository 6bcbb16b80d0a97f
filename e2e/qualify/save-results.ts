import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Writes a report read-only and never over another, with the start of its SHA-256 in its name, so that edits show. */
export async function keepReport(folder: string, name: string, json: string): Promise<string> {
  const digest = createHash('sha256').update(json).digest('hex').slice(0, 12);
  const path = join(folder, name.replace(/\.json$/, `-${digest}.json`));
  await mkdir(folder, { recursive: true });
  await writeFile(path, json, { flag: 'wx', mode: 0o444 });
  return path;
}
