/**
 * The owner's corrections: for a question, the source that answers it, or that it must be declined. Imports never
 * change them.
 */
import { z } from 'zod';
import type { DataFile } from '../../../core/knowledge/data-file.ts';
import type { Content } from '../../../core/knowledge/references.ts';
import { flag, formatSchema, listOf, text } from '../../../core/knowledge/schema.ts';
import { factId } from '../../../core/knowledge/sources.ts';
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

/** Adds each question to its passage's phrasings. Returns the questions to decline, those to answer, and those whose source has gone. */
export function applyCorrections(
  files: DataFile[],
  contents: Content[],
): { declined: string[]; corrected: [string, string][]; stale: StaleOverride[] } {
  const passages = new Map(contents.flatMap((content) => content.passages.map((passage) => [passage.id, passage])));
  const declined: string[] = [];
  const stale: StaleOverride[] = [];
  const corrected: [question: string, source: string][] = [];
  const facts = new Set(
    contents.flatMap(({ entities }) =>
      entities.flatMap((entity) =>
        [...Object.keys(entity.facts ?? {}), ...(entity.boundary ? ['boundary'] : [])].map((key) =>
          factId(entity, key),
        ),
      ),
    ),
  );
  for (const file of files) {
    file.read(fileSchema).corrections.forEach(({ question, source }, at) => {
      const passage = passages.get(source ?? '');
      if (passage) passage.phrasings = unique([...(passage.phrasings ?? []), question]);
      if (!source) declined.push(question);
      else if (passage ?? facts.has(source)) corrected.push([question, source]);
      else
        stale.push({
          what: `"${source}"`,
          own: question,
          place: (cause) => file.fault(['corrections', at, 'source'], cause),
        });
    });
  }
  return { declined, corrected, stale };
}
