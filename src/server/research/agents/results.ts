import { z } from 'zod';
import { fold, shorten } from '../../../core/language/text/text.ts';

export const QUERIES = 3;
export const RESULTS_PER_QUERY = 4;
const MAX_LENGTH = { title: 150, text: 1500, url: 1000 };

/** One search result, as plain text on one line. */
export interface Result {
  title: string;
  url: string;
  text: string;
}

export function oneLine(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[^\P{Cf}\u200c\u200d]/gu, '')
    .trim();
}

/** Strips footnote marks such as `[3]`, which look like citations, and chat template tokens such as `<|im_start|>`. */
function plain(text: string, most: number): string {
  let before = '';
  let after = oneLine(text.slice(0, most * 2));
  while (after !== before) {
    before = after;
    after = after.replace(/\s?\[[\d, ]+\]|<\|[^|>]*\|>|\[\/?INST\]/g, '');
  }
  return shorten(after.trim(), most);
}

/** The fields that Tavily's and SearXNG's results share. */
const entrySchema = z.object({
  url: z.url({ protocol: /^https?$/ }).max(MAX_LENGTH.url),
  title: z.string().nullish(),
  content: z.string(),
});

/** The first usable entries of a service's reply. */
export function readResults(entries: unknown[]): Result[] {
  const results: Result[] = [];
  for (const entry of entries) {
    const { data } = entrySchema.safeParse(entry);
    if (!data) continue;
    const { href, hostname, username, password } = new URL(data.url);
    const title = plain(data.title ?? '', MAX_LENGTH.title);
    const text = plain(data.content, MAX_LENGTH.text);
    if (text && !username && !password) results.push({ title: title || hostname, url: href, text });
    if (results.length === RESULTS_PER_QUERY) break;
  }
  return results;
}

/** A key for deduplicating queries, which ignores case, spacing and punctuation. */
export const lettersOf = (text: string): string => fold(text).replace(/[^\p{L}\p{M}\p{N}+#]/gu, '');

/** A key for deduplicating URLs. It ignores the scheme, `www.`, a final slash, the fragment and `utm_` parameters. */
export function pageOf(url: string): string {
  const { host, pathname, searchParams } = new URL(url);
  const query = [...searchParams].filter(([name]) => !name.startsWith('utm_'));
  return JSON.stringify([host.replace(/^www\./, ''), pathname.replace(/\/$/, ''), query]);
}
