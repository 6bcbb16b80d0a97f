import { z } from 'zod';
import type { Kind, Reason, Related, Stance, Trace } from '../engine/types/answer.ts';
import { choice, text, texts } from '../knowledge/schema.ts';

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

const expectSchema = z.strictObject({
  stance: choice([
    'yes',
    'no',
    'mixed',
    'fit',
    'partial-fit',
    'not-fit',
    'stated',
    'unknown',
    'clarify',
    'refused',
    'chat',
  ] satisfies [Stance, ...Stance[]]).optional(),
  kind: choice(['generated', 'reviewed', 'quoted', 'notice'] satisfies [Kind, ...Kind[]]).optional(),
  sources: texts.optional(),
  entities: texts.optional(),
  mentions: texts.optional(),
  avoids: texts.optional(),
  link: texts.optional(),
});
export const turnSchema = z.strictObject({ question: text, expect: expectSchema.optional() });

export interface Conversation {
  id?: string;
  about?: string;
  /** A turn that comes from JSON Lines may have a `key`. */
  turns: (z.output<typeof turnSchema> & { key?: string[] })[];
}

export interface PlanResult {
  id: Case['id'];
  stance: Stance;
  entities: string[];
  retrieved: string[];
  sources: string[];
  ms: number;
}

export interface AnswerResult extends PlanResult {
  text: string;
  kind: Kind;
  links: string[];
  /** The excerpt of each source, as shown under a short answer. */
  excerpts?: string[];
  related: Pick<Related, 'id' | 'title' | 'text' | 'url'>[];
  attempts: number;
  promptTokens: number | null;
  trace: Trace;
}

export interface VerifyResult {
  id: Draft['id'];
  ok: boolean;
  reasons: Reason[];
  /** Where the draft goes beyond its source's words. */
  doubts?: Reason[];
}
