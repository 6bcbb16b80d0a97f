import { z } from 'zod';
import { tidy } from '../document/text.ts';
import { cleanCell } from '../records/cells.ts';

const text = z
  .union([z.string(), z.number(), z.boolean()], 'must be text')
  .nullish()
  .transform((value) => tidy(cleanCell(String(value ?? ''), 'the JSON Resume')));

function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value): unknown => (Array.isArray(value) ? value : value ? [value] : []), z.array(item));
}

const texts = listOf(text).transform((values) => values.filter(Boolean));

/** The fields of every section. `company` and `website` are from before version 1 of the format. */
const entry = z.object({
  ...{ name: text, company: text, organization: text, institution: text, title: text, url: text, website: text },
  ...{ position: text, location: text, description: text, summary: text, highlights: texts, keywords: texts },
  ...{ startDate: text, endDate: text, date: text, releaseDate: text },
  ...{ area: text, studyType: text, score: text, gpa: text, courses: texts, roles: texts, entity: text },
  ...{ awarder: text, issuer: text, publisher: text, level: text, language: text, fluency: text, reference: text },
});
const section = listOf(entry);

/** jsonresume.org's schema. It allows custom keys, so unknown ones are ignored. */
export const resumeSchema = z.object({
  basics: z.object({
    name: text.refine(Boolean, 'is missing'),
    ...{ label: text, email: text, phone: text, url: text, website: text, summary: text },
    location: z.preprocess(
      (value) => (typeof value === 'string' ? { city: value } : (value ?? {})),
      z.object({ city: text, region: text, countryCode: text }),
    ),
    profiles: listOf(z.object({ network: text, username: text, url: text })),
  }),
  ...{ work: section, volunteer: section, education: section, projects: section, skills: section },
  ...{ awards: section, certificates: section, publications: section },
  ...{ languages: section, interests: section, references: section },
});

export type Resume = z.output<typeof resumeSchema>;
export type Entry = z.output<typeof entry>;
