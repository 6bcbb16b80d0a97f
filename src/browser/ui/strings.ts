import english from '../../core/language/locales/en/panel.ts';
import type { ResearchStrings } from './research-strings.ts';
import type { Locale, ShellStrings } from './shell-strings.ts';

export type PanelStrings = typeof english;
/** Every word of the interface. A name in braces is filled in. Those of research come with its own code. */
export type Strings = ShellStrings & PanelStrings & Partial<ResearchStrings>;

const FILES: Record<Locale, () => Promise<{ default: PanelStrings }>> = {
  en: () => Promise.resolve({ default: english }),
  es: () => import('../../core/language/locales/es/panel.ts'),
  de: () => import('../../core/language/locales/de/panel.ts'),
  fr: () => import('../../core/language/locales/fr/panel.ts'),
};

/** English stands in for a file that cannot be fetched. */
export async function loadStrings(locale: Locale): Promise<PanelStrings> {
  return (await FILES[locale]().catch(FILES.en)).default;
}

export function fill(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}
