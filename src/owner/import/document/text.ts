import { createHash } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { refuse } from '../../../core/knowledge/package-error.ts';
import { fold } from '../../../core/language/text/text.ts';

/** Placeholder for a template value that cannot be resolved, such as `{{ site.phone }}`. Its sentence is not imported. */
export const PLACEHOLDER = '\uFFFC';

export function decode({ path, bytes }: { path: string; bytes: Uint8Array }, encoding = 'utf-8'): string {
  const text = legacyHookDecode(bytes, encoding).replace(/\r\n?/g, '\n');
  if (text.includes('\0')) refuse(path, 'is not a UTF-8 text file; check its extension, or save it as UTF-8');
  const garbled = text.indexOf('\uFFFD');
  if (garbled >= 0) refuse(path, 'is not UTF-8; save it as UTF-8', lineAt(text, garbled));
  // Text copied from a web page has no-break spaces, which neither Markdown nor YAML takes for spaces.
  return text.normalize().replaceAll('\u00A0', ' ');
}

/** For finding settings and links, which a wrong encoding does not spoil. Bad bytes are refused later, if the file is read. */
export function looseText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8').replace(/\r\n?/g, '\n').replaceAll('\u00A0', ' ');
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

/** One line, without the invisible characters that editors leave behind. */
export function tidy(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/[\u00AD\u200B\u2060\uFEFF]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize();
}

export function slug(text: string): string {
  return (fold(text).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-');
}

export function digest(value: string | Uint8Array, length = 8): string {
  return createHash('sha256').update(value).digest('hex').slice(0, length);
}

export function endsSentence(text: string): boolean {
  return /[.!?…。！？]["'”’)\]*]*$/.test(text);
}

export function isQuestion(text: string): boolean {
  return /[?？]$/.test(text);
}

export function asSentence(text: string): string {
  return endsSentence(text) ? text : `${text.replace(/[,;:]$/, '')}.`;
}

/** Lines, such as those of an address, as running text. */
export function joinLines(lines: string[]): string {
  const separator = lines.some((line) => /[,:]./.test(line)) ? '; ' : ', ';
  const isClosed = (line: string): boolean => endsSentence(line) || /[,;:]$/.test(line);
  return lines.map((line, at) => (at === lines.length - 1 ? line : line + (isClosed(line) ? ' ' : separator))).join('');
}

/** Returns a function that makes unique ids. An id that is taken gets a suffix hashed from `detail`. */
export function idMaker(): (wanted: string, detail: string) => string {
  const taken = new Set<string>();
  return (wanted, detail) => {
    let id = wanted;
    for (let tries = 0; taken.has(id); tries++)
      id = `${wanted}-${digest(tries ? `${detail} ${taken.size}.${tries}` : detail, 4)}`;
    taken.add(id);
    return id;
  };
}

export const MARKS = { yes: '✓', no: '✗' };

/** The most characters in a passage made from a one-column sheet, or in one of snapshot format 1. */
export const LONGEST_CHUNK = 560;

/** Splits texts, in order, into groups of about equal length, each within `maxLength` unless one text alone is longer. */
export function pack(texts: string[], maxLength: number): string[][] {
  const total = texts.reduce((sum, text) => sum + text.length + 2, 0);
  const targetLength = total / Math.ceil(total / maxLength);
  const runs: string[][] = [];
  let length = Infinity;
  for (const text of texts) {
    if (length >= targetLength || length + text.length > maxLength) [length] = [0, runs.push([])];
    runs.at(-1)?.push(text);
    length += text.length + 2;
  }
  return runs;
}
