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

/** Imports the same file from every locale, for code that must then read it synchronously. Not for the browser. */
export async function importEveryLocale<Part>(
  importPart: (locale: Locale) => Promise<{ default: Part }>,
): Promise<Record<Locale, Part>> {
  const entries = await Promise.all(LOCALES.map(async (locale) => [locale, (await importPart(locale)).default]));
  return Object.fromEntries(entries) as Record<Locale, Part>;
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
