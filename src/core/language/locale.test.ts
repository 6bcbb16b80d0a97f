import { readdirSync } from 'node:fs';
import { describe, expect, it, test } from 'vitest';
import { baseLanguage, loadLanguage } from './language.ts';
import { localeFor, LOCALES, matchLanguage } from './locale.ts';

const PARTS = ['shell', 'panel', 'research', 'handover', 'owner', 'data'];
/** An optional label: where a locale has none, the importer spells out the schema.org name. */
const OPTIONAL = '.importer.properties.servesCuisine';

function flatten(value: unknown, path = ''): [string, string][] {
  if (typeof value === 'string') return path === OPTIONAL ? [] : [[path, value]];
  return Object.entries(value as object).flatMap(([key, inner]) => flatten(inner, `${path}.${key}`));
}

/** Each string of a locale's file, by its path. */
async function stringsOf(locale: string, part: string): Promise<Map<string, string>> {
  if (part === 'data') {
    const { notices, templates } = (await loadLanguage(locale)).data;
    return new Map(flatten({ notices, templates }));
  }
  return new Map(flatten(await import(`./locales/${locale}/${part}.ts`)));
}

function placeholdersOf(strings: Map<string, string>): Record<string, string[]> {
  return Object.fromEntries([...strings].map(([path, text]) => [path, [...(text.match(/\{\w+\}/g) ?? [])].sort()]));
}

it('registers every folder, under a base language code', () => {
  const folders = readdirSync(new URL('locales', import.meta.url), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== 'neutral')
    .map(({ name }) => name);
  expect(LOCALES.toSorted()).toEqual(folders.sort());
  expect(LOCALES.map(baseLanguage)).toEqual(LOCALES);
});

it('picks the first language that has a locale, else English', () => {
  expect([['pt-BR'], ['fi', 'zh-Hans-CN', 'de'], ['fi'], []].map(localeFor)).toEqual(['pt', 'zh', 'en', 'en']);
});

describe.each(LOCALES.filter((locale) => locale !== 'en'))('the locale %s', (locale) => {
  it.each(PARTS)('has the keys and placeholders of English in %s.ts', async (part) => {
    expect(placeholdersOf(await stringsOf(locale, part))).toEqual(placeholdersOf(await stringsOf('en', part)));
  });

  it.each(PARTS)('leaves no string empty, and no phrase in English, in %s.ts', async (part) => {
    const english = await stringsOf('en', part);
    const isUntranslated = ([path, text]: [string, string]): boolean =>
      !text.trim() || (text === english.get(path) && /\p{L} \p{L}+ \p{L}/u.test(text));
    expect([...(await stringsOf(locale, part))].filter(isUntranslated)).toEqual([]);
  });
});

test.each([
  [['pt-br'], 'pt-BR'],
  [['pt-AO'], 'pt'],
  [['en-GB', 'pt'], 'en'],
  [['ja', 'pt_PT'], 'pt'],
  [['ja'], undefined],
  [[], undefined],
])('%j is served by %s', (wanted, expected) => {
  expect(matchLanguage(wanted, ['en', 'pt', 'pt-BR'])).toBe(expected);
});
