/** The text of a visitor's message to the site's owner. */
import type { HandoverStrings } from '../../core/language/locales/en/handover.ts';
import { fill, shorten } from '../../core/language/text/text.ts';

/** In characters. At four bytes each, a message still fits a gateway's limit on a request. */
export const MAX_MESSAGE = 3000;
/** Some mail programs refuse a link of over 2,000 characters, and encoding lengthens the text. */
const LONGEST_DRAFT = 900;
const LONGEST_ANSWER = 120;

/** A greeting, and as much of the latest conversation as fits. */
export function draftOf(turns: { question: string; answer?: { text: string } }[], words: HandoverStrings): string {
  const exchanges = turns.map(({ question, answer }) =>
    fill(words.messageExchange, { question, answer: shorten(answer?.text.replace(/\s+/g, ' ') ?? '', LONGEST_ANSWER) }),
  );
  while (exchanges.length > 1 && exchanges.join().length > LONGEST_DRAFT) exchanges.shift();
  return [words.messageOpening, ...exchanges].join('\n\n').slice(0, MAX_MESSAGE);
}

export function mailtoLink(address: string, subject: string, body: string): string {
  // RFC 6068 wants CRLF. A lone surrogate cannot be encoded.
  const encode = (text: string): string => encodeURIComponent(text.replace(/\p{Cs}/gu, '').replace(/\r?\n/g, '\r\n'));
  return `mailto:${address}?subject=${encode(subject)}&body=${encode(body)}`;
}
