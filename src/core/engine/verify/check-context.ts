import type { Language } from '../../language/language.ts';
import type { Evidence } from './evidence.ts';
import type { Matcher } from './matcher.ts';
import type { Token } from './tokens.ts';

/** What every check of a draft may look at. */
export interface CheckContext {
  evidence: Evidence;
  matcher: Matcher;
  language: Language;
  /** A draft may deny these ("No, not motorcycles"), but they are never evidence for an assertion. */
  questionTokens: Token[];
  /** The stance is `no`. */
  isPremiseFalse: boolean;
  /** Set when the draft is for a visitor. Doubtful drafts are then rejected, since the excerpt is shown anyway. */
  isStrict: boolean;
}
