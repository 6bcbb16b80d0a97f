import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { forDrafts } from './draft-language.ts';
import { loadLanguage } from './language.ts';
import { LOCALES } from './locale.ts';
import type { LanguageData } from './locales/language-data.ts';
import { splitList } from './text/text.ts';
import { readWords } from './words.ts';

const WITH_GRAMMAR = LOCALES.filter((locale) => existsSync(new URL(`locales/${locale}/grammar.ts`, import.meta.url)));

const english = await loadLanguage('en');

/** Each text that is shown, by its path. */
function textsOf({ notices, templates, spoken }: LanguageData): Record<string, string> {
  const flatten = (value: unknown, path: string): [string, string][] =>
    typeof value === 'string'
      ? [[path, value]]
      : Object.entries(value as object).flatMap(([key, inner]) => flatten(inner, `${path}.${key}`));
  return Object.fromEntries(flatten({ notices, templates, spoken }, ''));
}

function slotsOf(data: LanguageData): Record<string, string[]> {
  return Object.fromEntries(
    Object.entries(textsOf(data)).map(([path, text]) => [path, [...(text.match(/\{\w+\}/g) ?? [])].sort()]),
  );
}

describe('loadLanguage', () => {
  it('uses a language’s file for each of its regions', async () => {
    expect((await loadLanguage('es-MX')).data).toBe((await loadLanguage('es')).data);
  });

  it('claims to understand only a language that has a grammar', async () => {
    expect([english.hasGrammar, (await loadLanguage('fi')).hasGrammar]).toEqual([true, false]);
    for (const locale of LOCALES) expect((await loadLanguage(locale)).hasGrammar).toBe(WITH_GRAMMAR.includes(locale));
  });
});

describe.each(LOCALES.filter((locale) => !WITH_GRAMMAR.includes(locale)))('%s, which has no grammar', (tag) => {
  it('differs from the neutral data only in what visitors read', async () => {
    const [{ data }, { data: neutral }] = [await loadLanguage(tag), await loadLanguage('fi')];
    expect({ ...data, notices: neutral.notices, templates: neutral.templates }).toEqual(neutral);
    // The text of a fact is indexed, so a built bundle depends on this template.
    expect(data.templates).toMatchObject({ fact: neutral.templates.fact, free: neutral.templates.free });
  });
});

describe.each(WITH_GRAMMAR.filter((locale) => locale !== 'en'))('the data file for %s', (tag) => {
  it('has the same slots in each text as English', async () => {
    expect(slotsOf((await loadLanguage(tag)).data)).toEqual(slotsOf(english.data));
  });

  it('leaves no sentence in English', async () => {
    const original = textsOf(english.data);
    const sentences = Object.entries(textsOf((await loadLanguage(tag)).data)).filter(([, text]) =>
      /\p{L}+ \p{L}/u.test(text),
    );
    expect(sentences.filter(([path, text]) => text === original[path])).toEqual([]);
  });
});

it('gives the verifier no rivals or conditions in a language with no grammar, but the English cues', async () => {
  const language = await loadLanguage('ja');
  const { ranks, conditions, cues } = forDrafts(language);
  expect([ranks, conditions, forDrafts(language).hasRivals('indoor')]).toEqual([[], [], false]);
  expect(cues.reasoning.test(readWords('Let me think', language))).toBe(true);
});

describe.each(WITH_GRAMMAR)('the lists for %s', (tag) => {
  it('include those of the verifier, in each region', async () => {
    const own = (await import(`./locales/${tag}/drafts.ts`)) as { default: unknown };
    expect(forDrafts(await loadLanguage(`${tag}-CH`)).data).toBe(own.default);
  });

  it('know the words that the templates rely on', async () => {
    const language = await loadLanguage(tag);
    const { templates } = language.data;
    for (const list of ['yes', 'no', 'and', 'or'] as const)
      expect(language.is(list, readWords(templates[list], language)[0])).toBe(true);
    expect(language.cues.free.test(readWords(templates.free, language))).toBe(true);
  });

  it('have no rank or rival that stems to a light word, or to another step', async () => {
    const language = await loadLanguage(tag);
    const clashes = [...forDrafts(language).data.ranks, ...forDrafts(language).data.contrasts].flatMap((scale) => {
      const steps = splitList(scale).map((step) => readWords(step, language).map(({ stem }) => stem));
      return steps.flatMap((stems, at) =>
        stems.filter((stem) => language.isLight(stem) || steps.slice(0, at).flat().includes(stem)),
      );
    });
    expect(clashes).toEqual([]);
  });
});
