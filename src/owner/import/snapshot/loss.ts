/** Detects an import that would erase most entries, as when a site that is down serves a maintenance page with status 200. */
import { slug } from '../document/text.ts';
import { fieldsOf, type Item } from './merge.ts';

/** A passage with an unchanged id counts as edited, and not replaced, if it keeps this share of its words. */
const MIN_SHARED_WORDS = 1 / 3;

const wordsOf = (item: Item): string[] =>
  slug('text' in item ? item.text : [...fieldsOf(item).values()].flat().join(' ')).split('-');
const bigramsOf = (words: string[]): string[] => words.slice(1).map((word, at) => `${words[at]} ${word}`);
const shareIn = (some: string[], all: Set<string>): number =>
  some.filter((each) => all.has(each)).length / Math.max(1, some.length);

/** How many old entries are gone. An entry counts as moved or renamed if half of its bigrams are still in the import. */
export function countLost(old: Item[], fresh: Item[]): number {
  const byId = new Map(fresh.map((item) => [item.id, item]));
  const changed = old.filter((item) => {
    const sameId = byId.get(item.id);
    return !sameId || ('text' in item && shareIn(wordsOf(item), new Set(wordsOf(sameId))) < MIN_SHARED_WORDS);
  });
  const bigrams = new Set(changed.length > 0 ? fresh.flatMap((item) => bigramsOf(wordsOf(item))) : []);
  return changed.filter((item) => shareIn(bigramsOf(wordsOf(item)), bigrams) < 1 / 2).length;
}
