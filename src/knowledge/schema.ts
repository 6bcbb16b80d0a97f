import { z } from 'zod';
import { TOOL_NAMES } from './settings.ts';

export const PACKAGE_FORMAT = 1;

const anyText = z
  .union([z.string(), z.number(), z.boolean()], {
    error: ({ input }) => (input === undefined ? 'is missing' : 'must be text, not a list, a map or nothing'),
  })
  .transform((value) => String(value).trim());
const text = anyText.pipe(z.string().min(1, 'is empty'));

/** One value may stand where a list is expected. */
const texts = z
  .preprocess((value): unknown => (Array.isArray(value) ? value : [value ?? '']), z.array(anyText))
  .transform((values) => values.filter(Boolean));

/** Exported data is full of blank cells. A blank fact says nothing, so it is left out. */
const facts = z
  .record(z.string(), texts)
  .transform((record) => Object.fromEntries(Object.entries(record).filter(([, values]) => values.length > 0)));

function isLanguageTag(tag: string): boolean {
  try {
    return new Intl.Locale(tag).language.length <= 3;
  } catch {
    return false;
  }
}

export const settingsSchema = z.strictObject({
  format: text.refine((format) => format === String(PACKAGE_FORMAT), {
    error: ({ input }) => `is ${String(input)}, and this version of Scout reads format ${PACKAGE_FORMAT}`,
  }),
  name: text,
  language: text.refine(isLanguageTag, 'must be a language code, such as en or pt-BR'),
  persona: z
    .strictObject({
      voice: z.enum(['we', 'i', 'third']).default('we'),
      greeting: text.optional(),
      subject: text.optional(),
    })
    .prefault({}),
  contact: z
    .preprocess(
      (value) => (typeof value === 'string' ? { text: value } : value),
      z.strictObject({ text, url: text.optional() }),
    )
    .optional(),
  suggestions: texts.default([]),
  private: texts.default([]),
  never: texts.default([]),
  strengths: texts.default([]),
  tools: z.array(z.enum(TOOL_NAMES)).default([...TOOL_NAMES]),
  models: z.strictObject({ webgpu: text, cpu: text, hosted: text, encoder: text }).partial().default({}),
  deadline: z.coerce.number('must be a number of seconds').positive().max(600).default(15),
  exclude: texts.default([]),
});

const entitySchema = z.strictObject({
  id: text,
  name: text,
  type: text.optional(),
  aliases: texts.optional(),
  url: text.optional(),
  facts: facts.optional(),
  complete: texts.optional(),
  boundary: text.optional(),
  strength: text.optional(),
});

const passageSchema = z.strictObject({
  id: text,
  about: text.optional(),
  title: text.optional(),
  phrasings: texts.optional(),
  text: anyText,
  url: text.optional(),
  strength: text.optional(),
});

export const contentSchema = z.strictObject({
  entities: z.array(entitySchema).default([]),
  passages: z.array(passageSchema).default([]),
});

export type Entity = z.output<typeof entitySchema>;
export type Passage = z.output<typeof passageSchema>;
