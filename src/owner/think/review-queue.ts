import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import type { Scout } from '../../core/engine/scout.ts';
import { DataFile } from '../../core/knowledge/data-file.ts';
import { formatSchema, listOf, texts } from '../../core/knowledge/schema.ts';
import { writeAtomically } from '../files/files.ts';
import { readText } from '../import/contents.ts';
import { digest, slug } from '../import/document/text.ts';
import {
  entrySchema,
  hasLapsed,
  MAX_ENTRIES,
  readReviewed,
  REVIEWED_FILE,
  STORE_FORMAT,
  type Entry,
} from '../package/reviewed-wording.ts';
import { rejectionReasons } from './propose.ts';

/** In a dot folder, which never enters the bundle. */
export const QUARANTINE_FILE = '.scout/quarantine.yaml';

const quarantineSchema = z.strictObject({
  format: formatSchema(STORE_FORMAT),
  quarantine: listOf(entrySchema),
  rejected: texts.default([]),
});

async function readIfThere(folder: string, path: string): Promise<DataFile | undefined> {
  return existsSync(join(folder, path)) ? new DataFile(await readText(folder, path)) : undefined;
}

/** Holds proposed wording in quarantine until the owner reviews it. Only `approve` moves wording into the package. */
export class ReviewQueue {
  private constructor(
    private readonly folder: string,
    private readonly scout: Scout,
    public waiting: Entry[],
    private approved: Entry[],
    /** Digests of the wordings that the owner has rejected. */
    private rejected: string[],
  ) {}

  static async open(folder: string, scout: Scout): Promise<ReviewQueue> {
    const stored = (await readIfThere(folder, QUARANTINE_FILE))?.read(quarantineSchema);
    const reviewed = await readIfThere(folder, REVIEWED_FILE);
    return new ReviewQueue(
      folder,
      scout,
      stored?.quarantine ?? [],
      reviewed ? readReviewed(reviewed) : [],
      stored?.rejected ?? [],
    );
  }

  hasLapsed(entry: Entry): boolean {
    return hasLapsed(entry, (id) => this.scout.knowledge.source(id));
  }

  /** Whether a statement has wording that is waiting, or approved, and has not lapsed. */
  has(id: string, where: 'waiting' | 'approved'): boolean {
    return this[where].some((entry) => entry.id === id && !this.hasLapsed(entry));
  }

  /** Whether the owner has already rejected or approved this wording. */
  wasReviewed(text: string): boolean {
    return (
      this.rejected.includes(digest(slug(text))) ||
      this.approved.some((entry) => entry.text === text && !this.hasLapsed(entry))
    );
  }

  get isFull(): boolean {
    return this.waiting.filter((entry) => !this.hasLapsed(entry)).length >= MAX_ENTRIES;
  }

  async hold(entry: Entry): Promise<void> {
    this.waiting = [...this.waiting.filter((other) => other.id !== entry.id && !this.hasLapsed(other)), entry];
    await this.saveQuarantine();
  }

  /** Approves all the entries or none. Each is verified again, since the file or the package may have changed. */
  async approve(ids: string[]): Promise<void> {
    const entries = [...new Set(ids)].map((id) => this.find(id, this.waiting, 'in quarantine'));
    for (const entry of entries) {
      if (this.hasLapsed(entry))
        throw new Error(`${entry.id} has lapsed: its sources have changed since it was proposed.`);
      const sources = entry.sources.flatMap((id) => this.scout.knowledge.source(id) ?? []);
      const reasons = rejectionReasons(entry, sources, this.scout);
      if (reasons.length > 0) throw new Error(`${entry.id} does not pass the verifier: ${reasons.join(' ')}`);
    }
    const kept = this.approved.filter((entry) => !ids.includes(entry.id) && !this.hasLapsed(entry));
    if (kept.length + entries.length > MAX_ENTRIES)
      throw new Error(`${REVIEWED_FILE} holds at most ${MAX_ENTRIES} entries. Reject some first.`);
    this.approved = [...kept, ...entries.map((entry) => ({ ...entry, approved: new Date().toISOString() }))];
    this.waiting = this.waiting.filter((entry) => !entries.includes(entry));
    await this.saveApproved();
    await this.saveQuarantine();
  }

  /** Takes wording out of the quarantine or, if it is not there, out of the package. */
  async reject(ids: string[]): Promise<void> {
    const entries = ids.map((id) => this.find(id, [...this.waiting, ...this.approved], 'in quarantine or approved'));
    const withdraws = entries.some((entry) => this.approved.includes(entry));
    this.waiting = this.waiting.filter((entry) => !entries.includes(entry));
    this.approved = this.approved.filter((entry) => !entries.includes(entry));
    this.rejected = [...this.rejected, ...entries.map(({ text }) => digest(slug(text)))].slice(-MAX_ENTRIES);
    if (withdraws) await this.saveApproved();
    await this.saveQuarantine();
  }

  private find(id: string, entries: Entry[], where: string): Entry {
    const entry = entries.find((each) => each.id === id);
    if (!entry) throw new Error(`No wording ${where} has the id "${id}".`);
    return entry;
  }

  private saveApproved(): Promise<void> {
    return this.save(REVIEWED_FILE, { reviewed: this.approved });
  }

  private saveQuarantine(): Promise<void> {
    return this.save(QUARANTINE_FILE, { quarantine: this.waiting, rejected: this.rejected });
  }

  private save(path: string, data: object): Promise<void> {
    return writeAtomically(join(this.folder, path), stringify({ format: STORE_FORMAT, ...data }, { lineWidth: 0 }));
  }
}
