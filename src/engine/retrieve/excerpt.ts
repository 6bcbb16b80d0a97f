import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Source } from '../../knowledge/sources.ts';
import { aspectTerm } from '../../knowledge/views.ts';
import { leadingVerdict } from '../../language/clauses.ts';
import type { Language } from '../../language/language.ts';
import { splitSentences } from '../../language/sentences.ts';
import { shorten } from '../../language/text.ts';
import { readWords } from '../../language/words.ts';
import { coverage, type Term } from './query.ts';

export const MAX_QUOTE = 600;
/** Two sentences within this length are one thought, and are not cut apart. */
const SHORT = 260;
/** A second sentence is quoted if it scores at least this share of the first. */
const NEARLY_AS_GOOD = 0.8;
/** The sentence with the price, time or year that was asked for beats any that only has the question's words. */
const VALUE = 2;

/** It cannot be read without the sentence before it: "It costs more.", "But not on Sundays." */
function leansBack(sentence: string, language: Language): boolean {
  const [first] = readWords(sentence, language);
  return (
    language.is('clauseBreaks', first) ||
    (language.is('pronouns', first) && !language.is('subjects', first)) ||
    language.is('thingPronouns', first)
  );
}

/** The sentence or two of a source that answer. */
export function excerpt(source: Source, terms: readonly Term[], knowledge: Knowledge, cosines: number[] = []): string {
  const { language } = knowledge;
  const sentences = source.fact ? [source.text] : splitSentences(source.text, language);
  const whole = source.text.replace(/\s+/g, ' ');
  if (sentences.length < 2) return shorten(whole, MAX_QUOTE);

  // What the title says already is no reason to prefer one sentence to another.
  const { asked, told } = knowledge.termsOf(source);
  const beyondTitle = terms.filter((term) => !term.light && !asked.some((view) => coverage([term], view) > 0));
  const holdsValue = (view: Set<string>): boolean => terms.some(({ aspect }) => aspect && view.has(aspectTerm(aspect)));
  const scores = told.map(
    (view, at) =>
      coverage(beyondTitle, view) + (coverage(terms, view) + (cosines[at] ?? 0)) / 2 + (holdsValue(view) ? VALUE : 0),
  );
  const titleAnswers = asked.length > 0 && told.every((view) => coverage(beyondTitle, view) === 0 && !holdsValue(view));
  const top = titleAnswers && source.title?.includes('?') ? 0 : scores.indexOf(Math.max(...scores));

  // A short pair is one thought, unless the question is after something that only its second half has.
  const isOnSecond =
    top === 1 && coverage(beyondTitle, told[1] ?? new Set()) > coverage(beyondTitle, told[0] ?? new Set());
  if (sentences.length === 2 && whole.length <= SHORT && !isOnSecond) return whole;

  const others = scores.map((score, at) => (at === top ? -1 : score));
  const runnerUp = others.indexOf(Math.max(...others));
  const isBareVerdict = top === 1 && leadingVerdict(readWords(sentences[0] ?? '', language), language) !== undefined;
  const lacks = (term: Term): boolean =>
    coverage([term], told[top] ?? new Set()) < coverage([term], told[top - 1] ?? new Set());
  // "They are valid for a year" needs the sentence that says what they are.
  const refersBack = language.is('pronouns', readWords(sentences[top] ?? '', language)[0]) && terms.some(lacks);
  let second: number | undefined;
  if (top > 0 && (isBareVerdict || refersBack || leansBack(sentences[top] ?? '', language))) second = top - 1;
  else if (top + 1 < sentences.length && (titleAnswers || leansBack(sentences[top + 1] ?? '', language)))
    second = top + 1;
  else if ((others[runnerUp] ?? 0) > NEARLY_AS_GOOD * (scores[top] ?? 0)) second = runnerUp;

  const pair = sentences.filter((_, at) => at === top || at === second).join(' ');
  return shorten(pair.length <= MAX_QUOTE ? pair : (sentences[top] ?? ''), MAX_QUOTE);
}
