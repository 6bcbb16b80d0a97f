import type { Clause } from './clauses.ts';
import { forDrafts } from './draft-language.ts';
import type { Language } from './language.ts';
import { outside } from './phrases.ts';
import { unique } from './text/text.ts';

type Cost = 'free' | 'paid';

/** Whether the clauses say free, paid or both. This lets "for a fee" answer "Is it free?", with no word in common. */
export function costsOf(clauses: Clause[], language: Language): Cost[] {
  const costs = clauses.flatMap(({ words, negated }): Cost[] => {
    // The "free" of "sugar-free" is not about price.
    const free = language.cues.free.find(words).filter(({ from }) => words[from]?.before !== '-');
    const rest = outside(words, free);
    const isPaid = forDrafts(language).cues.paid.test(rest) || rest.some(({ norm }) => /\p{Sc}/u.test(norm));
    const stillNegated = negated && rest.some((word) => language.is('negators', word));
    if (isPaid) return negated ? ['free'] : free.length > 0 ? ['free', 'paid'] : ['paid'];
    return free.length > 0 ? [stillNegated ? 'paid' : 'free'] : [];
  });
  return unique(costs);
}
