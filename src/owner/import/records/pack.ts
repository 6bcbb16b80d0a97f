/** The length of a passage that is made of a column's cells, or of a CV's lines. */
export const LONGEST_PIECE = 560;

/** Parts texts into the fewest runs of about equal length that each fit. */
export function pack(texts: string[], room: number): string[][] {
  const total = texts.reduce((sum, text) => sum + text.length + 2, 0);
  const even = total / Math.ceil(total / room);
  const runs: string[][] = [];
  let length = Infinity;
  for (const text of texts) {
    if (length >= even || length + text.length > room) [length] = [0, runs.push([])];
    runs.at(-1)?.push(text);
    length += text.length + 2;
  }
  return runs;
}
