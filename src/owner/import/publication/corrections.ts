/**
 * The owner's corrections: for a question, the passage that answers it, or that it must be declined. Imports never
 * change them.
 */
import { z } from 'zod';
import type { DataFile } from '../../../core/knowledge/data-file.ts';
import type { Content } from '../../../core/knowledge/references.ts';
import { flag, formatSchema, listOf, text } from '../../../core/knowledge/schema.ts';
import { unique } from '../../../core/language/text/text.ts';
import type { StaleOverride } from './overrides.ts';

export const CORRECTIONS_FILE = 'corrections.yaml';
export const CORRECTIONS_FORMAT = 1;

const fileSchema = z.strictObject({
  format: formatSchema(CORRECTIONS_FORMAT).optional(),
  corrections: listOf(
    z
      .strictObject({ question: text, source: text.optional(), decline: flag.optional() })
      .refine(
        ({ source, decline }) => !source === !!decline,
        'needs, in each entry, either a source or "decline: true"',
      ),
  ),
});

/** Adds each question to its passage's phrasings. Returns the questions to decline, and those whose passage has gone. */
export function applyCorrections(
  files: DataFile[],
  contents: Content[],
): { declined: string[]; stale: StaleOverride[] } {
  const passages = new Map(contents.flatMap((content) => content.passages.map((passage) => [passage.id, passage])));
  const [declined, stale]: [string[], StaleOverride[]] = [[], []];
  for (const file of files) {
    file.read(fileSchema).corrections.forEach(({ question, source }, at) => {
      const passage = passages.get(source ?? '');
      if (!source) declined.push(question);
      else if (passage) passage.phrasings = unique([...(passage.phrasings ?? []), question]);
      else
        stale.push({
          what: `"${source}"`,
          own: question,
          place: (cause) => file.fault(['corrections', at, 'source'], cause),
        });
    });
  }
  return { declined, stale };
}
