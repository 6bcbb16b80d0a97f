import type { Outcome } from '../../core/cases/expectations.ts';
import {
  draftSchema,
  type AnswerResult,
  type Case,
  type Draft,
  type PlanResult,
  type VerifyResult,
} from '../../core/cases/schema.ts';
import type { Calls } from '../../core/engine/compose/call.ts';
import { reasonsAgainst, verify } from '../../core/engine/compose/judge.ts';
import { askAbout } from '../../core/engine/compose/second-reading.ts';
import type { Task } from '../../core/engine/compose/tasks.ts';
import { sourcesOf } from '../../core/engine/contract/contract.ts';
import { quoteWhole } from '../../core/engine/decide/excerpt.ts';
import type { Plan, PlanOptions } from '../../core/engine/plan/plan.ts';
import type { Memory } from '../../core/engine/remember/memory.ts';
import type { Scout } from '../../core/engine/scout.ts';
import type { Runtime } from '../../core/engine/types/runtime.ts';
import { recall } from './recall.ts';

const idsOf = (items: { id: string }[]): string[] => items.map(({ id }) => id);

export async function optionsOf({ about, history }: Case, scout: Scout): Promise<PlanOptions> {
  return { about: about ?? undefined, memory: await recall(history ?? [], scout) };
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
  const options = await optionsOf(item, scout);
  const startedAt = performance.now();
  const plan = await scout.plan(item.question, options);
  return summary(item.id, plan, startedAt);
}

/** Answers a case. Pass the same `conversation` object for every turn to carry the memory from one to the next. */
export async function askCase(item: Case, scout: Scout, conversation?: { memory?: Memory }): Promise<AnswerResult> {
  const options = await optionsOf(item, scout);
  const startedAt = performance.now();
  const { answer, plan, memory } = await scout.ask(item.question, { ...options, ...conversation });
  if (conversation) conversation.memory = memory;
  const { text, kind, attempts, sources, related = [], trace } = answer;
  const promptTokens = trace.drafts[0]?.promptTokens ?? null;
  const links = sources.flatMap(({ url }) => url ?? []);
  return {
    ...summary(item.id, plan, startedAt),
    stance: answer.stance,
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

/** The calls of a command that has no deadline. */
function callsTo(runtime: Runtime): Calls {
  return { runtime, signal: new AbortController().signal, deadline: Infinity, drafts: [] };
}

/** Checks a draft as for a visitor. With no model, one that only a second reading could stop passes, with its `doubts`. */
export async function verifyDraft(
  { id, question, history, sources, draft }: Draft,
  { knowledge, runtime }: Scout,
): Promise<VerifyResult> {
  const unknown = sources.filter((source) => !knowledge.source(source));
  if (unknown.length > 0) {
    return {
      id,
      ok: false,
      reasons: [{ code: 'source', message: `The package has no source ${unknown.join(', ')}.` }],
    };
  }
  const evidence = sources
    .flatMap((source) => knowledge.source(source) ?? [])
    .map((source) => quoteWhole(source, knowledge));
  const earlier = history?.findLast(({ role }) => role === 'user')?.text;
  const task: Task = { question: question ?? '', earlier, evidence, stance: 'stated', shape: 'answer' };
  const verification = verify(draft, task, knowledge);
  const { doubts } = verification;
  const reasons = runtime
    ? await reasonsAgainst(verification, task, { ...callsTo(runtime), knowledge })
    : verification.reasons;
  return { id, ok: reasons.length === 0, reasons, ...(doubts.length > 0 && { doubts }) };
}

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
