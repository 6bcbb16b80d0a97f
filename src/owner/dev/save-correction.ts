/** Saves a correction made on the page of `scout dev`, with a regression case for `scout eval`. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isMap, isSeq, parseDocument } from 'yaml';
import { z } from 'zod';
import { MAX_QUESTION } from '../../core/engine/guard/guard.ts';
import type { Bundle } from '../../core/knowledge/bundle.ts';
import { DataFile } from '../../core/knowledge/data-file.ts';
import { factId } from '../../core/knowledge/sources.ts';
import { fold } from '../../core/language/text/text.ts';
import { writeAtomically } from '../files/files.ts';
import { withLock } from '../files/lock.ts';
import { readText } from '../import/contents.ts';
import { CORRECTIONS_FILE, CORRECTIONS_FORMAT } from '../import/publication/corrections.ts';
import type { Correction } from './page/protocol.ts';

const CASES_FILE = 'cases.yaml';
const message = z
  .string()
  .trim()
  .min(1)
  .max(2 * MAX_QUESTION);
const correctionSchema = z.object({
  questions: z.array(message).min(1).max(20),
  asked: message,
  about: z.string().optional(),
  source: z.string().optional(),
}) satisfies z.ZodType<Correction>;

/**
 * Returns the YAML file's text with `entry` appended to the list at `key`, and the entries that it supersedes removed.
 * The owner's comments are preserved.
 */
async function withEntry(
  folder: string,
  path: string,
  key: string,
  entry: object,
  supersedes: (old: Record<string, unknown>) => boolean,
): Promise<string> {
  const file = existsSync(join(folder, path))
    ? await readText(folder, path)
    : { path, text: `format: ${CORRECTIONS_FORMAT}\n` };
  new DataFile(file).read(
    z.looseObject({ [key]: z.union([z.array(z.unknown()), z.literal('')], 'must be a list').optional() }),
  );
  const document = parseDocument(file.text, { schema: 'failsafe' });
  const list = document.get(key);
  const items = isSeq(list)
    ? list.items.filter((item) => !(isMap(item) && supersedes(item.toJSON() as Record<string, unknown>)))
    : [];
  items.push(document.createNode(entry));
  if (isSeq(list)) Object.assign(list, { items, flow: false });
  else document.set(key, document.createNode(items));
  return document.toString({ lineWidth: 0 });
}

/** Resolves to a message that tells the owner what was saved. */
export async function saveCorrection(folder: string, { passages, entities }: Bundle, body: unknown): Promise<string> {
  const { data } = correctionSchema.safeParse(body);
  if (!data) throw new Error('That is not a correction.');
  const { questions, asked, about, source } = data;
  const isPassage = passages.some(({ id }) => id === source);
  const isFact = entities.some((entity) =>
    [...Object.keys(entity.facts ?? {}), 'boundary'].some((key) => factId(entity, key) === source),
  );
  if (source !== undefined && !isPassage && !isFact) throw new Error(`The package has no source "${source}".`);

  const expect = source ? { sources: source } : { stance: 'unknown' };
  const turns = questions.map((question, at) => ({ question, ...(at === questions.length - 1 && { expect }) }));
  const keyOf = (each: Record<string, unknown>): string =>
    JSON.stringify([
      each.about,
      each.question ?? (each.conversation as typeof turns | undefined)?.map(({ question }) => question),
    ]);
  const test = { ...(about && { about }), ...(turns.length > 1 ? { conversation: turns } : turns[0]) };
  const question = turns.length > 1 ? asked : (questions[0] ?? asked);
  const correction = { question, ...(source ? { source } : { decline: 'true' }) };
  const isSame = (old: Record<string, unknown>): boolean => fold(String(old.question)) === fold(question);
  // Another save, by this server or a second one, must not come between the reading and the writing.
  await withLock(join(folder, `.${CORRECTIONS_FILE}`), async () => {
    // Both are read before either is written, so that a broken file changes nothing.
    const cases = await withEntry(folder, CASES_FILE, 'cases', test, (old) => keyOf(old) === keyOf(test));
    const corrections = await withEntry(folder, CORRECTIONS_FILE, 'corrections', correction, isSame);
    await writeAtomically(join(folder, CASES_FILE), cases);
    await writeAtomically(join(folder, CORRECTIONS_FILE), corrections);
  });
  return `Saved in ${CORRECTIONS_FILE}, with a case in ${CASES_FILE}. Ask again to see it.`;
}
