import { z } from 'zod';
import type { PackageFile } from '../../core/knowledge/data-file.ts';
import { formatSchema } from '../../core/knowledge/schema.ts';
import { redact } from '../../core/language/text/redact.ts';
import { tidy } from '../import/document/text.ts';

const LOG_FORMAT = 1;
const LONGEST_QUESTION = 500;

/** Unknown keys are ignored, since the owner's server may add its own. */
const eventSchema = z.object({
  format: formatSchema(LOG_FORMAT),
  type: z.enum(['unanswered', 'feedback', 'withdrawal']),
  question: z
    .string()
    .transform((question) => redact(tidy(question.slice(0, LONGEST_QUESTION * 2))).slice(0, LONGEST_QUESTION)),
  stance: z.string().nullish(),
  kind: z.string().nullish(),
  sources: z.array(z.string().transform(tidy)).nullish(),
  vote: z.enum(['up', 'down']).nullish(),
  about: z.string().nullish(),
});

export type LogEvent = z.output<typeof eventSchema>;

/**
 * Drops the sentences that hold a redacted email address or phone number, as in "I'm at [email]. Do you deliver?". If
 * every sentence has one, only the placeholders are dropped.
 */
export function withoutContactDetails(text: string): string {
  const mark = /\[(email|phone)\]/g;
  const asking = text.split(/(?<=[.!?])\s+/).filter((sentence) => sentence.search(mark) < 0);
  return asking.length > 0 ? asking.join(' ') : text.replace(mark, '');
}

/** A withdrawal cancels the latest earlier vote with the same question and the same direction. */
function withoutWithdrawn(events: LogEvent[]): LogEvent[] {
  const kept: LogEvent[] = [];
  for (const event of events) {
    const isItsVote = ({ type, question, vote }: LogEvent): boolean =>
      type === 'feedback' && question === event.question && vote === event.vote;
    if (event.type !== 'withdrawal') kept.push(event);
    else if (kept.some(isItsVote)) kept.splice(kept.findLastIndex(isItsVote), 1);
  }
  return kept;
}

/** Parses a JSON Lines log. Anyone can post to the owner's URL, so a bad line is reported and skipped. */
export function readLog({ path, text }: PackageFile): { events: LogEvent[]; skipped: string[] } {
  const events: LogEvent[] = [];
  const skipped: string[] = [];
  for (const [at, line] of text.split('\n').entries()) {
    try {
      if (line.trim()) events.push(eventSchema.parse(JSON.parse(line.trim())));
    } catch (error) {
      const [issue] = error instanceof z.ZodError ? error.issues : [];
      skipped.push(
        `${path}:${at + 1}: ${issue ? `${issue.path.join('.') || 'the line'}: ${issue.message}` : 'is not a line of JSON'}`,
      );
    }
  }
  if (events.length === 0 && skipped.length > 0)
    throw new Error(
      `${skipped[0]}\n${path} holds no event that Scout can read. A log has one JSON object on each line.`,
    );
  return { events: withoutWithdrawn(events), skipped };
}
