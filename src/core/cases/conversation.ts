import { z } from 'zod';
import type { Kind, Stance } from '../engine/types/answer.ts';
import { choice, text, texts } from '../knowledge/schema.ts';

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
