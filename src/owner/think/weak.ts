import type { Statement } from '../../core/engine/contract/contract.ts';
import { isLongProse } from '../../core/engine/decide/make-contract.ts';
import type { Scout } from '../../core/engine/scout.ts';
import { readWords, writeWords } from '../../core/language/words.ts';
import { entryId } from '../package/reviewed-wording.ts';

/** Weakest first. */
const REASONS = ['voted down', 'repaired', 'quoted'] as const;
export type Weakness = (typeof REASONS)[number];

/** A question, and what is known of the answer that it got. */
export interface ObservedAnswer {
  question: string;
  about?: string | null;
  kind?: string | null;
  attempts?: number;
  vote?: string | null;
}

/** A statement whose answer was weak, and for which a short answer should be proposed. */
export interface WeakAnswer {
  id: string;
  statement: Statement;
  /** The first question that led to the statement, without out-of-vocabulary words such as the visitor's name. */
  question: string;
  reason: Weakness;
  count: number;
}

function weaknessOf({ kind, attempts = 0, vote }: ObservedAnswer): Weakness | undefined {
  if (vote) return vote === 'down' ? 'voted down' : undefined;
  if (kind === 'quoted') return 'quoted';
  return kind === 'generated' && attempts > 1 ? 'repaired' : undefined;
}

/** Plans each question again, since a log may be out of date or forged. The weakest and commonest come first. */
export async function findWeak(observed: ObservedAnswer[], scout: Scout): Promise<WeakAnswer[]> {
  const found = new Map<string, WeakAnswer>();
  const rank = ({ reason }: Pick<WeakAnswer, 'reason'>): number => REASONS.indexOf(reason);
  for (const each of observed) {
    const reason = weaknessOf(each);
    if (!reason) continue;
    const about = each.about ?? undefined;
    // Approved wording is mainly for visitors who load no model, so lexical search is tried before the search models.
    const lexical = await scout.plan(each.question, { about, semantics: undefined });
    const { contract } = lexical.contract.stance === 'unknown' ? await scout.plan(each.question, { about }) : lexical;
    const { language, index, names } = scout.knowledge;
    const known = readWords(each.question, language).filter(
      ({ stop, stem }) => stop || index.has(stem) || names.has(stem),
    );
    for (const statement of contract.statements.filter((one) => isLongProse(one, scout.knowledge))) {
      const id = entryId({ replaces: statement.text, sources: statement.sources.map((source) => source.id) });
      const weak = found.get(id) ?? {
        id,
        statement,
        question: writeWords(known),
        reason,
        count: 0,
      };
      found.set(id, { ...weak, count: weak.count + 1, reason: rank({ reason }) < rank(weak) ? reason : weak.reason });
    }
  }
  return [...found.values()].sort((a, b) => rank(a) - rank(b) || b.count - a.count);
}
