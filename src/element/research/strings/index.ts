import type { Locale } from '../../strings/shell.ts';
import de from './de.ts';
import en from './en.ts';
import es from './es.ts';
import fr from './fr.ts';

export type ResearchStrings = typeof en;

/** All four weigh less than one more request would. */
export const RESEARCH_STRINGS: Record<Locale, ResearchStrings> = { en, es, de, fr };
