import { fold, splitList } from './text.ts';

type Rewrite = [pattern: RegExp, replacement: string];

export interface StemRules {
  /** Snowball's stemmer for the language. */
  stemmer: (word: string) => string;
  /** Applied first. Words arrive without the accents by which Snowball knows some endings. */
  before: Rewrite[];
  /** Applied to Snowball's stem, for the endings that it leaves on. */
  after: Rewrite[];
  /** `word:form,form`: forms that no rule leads to their word. Each brings its own regular forms along. */
  irregular: string;
  /** `word,form`: words that the rules would confuse with another, and that are their own stem. */
  apart: string;
}

function rewrite(word: string, rules: Rewrite[]): string {
  return rules.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), word);
}

export function makeStemmer({ stemmer, before, after, irregular, apart }: StemRules): (word: string) => string {
  const regular = (word: string): string => rewrite(stemmer(rewrite(word, before)), after);
  const groups = (list: string): string[][] => splitList(fold(list)).map((group) => group.split(/[:,]/));
  const roots = new Map(
    groups(irregular).flatMap(([word = '', ...forms]) => forms.map((form) => [regular(form), regular(word)])),
  );
  const own = new Map(groups(apart).flatMap((forms) => forms.map((form) => [form, `${forms[0]}_`])));
  return (word) => {
    const stem = regular(word);
    return own.get(word) ?? roots.get(stem) ?? stem;
  };
}
