import type { Language } from '../../language/language.ts';
import type { Evidence } from './evidence.ts';
import type { Mark } from './marks.ts';
import type { Matcher } from './matcher.ts';

/** What every check of a draft may look at. */
export interface CheckContext {
  evidence: Evidence;
  likeness: Matcher;
  language: Language;
  /** The question's marks. They may be denied, and are never evidence for asserting. */
  asked: Mark[];
  /** The plan has found the question's premise false. */
  isFalse: boolean;
  /** The draft is for a visitor, who has the excerpt if it fails, so doubt counts against it. */
  isStrict: boolean;
}
