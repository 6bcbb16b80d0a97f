import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, link, mkdir, mkdtemp, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** The runtimes' code, which is most of a build and which no test alters, is linked and not copied. */
const LINKED_BYTES = 1e6;

async function filesIn(folder: string): Promise<string[]> {
  const names = existsSync(folder) ? await readdir(folder, { recursive: true }) : [];
  const stats = await Promise.all(names.map((name) => stat(join(folder, name))));
  return names.filter((_, at) => stats[at]!.isFile()).sort();
}

async function copy(names: string[], from: string, to: string): Promise<void> {
  for (const name of names) {
    await mkdir(dirname(join(to, name)), { recursive: true });
    await ((await stat(join(from, name))).size > LINKED_BYTES ? link : cp)(join(from, name), join(to, name));
  }
}

/** Most tests start from the same few packages, so within one run each is built once, and then copied. */
export async function buildOnce(knowledge: string, out: string, build: () => Promise<unknown>): Promise<void> {
  const builds = process.env.SCOUT_TEST_BUILDS;
  const before = await filesIn(out);
  if (!builds || before.some((name) => !name.startsWith('models'))) return void (await build());
  const hash = createHash('sha256').update(before.join());
  for (const name of await filesIn(knowledge)) hash.update(name).update(await readFile(join(knowledge, name)));
  const kept = join(builds, hash.digest('hex'));
  if (existsSync(kept)) return copy(await filesIn(kept), kept, out);

  await build();
  const draft = await mkdtemp(`${kept}-`);
  const built = (await filesIn(out)).filter((name) => !before.includes(name));
  await copy(built, out, draft);
  // The other worker may have been first.
  await rename(draft, kept).catch(() => rm(draft, { recursive: true }));
}
