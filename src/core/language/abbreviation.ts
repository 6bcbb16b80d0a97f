import type { Word } from './words.ts';

const SHORTEST = 3;
const LONGEST = 6;
const LONGEST_IN_LOWER_CASE = 4;
const LONGEST_PART = 3;

/** How many words, starting at `at`, spell `letters` with their first letters; 0 if they do not. */
function spelledBy(letters: string, words: readonly Word[], at: number): number {
  const word = words[at];
  for (let length = 1; word && length <= Math.min(LONGEST_PART, letters.length); length++) {
    if (!word.norm.startsWith(letters.slice(0, length))) continue;
    if (length === letters.length) return 1;
    // Only a name may give more than its initial: "FedEx" is "Federal Express", but "into" is not "in town".
    const rest = length === 1 || word.name ? spelledBy(letters.slice(length), words, at + 1) : 0;
    if (rest > 0) return rest + 1;
  }
  return 0;
}

/** Whether the word has the length of an abbreviation. */
export function mayBeShort({ norm, name }: Word): boolean {
  return norm.length >= SHORTEST && norm.length <= (name ? LONGEST : LONGEST_IN_LOWER_CASE);
}

/** The words that an abbreviation stands for, such as "Federal Express" for "FedEx". Empty if the text has none. */
export function spelledOut(short: Word, words: readonly Word[]): Word[] {
  const { norm, name } = short;
  if (!name || !mayBeShort(short)) return [];
  for (let at = 0; at < words.length; at++) {
    const run = words.slice(at, at + spelledBy(norm, words, at));
    const isInitials = run.length === norm.length;
    if (run.length >= 2 && !run[0]?.stop && (isInitials || run.every((word) => word.name))) return run;
  }
  return [];
}
