import template from '../../../index.html?raw';
import { CASES_FORMAT, publicCases, type CaseFile } from '../../core/cases/public-cases.ts';
import { Scout } from '../../core/engine/scout.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import { localeFor } from '../../core/language/locale.ts';
import { ownerWords } from '../../core/language/owner-words.ts';
import { CASES_FILE, PAGE_FILE } from '../../core/site/qualification-files.ts';
import qualificationTemplate from './qualification.html?raw';

const RIGHT_TO_LEFT = ['Arab', 'Hebr', 'Thaa', 'Nkoo', 'Syrc'];

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function fillPage(page: string, values: Record<string, string>): string {
  return page.replace(/\{\{(\w+)\}\}/g, (_, key: string) => escapeHtml(values[key] ?? ''));
}

/** The HTML around the element: the installable app for a `version`, or the `scout dev` page for a `revision`. */
export function renderPage(
  { name, language }: { name: string; language: string },
  build: { version: string } | { revision: string },
): string {
  const locale = localeFor([language]);
  const query = 'version' in build ? `?v=${build.version}` : '';
  const head =
    'version' in build
      ? `<link rel="manifest" href="scout.webmanifest${query}" /><script type="module" src="scout-app.js${query}"></script>`
      : `<script type="module" src="dev.js" data-revision="${build.revision}"></script>`;
  const dir = RIGHT_TO_LEFT.includes(new Intl.Locale(language).maximize().script ?? '') ? 'rtl' : 'ltr';
  const values = { ...ownerWords(language).page, name, language, locale, dir, query };
  return fillPage(template.replace('<!-- head -->', head), values);
}

/** The files of the page on which anyone can test Scout on their own device: its HTML and its cases. */
export async function qualificationFiles(knowledge: Knowledge): Promise<Map<string, string>> {
  const { settings } = knowledge;
  const scout = new Scout(knowledge);
  const cases: CaseFile = { format: CASES_FORMAT, conversations: await publicCases(scout) };
  const page = fillPage(qualificationTemplate, { name: settings.name, language: settings.language });
  return new Map([
    [CASES_FILE, JSON.stringify(cases)],
    [PAGE_FILE, page],
  ]);
}
