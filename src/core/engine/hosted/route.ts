import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Contract } from '../contract/contract.ts';
import { MAX_QUESTION } from '../guard/guard.ts';
import { seemsForeign } from './known-words.ts';

/** Whether the plan has nothing to offer, so that a gateway in whole-site mode should read every source. */
export function needsWholeSite({ stance, question }: Contract, knowledge: Knowledge): boolean {
  if (stance === 'refused' || stance === 'chat' || question.length > MAX_QUESTION) return false;
  return stance === 'unknown' || seemsForeign(question, knowledge);
}
