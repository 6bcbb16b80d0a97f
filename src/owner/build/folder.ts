import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { PAGE_MARK } from '../../core/site/app-build.ts';
import { ASSETS_FOLDER, isManifest, MANIFEST_FILE, type SiteManifest } from '../../core/site/site-manifest.ts';
import { writeAtomically } from '../files/files.ts';

const LIST_FILE = '.scout-files.json';
const LOCK_FOLDER = '.scout-lock';
/** A killed build's lock lapses after 5 s, and a build waits a minute for another's. */
const LOCK = { stale: 5000, retries: { retries: 240, factor: 1, minTimeout: 250 } };
const LIST_FORMAT = 1;
const listSchema = z.object({ format: z.literal(LIST_FORMAT), files: z.array(z.string()) });
/** Patterns for the names of a build's content-hashed assets, and of its app's files. */
const ASSET = /^[\w.-]+-([\w-]{8}|[\da-f]{16})\.(js|json|bin|wasm)$/;
const APP_FILE = /^scout([.-])/;

async function readJson(site: string, file: string): Promise<unknown> {
  return readFile(join(site, file), 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
}

/** The manifest of the site in a folder, if one has been built there. */
export async function readManifest(site: string): Promise<SiteManifest | undefined> {
  const manifest = await readJson(site, MANIFEST_FILE);
  return isManifest(manifest) ? manifest : undefined;
}

/** Changes with each build that finishes. */
export async function manifestTime(site: string): Promise<number | undefined> {
  return (await stat(join(site, MANIFEST_FILE)).catch(() => undefined))?.mtimeMs;
}

/** Whether a build may write index.html: the folder has none, or has one that Scout wrote. */
export async function canWriteApp(site: string): Promise<boolean> {
  const page = await readFile(join(site, 'index.html'), 'utf8').catch(() => undefined);
  return page === undefined || PAGE_MARK.test(page);
}

/** Infers from file names what an earlier build wrote, for a folder that has no list of files. */
async function inferWrittenFiles(site: string): Promise<string[]> {
  if (!(await readManifest(site))) return [];
  const assets = await readdir(join(site, ASSETS_FOLDER)).catch(() => []);
  const app = (await canWriteApp(site)) ? (await readdir(site)).filter((name) => APP_FILE.test(name)) : [];
  return [
    'scout.js',
    MANIFEST_FILE,
    ...app,
    ...assets.filter((name) => ASSET.test(name)).map((name) => `${ASSETS_FOLDER}/${name}`),
  ];
}

/**
 * An output folder that may also hold the owner's files. It records the files that builds write, so that only those are
 * overwritten or deleted.
 */
export class SiteFolder {
  private constructor(
    readonly path: string,
    private readonly written: Set<string>,
  ) {}

  /** Gives `work` the folder while no other build has it, and clears away what a killed one left. */
  static async use<Result>(path: string, work: (site: SiteFolder) => Promise<Result>): Promise<Result> {
    await mkdir(path, { recursive: true });
    const { default: lockfile } = await import('proper-lockfile');
    const release = await lockfile
      .lock(path, { lockfilePath: join(path, LOCK_FOLDER), ...LOCK })
      .catch((error: NodeJS.ErrnoException) => {
        throw error.code === 'ELOCKED' ? new Error(`Another build is still writing to ${path}.`) : error;
      });
    try {
      for (const name of await readdir(join(path, ASSETS_FOLDER)).catch(() => []))
        if (ASSET.test(/^\.(.+)\.\d+$/.exec(name)?.[1] ?? '')) await rm(join(path, ASSETS_FOLDER, name));
      const listed = listSchema.safeParse(await readJson(path, LIST_FILE)).data?.files;
      return await work(new SiteFolder(path, new Set(listed ?? (await inferWrittenFiles(path)))));
    } finally {
      await release();
    }
  }

  /**
   * Records files that are about to be written, and throws if one would overwrite a file of the owner's. Assets are
   * exempt: their names are content hashes, so the same name means the same content.
   */
  async claim(files: string[]): Promise<void> {
    const taken = files.filter(
      (file) => !file.startsWith(`${ASSETS_FOLDER}/`) && !this.written.has(file) && existsSync(join(this.path, file)),
    );
    if (taken.length > 0)
      throw new Error(
        `${this.path} holds ${taken.join(', ')}, which no build of Scout wrote. Move what is yours, or choose another --out.`,
      );
    for (const file of files) this.written.add(file);
    await this.saveList();
  }

  write(file: string, contents: string | Uint8Array): Promise<void> {
    return writeAtomically(join(this.path, file), contents);
  }

  writeManifest(manifest: SiteManifest): Promise<void> {
    return this.write(MANIFEST_FILE, `${JSON.stringify(manifest, null, 2)}\n`);
  }

  /** Removes those of the files that builds have written for which `isStale` is true. */
  async remove(isStale: (file: string) => boolean): Promise<void> {
    // The list is a file in a public folder, so it is trusted only for names that are there.
    const assets = (await readdir(join(this.path, ASSETS_FOLDER))).map((name) => `${ASSETS_FOLDER}/${name}`);
    for (const file of [...(await readdir(this.path)), ...assets])
      if (isStale(file) && this.written.delete(file)) await rm(join(this.path, file));
    await this.saveList();
  }

  private saveList(): Promise<void> {
    return this.write(LIST_FILE, JSON.stringify({ format: LIST_FORMAT, files: [...this.written].sort() }));
  }
}
