import type { Answer } from '../../core/engine/types/answer.ts';
import { emit, type Report, type Vote } from '../ui/events.ts';

const POST_MS = 20_000;

/** Emits the event for an unanswered question or a vote, and posts it if there is a `url`. */
export function report(
  target: EventTarget,
  url: string | undefined,
  type: Report['type'],
  { question, answer, about, vote }: { question: string; answer: Answer; about?: string; vote?: Vote },
): void {
  const detail: Report = {
    format: 1,
    type,
    at: new Date().toISOString(),
    question,
    stance: answer.stance,
    kind: answer.kind,
    sources: answer.sources.map(({ id }) => id),
    ...(vote && { vote }),
    ...(about && { about }),
  };
  emit(target, `scout-${detail.type}`, detail);
  if (url) void postReport(url, detail);
}

/** Resolves to whether the server has taken it. */
export async function postReport(url: string, body: object): Promise<boolean> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    // No cookies or referrer, so nothing links a question to the visitor's account or to the page that they were on.
    credentials: 'omit',
    referrerPolicy: 'no-referrer',
    keepalive: true,
    signal: AbortSignal.timeout(POST_MS),
  }).catch((error: unknown) => console.warn('Scout could not post a report:', error));
  return !!response?.ok;
}
