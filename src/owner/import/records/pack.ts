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
