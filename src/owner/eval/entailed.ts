import type { Outcome } from '../../core/cases/expectations.ts';
import { draftSchema } from '../../core/cases/schema.ts';
import type { Scout } from '../../core/engine/scout.ts';
import { ENTAILED, entailmentOf, premiseOf, type Entailment } from '../entailment/entailment.ts';

/** The entailment model's view of a draft, or of a generated answer. `written` is the case's line. */
export async function isEntailed(
  { result }: Outcome,
  written: unknown,
  entails: Entailment,
  { knowledge }: Scout,
): Promise<boolean | undefined> {
  const { data } = draftSchema.safeParse(written);
  const text = data?.draft ?? (result.kind === 'generated' ? result.text : undefined);
  if (text === undefined) return undefined;
  const premises = (data?.sources ?? result.sources ?? []).flatMap((id, at) => {
    const source = knowledge.source(id);
    return source ? premiseOf({ ...source, text: result.excerpts?.[at] ?? source.text }, knowledge) : [];
  });
  return (await entailmentOf(text, premises, entails, knowledge)) >= ENTAILED;
}
