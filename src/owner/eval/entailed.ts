import type { Outcome } from '../../core/cases/expectations.ts';
import { draftSchema } from '../../core/cases/schema.ts';
import type { Scout } from '../../core/engine/scout.ts';
import { ENTAILMENT_THRESHOLD, entailmentOf, premiseOf, type Entailment } from '../entailment/entailment.ts';

/**
 * Whether a draft or generated answer is entailed by its sources. Undefined for other answers. `line` is the case's
 * parsed JSON.
 */
export async function isEntailed(
  { result }: Outcome,
  line: unknown,
  entails: Entailment,
  { knowledge }: Scout,
): Promise<boolean | undefined> {
  const { data } = draftSchema.safeParse(line);
  const text = data?.draft ?? (result.kind === 'generated' ? result.text : undefined);
  if (text === undefined) return undefined;
  const premises = (data?.sources ?? result.sources ?? []).flatMap((id, at) => {
    const source = knowledge.source(id);
    return source ? premiseOf({ ...source, text: result.excerpts?.[at] ?? source.text }, knowledge) : [];
  });
  return (await entailmentOf(text, premises, entails, knowledge)) >= ENTAILMENT_THRESHOLD;
}
