import { z } from 'zod';
import { FACET_NAMES, type FacetName } from '../language/locales/card-data.ts';
import { TOOL_NAMES } from './settings.ts';

export const PACKAGE_FORMAT = 1;

const anyText = z
  .union([z.string(), z.number(), z.boolean()], {
    error: ({ input }) => (input === undefined ? 'is missing' : 'must be text, not a list, a map or nothing'),
  })
  .transform((value) => String(value).trim());
export const text = anyText.pipe(z.string().min(1, 'is empty'));

/** A list of strings. A single value is read as a list of one. */
export const texts = z
  .preprocess((value): unknown => (Array.isArray(value) ? value : [value ?? '']), z.array(anyText))
  .transform((values) => values.filter(Boolean));

export function choice<const Options extends [string, ...string[]]>(options: Options): z.ZodType<Options[number]> {
  return text.transform((value) => value.toLowerCase()).pipe(z.enum(options));
}

export const flag = choice(['true', 'false', 'yes', 'no', 'on', 'off']).transform((value) =>
  ['true', 'yes', 'on'].includes(value),
);

/** A blank optional value counts as absent. */
const optionalText = z
  .preprocess((value) => value ?? '', anyText)
  .transform((value) => value || undefined)
  .optional();

/** A key with nothing under it is an empty list. */
export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z
    .preprocess((value) => value || [], z.array(item, 'must be a list, with a dash before each entry'))
    .default([]);
}

/** Exported data is full of blank cells. A blank fact says nothing, so it is left out. */
const facts = z
  .record(z.string(), texts)
  .transform((record) => Object.fromEntries(Object.entries(record).filter(([, values]) => values.length > 0)));

export function isLanguageTag(tag: string): boolean {
  try {
    return new Intl.Locale(tag).language.length <= 3;
  } catch {
    return false;
  }
}

/** The `format` key that every stored file has. */
export function formatSchema(version: number, ...earlier: number[]): z.ZodType<string> {
  return text.refine((format) => [version, ...earlier].map(String).includes(format), {
    error: ({ input }) => `is ${String(input)}, and this version of Scout reads format ${version}`,
  });
}

function isTimeZone(timeZone: string): boolean {
  try {
    return !!new Intl.DateTimeFormat('en', { timeZone });
  } catch {
    return false;
  }
}

const cardSchema = z.strictObject({
  kind: z.preprocess((kind) => String(kind).replace(/z/i, 's'), choice(['person', 'organisation'])).optional(),
  aliases: texts.optional(),
  timezone: text.refine(isTimeZone, 'must be a time zone, such as Europe/London').optional(),
  ...(Object.fromEntries(FACET_NAMES.map((name) => [name, optionalText])) as Record<FacetName, typeof optionalText>),
});

export const settingsSchema = z.strictObject({
  format: formatSchema(PACKAGE_FORMAT),
  name: text,
  language: text.refine(isLanguageTag, 'must be a language code, such as en or pt-BR'),
  persona: z
    .strictObject({
      voice: choice(['we', 'i', 'third']).default('we'),
      greeting: optionalText,
      subject: optionalText,
    })
    .prefault({}),
  contact: z
    .preprocess(
      (value) => (typeof value === 'string' ? { text: value } : value),
      z.strictObject({ text, url: optionalText }),
    )
    .optional(),
  card: z.preprocess((value) => value || {}, cardSchema).prefault({}),
  suggestions: texts.default([]),
  private: texts.default([]),
  never: texts.default([]),
  strengths: texts.default([]),
  tools: texts.pipe(z.array(z.enum(TOOL_NAMES))).default([...TOOL_NAMES]),
  models: z
    .strictObject({ webgpu: text, cpu: text, hosted: text, encoder: text, reranker: text, autoload: flag })
    .partial()
    .default({}),
  verdicts: flag.optional(),
  deadline: z.coerce.number('must be a number of seconds').positive().max(600).default(15),
  exclude: texts.default([]),
  include: texts.default([]),
  public: texts.default([]),
  base: optionalText,
});

const entitySchema = z.strictObject({
  id: text,
  name: text,
  type: optionalText,
  aliases: texts.optional(),
  url: optionalText,
  facts: z.preprocess((value) => value || {}, facts).optional(),
  complete: texts.optional(),
  boundary: optionalText,
  strength: optionalText,
});

const passageSchema = z.strictObject({
  id: text,
  about: optionalText,
  title: optionalText,
  phrasings: texts.optional(),
  text: anyText,
  url: optionalText,
  date: optionalText.pipe(z.iso.date('must be a date written as YYYY-MM-DD, such as 2024-03-31').optional()),
  strength: optionalText,
});

export const contentSchema = z.strictObject({
  entities: listOf(entitySchema),
  passages: listOf(passageSchema),
});

export type Entity = z.output<typeof entitySchema>;
export type Passage = z.output<typeof passageSchema>;
