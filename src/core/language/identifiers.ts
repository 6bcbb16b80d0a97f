import type { Language } from './language.ts';
import type { Span } from './phrases.ts';
import { fold } from './text/text.ts';
import { writeWords, type Word } from './words.ts';

/** Something that is matched exactly or not at all. Its term is a sign for its kind, and its one spelling. */
export interface Identifier extends Span {
  term: string;
}

/** A name in code, such as `max_size`. Unlike the other kinds, it is also made of words. */
export const CODE_NAME = '=n';

/** Two identifiers of one kind are never the same thing: two versions, two dates, two flags, two part numbers. */
export const kindOf = (term: string): string | undefined => /^=[^n]/.exec(term)?.[0];

const monthsByLanguage = new Map<string, string[]>();

/** From 1, for a month's name or its first three letters or more; else 0. */
function monthOf(word: Word | undefined, { code }: Language): number {
  if (!word || word.norm.length < 3) return 0;
  let names = monthsByLanguage.get(code);
  if (!names) {
    const format = new Intl.DateTimeFormat(code, { month: 'long', timeZone: 'UTC' });
    monthsByLanguage.set(
      code,
      (names = Array.from({ length: 12 }, (_, at) => fold(format.format(Date.UTC(2000, at))))),
    );
  }
  return names.findIndex((name) => name.startsWith(word.norm)) + 1;
}

/** "April 3", "3rd of April", "3. April 2027". The year is left to be matched as a word. */
function writtenDate(words: readonly Word[], at: number, language: Language): Identifier | undefined {
  const day = words[at]?.norm ?? '';
  if (!/^\d\d?$/.test(day) || Number(day) > 31) return undefined;
  const next = at + 1 + Number(words[at + 1]?.before === '');
  const after = [next, next + 1].find(
    (place) => monthOf(words[place], language) && (place === next || words[next]?.stop),
  );
  const place = after ?? at - 1;
  const month = monthOf(words[place], language);
  return month
    ? { from: Math.min(at, place), to: Math.max(next, place + 1), term: `=d${month}-${Number(day)}` }
    : undefined;
}

/** The term for text that has no spaces. Case and separators do not matter, except in a one-letter flag. */
function identifierOf(text: string): string | undefined {
  const [, month, day] = /^\d{4}[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? [];
  if (month) return `=d${Number(month)}-${Number(day)}`;
  if (text.startsWith('-'))
    return /^-\p{L}$/u.test(text) ? `=f${text}` : /^--\p{L}/u.test(text) ? `=f${fold(text)}` : undefined;
  // 2.1 is 2.1.0.
  if (/^v?\d+(\.\d+)+$/i.test(text)) return `=v${text.replace(/^v|(\.0)+$/gi, '')}`;
  const bare = fold(text).replace(/[-_./ ]/g, '');
  if (/^\p{L}.*\d\d/u.test(bare) || /^\d+-\d.*\p{L}|^\d{3,}-\d{2,}-\d/u.test(text)) return `=p${bare}`;
  return /\p{L}_\p{L}|\p{Ll}\p{Lu}/u.test(text) ? CODE_NAME + bare : undefined;
}

export function readIdentifiers(words: readonly Word[], language: Language): Identifier[] {
  const found: Identifier[] = [];
  for (let from = 0; from < words.length;) {
    const { text = '', before = '' } = words[from] ?? {};
    let to = from + 1;
    while (/^[-_./]?$/.test(words[to]?.before ?? ' ') && /^[\p{L}\d]/u.test(words[to]?.text ?? '')) to++;
    const [dashes = ''] = /(?<=^|[\s(`"'])--?$/.exec(before) ?? [];
    // Most words are plain, and testing each against every pattern would slow a build.
    const isPlain = to === from + 1 && !dashes && !/\d|.\p{Lu}/u.test(text);
    const term = isPlain ? undefined : identifierOf(dashes + writeWords(words.slice(from, to)));
    const identifier = term ? { from, to, term } : isPlain ? undefined : writtenDate(words, from, language);
    if (identifier) found.push(identifier);
    from = Math.max(to, identifier?.to ?? 0);
  }
  return found;
}

/** The part numbers that the words would be if their spaces were hyphens, longest first: "hf 2041 c". */
export function spacedIdentifiers(words: readonly Word[]): Identifier[] {
  return words.flatMap(({ norm }, from) =>
    (/^\d/.test(words[from + 1]?.norm ?? '') && /^\p{L}{1,4}$/u.test(norm) ? [4, 3, 2] : []).flatMap((length) => {
      const term = identifierOf(
        words
          .slice(from, from + length)
          .map(({ text }) => text)
          .join('-'),
      );
      return term && from + length <= words.length ? { from, to: from + length, term } : [];
    }),
  );
}

/** The words of a name in camel case: "retry", "backoff" and "ms". None for any other word. */
export function humpsOf({ text, name }: Word): string[] {
  const humps =
    name && /^\p{Ll}+\p{Lu}\p{Ll}|\p{Lu}\p{Ll}+\p{Lu}\p{Ll}+\p{Lu}/u.test(text)
      ? text.split(/(?<=\p{Ll})(?=\p{Lu})/u)
      : [];
  return humps.map(fold).filter(({ length }) => length > 1);
}
