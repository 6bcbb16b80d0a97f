import type { Encoder } from '../../core/engine/types/runtime.ts';
import type { Language } from '../../core/language/language.ts';
import { outside } from '../../core/language/phrases.ts';
import { readWords, type Word } from '../../core/language/words.ts';
import { groupBy } from '../check/places.ts';
import { slug } from '../import/document/text.ts';
import { withoutContactDetails } from './log.ts';

export interface Topic {
  /** Its commonest words. */
  name: string;
  count: number;
  /** Commonest first. */
  questions: string[];
}

interface DistinctQuestion {
  text: string;
  count: number;
  /** The question's keywords, keyed by one canonical stem for each set of synonyms. */
  words: Map<string, Word>;
  vector?: Float32Array;
}

/** Two questions whose embeddings have at least this cosine similarity belong to one topic. */
const MIN_SIMILARITY = 0.6;
const NAME_WORDS = 3;

function keywordsOf(text: string, language: Language): Map<string, Word> {
  const all = readWords(withoutContactDetails(text), language);
  const words = outside(all, language.cues.chatter.find(all)).filter(({ stop }) => !stop);
  const keywords = words.filter(({ stem }) => !language.isLight(stem));
  return new Map(
    (keywords.length > 0 ? keywords : words).map((word) => [
      [word.stem, ...language.synonyms(word.stem)].sort()[0] ?? '',
      word,
    ]),
  );
}

function areAlike(a: DistinctQuestion, b: DistinctQuestion): boolean {
  const shared = [...a.words.keys()].filter((stem) => b.words.has(stem)).length;
  if (shared > Math.min(a.words.size, b.words.size) / 2) return true;
  return (a.vector?.reduce((sum, value, at) => sum + value * (b.vector?.[at] ?? 0), 0) ?? 0) >= MIN_SIMILARITY;
}

function topicOf(group: DistinctQuestion[]): Topic {
  const count = group.reduce((sum, asked) => sum + asked.count, 0);
  const share = (stem: string): number =>
    group.reduce((sum, asked) => sum + (asked.words.has(stem) ? asked.count : 0), 0) / count;
  const words = [...(group[0]?.words ?? [])];
  const best = Math.max(...words.map(([stem]) => share(stem)));
  const name = words
    .filter(([stem]) => share(stem) > best / 2)
    .slice(0, NAME_WORDS)
    .map(([, word]) => word.text.toLowerCase());
  return { name: name.join(' ') || '…', count, questions: group.map(({ text }) => text) };
}

/**
 * Leader clustering: from the commonest down, each question joins the first topic whose first question is similar to
 * it, or starts a new topic.
 */
export async function groupTopics(questions: string[], language: Language, encoder?: Encoder): Promise<Topic[]> {
  const asked = groupBy(questions, slug)
    .map(([text = '', ...same]): DistinctQuestion => ({
      text,
      count: same.length + 1,
      words: keywordsOf(text, language),
    }))
    .sort((a, b) => b.count - a.count);
  const groups: [DistinctQuestion, ...DistinctQuestion[]][] = [];
  for (const each of asked) {
    [each.vector] =
      (await encoder?.encode([[...each.words.values()].map(({ norm }) => norm).join(' ') || each.text])) ?? [];
    if (!groups.find(([leader]) => areAlike(leader, each))?.push(each)) groups.push([each]);
  }
  return groups.map(topicOf).sort((a, b) => b.count - a.count);
}
