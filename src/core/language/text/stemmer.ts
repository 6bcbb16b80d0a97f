import { fold, splitList } from './text.ts';

type Rewrite = [pattern: RegExp, replacement: string];

export interface StemRules {
  /** Snowball's stemmer for the language. */
  stemmer: (word: string) => string;
  /** Applied before Snowball, which misses some endings because the words have had their accents removed. */
  before: Rewrite[];
  /** Applied to Snowball's stem, for the endings that it leaves on. */
  after: Rewrite[];
  /** `word:form,form`: irregular forms, which get the stem of `word`. So do the regular inflections of each form. */
  irregular: string;
  /** `word,form`: words that the rules would conflate with an unrelated word. Each group gets a stem of its own. */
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
  const exceptions = new Map(groups(apart).flatMap((forms) => forms.map((form) => [form, `${forms[0]}_`])));
  return (word) => {
    const stem = regular(word);
    return exceptions.get(word) ?? roots.get(stem) ?? stem;
  };
}
