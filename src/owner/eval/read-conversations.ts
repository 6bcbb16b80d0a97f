import { join } from 'node:path';
import { caseSchema, labelsSchema, type Conversation } from '../../core/cases/schema.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import { readInput } from '../files/files.ts';
import { readCases } from './owner-cases.ts';

/**
 * Reads the cases of `scout eval` as conversations for the element. Lines with a `history` are left out, since the
 * element keeps its own history and cannot be given one.
 */
export async function readConversations(
  folder: string,
  cases: string | undefined,
  knowledge: Knowledge,
): Promise<Conversation[]> {
  const file = await readInput(cases ?? join(folder, 'cases.yaml'));
  const fromLine = (line: string): Conversation[] => {
    const { id, about, question, history, expect, key } = caseSchema.extend(labelsSchema.shape).parse(JSON.parse(line));
    const turn = { question, expect, key } as Conversation['turns'][number];
    return history?.length ? [] : [{ id: String(id), about: about ?? undefined, turns: [turn] }];
  };
  const conversations = /\.ya?ml$/i.test(file.path)
    ? readCases(file, knowledge)
    : file.text.split('\n').flatMap((line) => (line.trim() ? fromLine(line) : []));
  if (conversations.length === 0) throw new Error(`${file.path} holds no cases that an element can be asked.`);
  return conversations;
}
