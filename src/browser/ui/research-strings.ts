import de from '../../core/language/locales/de/research.ts';
import en from '../../core/language/locales/en/research.ts';
import es from '../../core/language/locales/es/research.ts';
import fr from '../../core/language/locales/fr/research.ts';
import type { Locale } from './shell-strings.ts';

export type ResearchStrings = typeof en;

/** All four weigh less than one more request would. */
export const RESEARCH_STRINGS: Record<Locale, ResearchStrings> = { en, es, de, fr };
