/**
 * A shared piece needs this many bytes of UTF-8, which is about as telling in any script: five Latin letters, three
 * Arabic or Hebrew ones, or two Korean syllables.
 */
const SHORTEST_PIECE = 5;
/** Where two words differ only in an ending or a prefix, the rest is at least this much of the shorter. */
const MIN_SHARE = 0.6;
const MAX_MATCHES = 12;

const encoder = new TextEncoder();

/**
 * The words that hold this one or are a part of it, as compounds are. With `affixes`, also those that differ from it
 * only at one end: by a particle, or by a prefix.
 */
export function sharingPieces(word: string, vocabulary: readonly string[], affixes: boolean): string[] {
  const shares = (other: string): boolean => {
    const [short = '', long = ''] = word.length < other.length ? [word, other] : [other, word];
    const length = Math.ceil(MIN_SHARE * short.length);
    const isTelling = (piece: string): boolean => encoder.encode(piece).length >= SHORTEST_PIECE;
    const start = short.slice(0, length);
    const end = short.slice(-length);
    return (
      (long.includes(short) && isTelling(short)) ||
      (affixes && ((long.startsWith(start) && isTelling(start)) || (long.endsWith(end) && isTelling(end))))
    );
  };
  return vocabulary.filter(shares).slice(0, MAX_MATCHES);
}
