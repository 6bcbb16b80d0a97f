/** What the element posts to its `report` URL, as the gateway and `scout report` read it. */
import { z } from 'zod';
import { formatSchema } from '../knowledge/schema.ts';

const REPORT_FORMAT = 1;

/** Unknown keys are ignored, since an owner's own server may add some. */
export const reportSchema = z.object({
  format: formatSchema(REPORT_FORMAT),
  type: z.enum(['unanswered', 'feedback', 'withdrawal', 'message']),
  at: z.string().nullish(),
  question: z.string(),
  stance: z.string().nullish(),
  kind: z.string().nullish(),
  sources: z.array(z.string()).nullish(),
  vote: z.enum(['up', 'down']).nullish(),
  about: z.string().nullish(),
  /** What the visitor wrote to the owner, and where to reply. */
  message: z.string().nullish(),
  email: z.string().nullish(),
});

export type PostedReport = z.output<typeof reportSchema>;
