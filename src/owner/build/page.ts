import template from '../../../index.html?raw';
import { localeFor } from '../../core/language/locale.ts';
import type { PageStrings } from '../../core/language/locales/en/page.ts';

const RIGHT_TO_LEFT = ['Arab', 'Hebr', 'Thaa', 'Nkoo', 'Syrc'];

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function fillPage(page: string, values: Record<string, string>): string {
  return page.replace(/\{\{(\w+)\}\}/g, (_, key: string) => escapeHtml(values[key] ?? ''));
}

/** The HTML around the element: the installable app for a `version`, or the `scout dev` page for a `revision`. */
export async function renderPage(
  { name, language }: { name: string; language: string },
  build: { version: string } | { revision: string },
): Promise<string> {
  const locale = localeFor([language]);
  const strings = (await import(`../../core/language/locales/${locale}/page.ts`)) as { default: PageStrings };
  const query = 'version' in build ? `?v=${build.version}` : '';
  const head =
    'version' in build
      ? `<link rel="manifest" href="scout.webmanifest${query}" /><script type="module" src="scout-app.js${query}"></script>`
      : `<script type="module" src="dev.js" data-revision="${build.revision}"></script>`;
  const dir = RIGHT_TO_LEFT.includes(new Intl.Locale(language).maximize().script ?? '') ? 'rtl' : 'ltr';
  const values = { ...strings.default, name, language, locale, dir, query };
  return fillPage(template.replace('<!-- head -->', head), values);
}
