import { z } from 'zod';
import { MAX_QUESTION } from '../../../core/engine/guard/guard.ts';
import { EARLIER_QUESTIONS, type AnswerRequest } from '../../../core/engine/hosted/protocol.ts';
import type { Stance } from '../../../core/engine/types/answer.ts';
import { Refusal } from '../refusal.ts';

const id = z.string().max(300);
const ids = z.array(id).max(100);
const words = z.string().max(MAX_QUESTION);
/** Not checked against the list of stances: the value is only compared, so an unknown one matches nothing. */
const stance = z.string().max(20).pipe(z.custom<Stance>());

const turn = z.strictObject({
  topic: words,
  polar: z.boolean(),
  stance,
  sources: ids,
  subjectless: z.boolean().optional(),
});

/** Strict, so that a client that sends its own prompt gets an error. */
const answerRequestSchema: z.ZodType<AnswerRequest> = z.strictObject({
  build: z.string().regex(/^[\da-f]{16}$/),
  question: words.min(1),
  about: id.optional(),
  memory: z.strictObject({ turns: z.array(turn).max(5), active: ids, previous: ids, compared: ids }).optional(),
  stance,
  sources: ids,
  excerpts: z.array(z.strictObject({ id, from: z.int().min(0), to: z.int().min(0) })).max(100),
  follows: words.optional(),
  earlier: z.array(words).max(EARLIER_QUESTIONS).optional(),
});

export const readAnswerRequest = (json: unknown): AnswerRequest => readRequest(json, answerRequestSchema);

export function readRequest<Body>(json: unknown, schema: z.ZodType<Body>): Body {
  const { data, error } = schema.safeParse(json);
  if (data) return data;
  const [issue] = error?.issues ?? [];
  throw new Refusal('bad-request', { detail: `${issue?.path.join('.') || 'The body'}: ${issue?.message}` });
}
