import { z } from 'zod';
import { reportSchema } from '../../core/gateway/report.ts';
import type { PackageFile } from '../../core/knowledge/data-file.ts';
import { redact } from '../../core/language/text/redact.ts';
import { tidy } from '../import/document/text.ts';

const LONGEST_QUESTION = 500;

/** Anyone can post a report, so nothing in one may reach a terminal as a control sequence. */
const eventSchema = reportSchema.transform(({ question, sources, at, message, email, ...rest }) => ({
  ...rest,
  question: redact(tidy(question.slice(0, LONGEST_QUESTION * 2))).slice(0, LONGEST_QUESTION),
  sources: sources?.map(tidy),
  at: at && tidy(at),
  message: message?.split('\n').map(tidy).join('\n'),
  email: email && tidy(email),
}));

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
