import type { Locale } from '../../core/language/locale.ts';
import type { HandoverStrings } from '../../core/language/locales/en/handover.ts';
import type { PanelStrings } from '../../core/language/locales/en/panel.ts';
import type { ResearchStrings } from '../../core/language/locales/en/research.ts';
import type { ShellStrings } from '../../core/language/locales/en/shell.ts';

export { fill } from '../../core/language/text/text.ts';
export type { PanelStrings, ResearchStrings };

/** Every string of the interface. A `{name}` is a placeholder. Those that are optional are loaded on first use. */
export type Strings = ShellStrings & PanelStrings & Partial<ResearchStrings & HandoverStrings>;

/** Falls back to English if a translation cannot be fetched, and rejects if that fails too. */
export function loadResearchStrings(locale: Locale): Promise<ResearchStrings> {
  return import(`../../core/language/locales/${locale}/research.ts`).then(
    (file: { default: ResearchStrings }) => file.default,
    (error: Error) => (locale === 'en' ? Promise.reject(error) : loadResearchStrings('en')),
  );
}
