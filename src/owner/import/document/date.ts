import { z } from 'zod';

/** A page may be a folder with an index in it. */
const IN_FILE_NAME = /(?:^|\/)(\d{4}-\d\d-\d\d)-[^/]*(?:\/index\.[^/]*)?$/;
const IN_WORDS = /\b(?:\d\d? [a-z]{3,9}\.?|[a-z]{3,9}\.? \d\d?),? \d{4}\b/i;

/** The day as YYYY-MM-DD. It is the day as written, since another time zone would make it another day. */
export function dayOf(written = ''): string | undefined {
  const [, year, month = '', day = ''] = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)/.exec(written.trim()) ?? [];
  if (year) return z.iso.date().safeParse(`${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`).data;
  const [words] = IN_WORDS.exec(written) ?? [];
  const date = new Date(words ? `${words} UTC` : NaN);
  // A day that the month lacks rolls over into the next.
  return date.getUTCDate() === Number(/\d+/.exec(words ?? '')?.[0]) ? date.toISOString().slice(0, 10) : undefined;
}

export function dayInName(path: string): string | undefined {
  return dayOf(IN_FILE_NAME.exec(path)?.[1]);
}
