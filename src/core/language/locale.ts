/**
 * One line for each folder in `locales/`, under its base language code. A language with no grammar has a translated
 * interface, but uses the word lists of `locales/neutral`.
 */
export const REGISTRY = {
  en: { hasGrammar: true },
  es: { hasGrammar: true },
  de: { hasGrammar: true },
  fr: { hasGrammar: true },
  pt: { hasGrammar: false },
  it: { hasGrammar: false },
  nl: { hasGrammar: false },
  ja: { hasGrammar: false },
  zh: { hasGrammar: false },
};

export type Locale = keyof typeof REGISTRY;

export const LOCALES = Object.keys(REGISTRY) as Locale[];

/** The locale of the first language tag that has one ("pt-BR" gives "pt"), or English. */
export function localeFor(tags: string[]): Locale {
  return matchLanguage(tags, LOCALES) ?? 'en';
}

const primary = (tag: string): string | undefined => tag.toLowerCase().split(/[-_]/)[0];

/** The best available tag for the first wanted language that has one. For `pt-BR`: `pt-BR` itself, else any `pt`. */
export function matchLanguage<Tag extends string>(wanted: string[], available: Tag[]): Tag | undefined {
  return wanted
    .flatMap((tag) => [
      ...available.filter((each) => each.toLowerCase() === tag.toLowerCase()),
      ...available.filter((each) => primary(each) === primary(tag)),
    ])
    .at(0);
}
