/** Numbers and dates, as pages write them. */
import { z } from 'zod';
import { isLanguageTag } from '../../../core/knowledge/schema.ts';

export const NOTE_MARK = /^(\d{1,2}|[*†‡§]{1,3}|[a-z])$/;
const PRICE = /(\p{Sc}|\b[A-Z]{3})\s?\d[\d,.' ]*$/u;
const SUPERSCRIPT_DIGITS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

export function writesDecimalPoints(language = 'en'): boolean {
  return (1.5).toLocaleString(isLanguageTag(language) ? language : 'en').includes('.');
}

/** Reads two digits in their own element after a whole price as cents: "50" after "$4" gives ".50". Otherwise undefined. */
export function centsAfter(before: string, text: string, after: string, language?: string): string | undefined {
  const [, currency = '', digits] = /^(\p{Sc}?)(\d\d)(?: ?\p{Sc})?$/u.exec(text) ?? [];
  const isPriced = PRICE.test(before) || /^\s*\p{Sc}/u.test(after) || /\p{Sc}/u.test(text);
  if (!digits || !isPriced || !/\d[.,]?$/.test(before) || /[.,]\d\d?[.,]?$/.test(before)) return undefined;
  const mark = writesDecimalPoints(language) ? '.' : ',';
  return (/\d$/.test(before) ? mark : '') + text.slice(currency.length) + currency;
}

/** A superscript as plain text that cannot merge into the number before it: "m²", "10^3", "$40 [1]". */
export function superscriptText(before: string, text: string): string {
  if (!/^\d+$/.test(text)) return text;
  if (/\d$/.test(before)) return PRICE.test(before) ? ` [${text}]` : `^${text}`;
  return text.replace(/\d/g, (digit) => SUPERSCRIPT_DIGITS[Number(digit)] ?? digit);
}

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
