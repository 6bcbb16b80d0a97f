/** A site that is down may answer with a page all the same. Importing that would wipe out what is known of it. */
import { slug } from '../document/text.ts';
import { fieldsOf, type Item } from './merge.ts';

/** An entry that keeps its id was edited, and not replaced, if it keeps this share of its words. */
const EDITED = 1 / 3;

const wordsOf = (item: Item): string[] =>
  slug('text' in item ? item.text : [...fieldsOf(item).values()].flat().join(' ')).split('-');
const pairsOf = (words: string[]): string[] => words.slice(1).map((word, at) => `${words[at]} ${word}`);
const shareIn = (some: string[], all: Set<string>): number =>
  some.filter((each) => all.has(each)).length / Math.max(1, some.length);

/** How many of the old entries are gone. One that has moved or been renamed is not. */
export function countLost(old: Item[], fresh: Item[]): number {
  const byId = new Map(fresh.map((item) => [item.id, item]));
  const changed = old.filter((item) => {
    const twin = byId.get(item.id);
    return !twin || ('text' in item && shareIn(wordsOf(item), new Set(wordsOf(twin))) < EDITED);
  });
  const pairs = new Set(changed.length > 0 ? fresh.flatMap((item) => pairsOf(wordsOf(item))) : []);
  return changed.filter((item) => shareIn(pairsOf(wordsOf(item)), pairs) < 1 / 2).length;
}

/** Too much of an import would go for that to be taken as meant. */
export class LossError extends Error {}
