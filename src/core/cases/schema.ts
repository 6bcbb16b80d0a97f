import { z } from 'zod';

const id = z.union([z.string(), z.number()]);

export const caseSchema = z.object({
  id,
  question: z.string(),
  about: z.string().nullish(),
  history: z.array(z.object({ role: z.string(), text: z.string() })).nullish(),
});

export const draftSchema = z.object({
  id,
  question: z.string().nullish(),
  history: caseSchema.shape.history,
  sources: z.array(z.string()),
  draft: z.string(),
});

/** Groups of alternatives: a text must contain one string from each, as in `[["$89", "89 dollars"], ["alignment"]]`. */
const groups = z.array(z.array(z.string()));

/** Only `scout eval` reads these. */
export const labelsSchema = z.object({
  expect: z
    .object({
      entities: z.array(z.string()).optional(),
      sources: z.array(z.string()).optional(),
      stance: z.string().optional(),
      mentions: z.array(z.string()).optional(),
      shows: groups.optional(),
      says: groups.optional(),
      never: z.array(z.string()).optional(),
      avoids: z.array(z.string()).optional(),
      link: z.array(z.string()).optional(),
      kind: z.string().optional(),
    })
    .optional(),
  /** A right answer in a model's words has one of these. */
  key: z.array(z.string()).optional(),
  ok: z.boolean().optional(),
});

export type Case = z.infer<typeof caseSchema>;
export type Draft = z.infer<typeof draftSchema>;
export type Labels = z.infer<typeof labelsSchema>;
