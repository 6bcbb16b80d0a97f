import type { Locale } from '../../core/language/locale.ts';
import type { PanelStrings } from '../../core/language/locales/en/panel.ts';
import type { ShellStrings } from '../../core/language/locales/en/shell.ts';

/** The shell strings of every locale are bundled, since the launcher is drawn before anything else is fetched. */
const FILES = import.meta.glob<ShellStrings>('./*/shell.ts', {
  base: '../../core/language/locales',
  eager: true,
  import: 'default',
});

export function shellStrings(locale: Locale): ShellStrings {
  return FILES[`./${locale}/shell.ts`] as ShellStrings;
}

/** Falls back to English if a translation cannot be fetched, and rejects if that fails too. */
export function loadStrings(locale: Locale): Promise<PanelStrings> {
  return import(`../../core/language/locales/${locale}/panel.ts`).then(
    (file: { default: PanelStrings }) => file.default,
    (error: Error) => (locale === 'en' ? Promise.reject(error) : loadStrings('en')),
  );
}

/** The `lang` of the element, then those of its ancestors across shadow roots, nearest first. */
export function languagesAround(element: Element): string[] {
  const tags: string[] = [];
  for (let node: Node | null = element; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
    if (node instanceof HTMLElement) tags.push(node.lang);
  }
  // The page's language is added last, for an element that is not attached yet.
  return [...new Set([...tags, document.documentElement.lang])].filter(Boolean);
}
