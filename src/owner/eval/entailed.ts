import type { Outcome } from '../../core/cases/expectations.ts';
import { draftSchema } from '../../core/cases/schema.ts';
import { askAbout } from '../../core/engine/compose/second-reading.ts';
import type { Scout } from '../../core/engine/scout.ts';
import { callsTo } from './run-case.ts';

/**
 * Whether the server's model finds a draft or a generated answer in its sources. Undefined for other answers. `line` is
 * the case's parsed JSON.
 */
export async function isEntailed(
  { result, question }: Outcome & { question: string },
  line: unknown,
  { knowledge, runtime }: Scout,
): Promise<boolean | undefined> {
  const { data } = draftSchema.safeParse(line);
  const draft = data?.draft ?? (result.kind === 'generated' ? result.text : undefined);
  const texts = (data?.sources ?? result.sources ?? []).flatMap((id, at) => {
    const source = knowledge.source(id);
    return source ? [source.title ?? [], result.excerpts?.[at] ?? source.text].flat().join(': ') : [];
  });
  if (!runtime || draft === undefined || texts.length === 0) return undefined;
  const values = { text: texts.join('\n'), question: data ? (data.question ?? '') : question, draft };
  return (await askAbout('adds', values, callsTo(runtime), knowledge)) === false;
}
