import { z } from 'zod';
import type { Outcome } from '../../core/cases/expectations.ts';
import { turnSchema, type Conversation } from '../../core/cases/schema.ts';
import type { Memory } from '../../core/engine/remember/memory.ts';
import type { Scout } from '../../core/engine/scout.ts';
import { DataFile, type PackageFile } from '../../core/knowledge/data-file.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import { PackageError, type Fault } from '../../core/knowledge/package-error.ts';
import { formatSchema, listOf, text } from '../../core/knowledge/schema.ts';
import { currentId } from '../import/snapshot/upgrade.ts';
import { askCase } from './run-case.ts';

const CASES_FORMAT = 1;

/** A case's outcome, with a `key` that identifies the case across runs. */
export interface Row extends Outcome {
  key: string;
  question: string;
}
const caseSchema = z
  .strictObject({
    ...turnSchema.partial().shape,
    id: text.optional(),
    about: text.optional(),
    conversation: listOf(turnSchema),
  })
  .refine(
    ({ question, expect, conversation }) => (conversation.length > 0 ? !question && !expect : question),
    'needs, in each case, either a question or a conversation',
  );
const fileSchema = z.strictObject({ format: formatSchema(CASES_FORMAT).optional(), cases: listOf(caseSchema) });

/** The owner's YAML cases, each as a conversation of one turn or more. */
export function readCases(source: PackageFile, knowledge: Knowledge): Conversation[] {
  const file = new DataFile(source);
  const { cases } = file.read(fileSchema);
  const faults = cases.flatMap(({ about }, at): Fault[] =>
    about === undefined || knowledge.entity(about)
      ? []
      : [file.fault(['cases', at, 'about'], `no entity has the id "${about}"`)],
  );
  if (faults.length > 0) throw new PackageError(faults);
  const current = (id: string): string => currentId(id, knowledge);
  return cases.map(({ id, about, question, expect, conversation }) => ({
    id,
    about,
    turns: (question ? [{ question, expect }] : conversation).map((turn) =>
      turn.expect?.sources ? { ...turn, expect: { ...turn.expect, sources: turn.expect.sources.map(current) } } : turn,
    ),
  }));
}

export async function* runCases(cases: Conversation[], scout: Scout): AsyncGenerator<Row> {
  for (const { id, about, turns } of cases) {
    const conversation: { memory?: Memory } = {};
    for (const [at, { question, expect }] of turns.entries()) {
      const asked = turns
        .slice(0, at + 1)
        .map((turn) => turn.question)
        .join(' → ');
      const key = [id, about, asked].filter(Boolean).join(': ');
      yield {
        key,
        question: asked,
        labels: { expect },
        result: await askCase({ id: id ?? key, question, about }, scout, conversation),
      };
    }
  }
}
