import type { Locale } from '../../core/language/locale.ts';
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
