import { taskFor } from '../engine/compose/tasks.ts';
import type { Scout } from '../engine/scout.ts';
import type { Source } from '../knowledge/sources.ts';
import type { Conversation } from './schema.ts';

export const CASES_FORMAT = 1;

export interface CaseFile {
  format: typeof CASES_FORMAT;
  conversations: Conversation[];
}

const PUBLIC_CASES = 16;
const SAMPLED = 100;

/** Up to `count` of the items, evenly spaced. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  const step = Math.max(1, items.length / count);
  return Array.from({ length: Math.min(count, items.length) }, (_, at) => items[Math.floor(at * step)] as Item);
}

function questionFor({ phrasings, title, fact, entity }: Source): string | undefined {
  return fact ? `${entity?.name} ${fact.key}` : (title ?? phrasings?.[0]);
}

/**
 * Builds the qualification page's test cases from the bundle, since the owner's cases are private. Keeps only those
 * answered correctly with no model, so that a failure points at the device. Cases that call the model come first.
 */
export async function publicCases(scout: Scout): Promise<Conversation[]> {
  const conversations: Conversation[] = [];
  const others: Conversation[] = [];
  for (const source of spread(scout.knowledge.sources.filter(questionFor), SAMPLED)) {
    const question = questionFor(source) ?? '';
    const about = source.entity?.id;
    const { answer, plan } = await scout.ask(question, { about });
    if (answer.stance === 'unknown' || !answer.sources.some(({ id }) => id === source.id)) continue;
    const callsModel = taskFor(plan.contract, scout.knowledge) !== undefined;
    (callsModel ? conversations : others).push({ about, turns: [{ question, expect: { sources: [source.id] } }] });
  }
  return [...spread(conversations, PUBLIC_CASES), ...spread(others, Math.max(0, PUBLIC_CASES - conversations.length))];
}
