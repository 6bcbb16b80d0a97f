/** The words that the owner's tools and the gateway write. Every locale's are loaded at once, so this is not for the browser. */
import { localeFor, LOCALES } from './locale.ts';

type OwnerWords = typeof import('./locales/en/owner.ts');

const loaded = await Promise.all(
  LOCALES.map((locale) => import(`./locales/${locale}/owner.ts`) as Promise<OwnerWords>),
);

/** In English, if the language has no locale. */
export const ownerWords = (language: string): OwnerWords =>
  loaded[LOCALES.indexOf(localeFor([language]))] as OwnerWords;
