import type { PlanResult, AnswerResult, VerifyResult } from '../../core/cases/results.ts';
import type { Case, Draft } from '../../core/cases/schema.ts';
import { sourcesOf } from '../../core/engine/contract/contract.ts';
import { quote } from '../../core/engine/contract/statement.ts';
import type { Plan, PlanOptions } from '../../core/engine/plan/plan.ts';
import type { Memory } from '../../core/engine/remember/memory.ts';
import type { Scout } from '../../core/engine/scout.ts';
import { recall } from '../../core/engine/understand/recall.ts';
import { Verifier } from '../../core/engine/verify/verifier.ts';

const idsOf = (items: { id: string }[]): string[] => items.map(({ id }) => id);

export function optionsOf({ about, history }: Case, { knowledge }: Scout): PlanOptions {
  return { about: about ?? undefined, memory: recall(history ?? [], knowledge) };
}

function summary(id: Case['id'], { contract, retrieved }: Plan, startedAt: number): PlanResult {
  const ms = Math.round((performance.now() - startedAt) * 100) / 100;
  return {
    id,
    stance: contract.stance,
    entities: idsOf(contract.entities),
    retrieved: idsOf(retrieved),
    sources: idsOf(sourcesOf(contract)),
    ms,
  };
}

export async function planCase(item: Case, scout: Scout): Promise<PlanResult> {
  const startedAt = performance.now();
  const plan = await scout.plan(item.question, optionsOf(item, scout));
  return summary(item.id, plan, startedAt);
}

/** Answers a case. Pass the same `conversation` object for every turn to carry the memory from one to the next. */
export async function askCase(item: Case, scout: Scout, conversation?: { memory?: Memory }): Promise<AnswerResult> {
  const startedAt = performance.now();
  const { answer, plan, memory } = await scout.ask(item.question, { ...optionsOf(item, scout), ...conversation });
  if (conversation) conversation.memory = memory;
  const { text, kind, attempts, sources, related = [], trace } = answer;
  const promptTokens = trace.drafts[0]?.promptTokens ?? null;
  const links = sources.flatMap(({ url }) => url ?? []);
  return {
    ...summary(item.id, plan, startedAt),
    sources: idsOf(sources),
    text,
    kind,
    links,
    ...(['generated', 'reviewed'].includes(kind) && { excerpts: sources.map((source) => source.text) }),
    related: related.map((each) => ({ id: each.id, title: each.title, text: each.text, url: each.url })),
    attempts,
    promptTokens,
    trace,
  };
}

export async function verifyDraft(
  { id, question, sources, draft }: Draft,
  { knowledge, semantics }: Scout,
): Promise<VerifyResult> {
  const unknown = sources.filter((source) => !knowledge.source(source));
  if (unknown.length > 0) {
    return {
      id,
      ok: false,
      reasons: [{ code: 'source', message: `The package has no source ${unknown.join(', ')}.` }],
    };
  }
  const statements = sources.flatMap((source) => knowledge.source(source) ?? []).map((source) => quote(source));
  const verifier = new Verifier({ question: question ?? '', statements }, knowledge, semantics?.encoder);
  const { reasons } = await verifier.check(draft);
  return { id, ok: reasons.length === 0, reasons };
}
