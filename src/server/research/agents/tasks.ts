import { z } from 'zod';
import { shorten } from '../../../core/language/text/text.ts';
import type { Prompt } from '../../cascade/chat-model.ts';
import { readObject, type Task } from '../../cascade/task.ts';
import prompts from './prompts.ts';
import { oneLine, type Result } from './results.ts';

export const SOURCE_TYPES = ['docs', 'paper', 'blog', 'forum', 'news', 'other'] as const;
export const FACT_TYPES = ['definition', 'number', 'date', 'name', 'none'] as const;
const MAX_TEXT_LENGTH = 200;

/** A task whose prompt is fixed instructions and one input, and whose answer is a JSON object. */
interface JsonTask<Input, Value> extends Task<Value> {
  prompt(input: Input): Prompt;
}

export interface Item {
  question: string;
  result: Result;
}

function jsonTask<Input, Value>(
  name: 'planner' | 'triage' | 'reader',
  schema: z.ZodType<Value>,
  maxTokens: number,
  write: (input: Input) => string,
  labelOf: (value: Value) => unknown[],
): JsonTask<Input, Value> {
  const { type, properties, required } = z.toJSONSchema(schema);
  const shape = { type, properties, required, additionalProperties: false };
  const format = { type: 'json_schema', json_schema: { name, strict: true, schema: shape } };
  return {
    name,
    prompt: (input) => ({
      messages: [
        { role: 'system', content: prompts[name].join('\n') },
        { role: 'user', content: write(input) },
      ],
      maxTokens,
      format,
    }),
    read(reply) {
      const value = readObject(reply, schema);
      return value ? { value, label: labelOf(value).join() } : undefined;
    },
  };
}

/** Encoded as JSON, so that a result's text cannot escape its field and pose as the question. */
const writeItem = ({ question, result }: Item): string => JSON.stringify({ question, ...result });
const brief = (text: string): string => shorten(oneLine(text), MAX_TEXT_LENGTH);

export const planner = jsonTask(
  'planner',
  z.object({
    queries: z.array(z.string()).overwrite((queries) => queries.map(brief).filter(Boolean)),
  }),
  100,
  (question: string) => question,
  ({ queries }) => queries,
);

/** Agreement is measured on the labels only, since free text (`reason`, `key_fact`) differs between models. */
export const triage = jsonTask(
  'triage',
  z.object({ reason: z.string().overwrite(brief), relevant: z.boolean(), source_type: z.enum(SOURCE_TYPES) }),
  120,
  writeItem,
  (value) => [value.relevant, value.source_type],
);

export const reader = jsonTask(
  'reader',
  z.object({ key_fact: z.string().overwrite(oneLine), answers_question: z.boolean(), fact_type: z.enum(FACT_TYPES) }),
  200,
  writeItem,
  (value) => [value.answers_question, value.fact_type],
);

export const writer: Task<string> = { name: 'writer', read: (value) => ({ label: value, value }) };

/** The tasks that a student can be trained and certified for. */
export const STUDENT_TASKS: Task[] = [triage, reader];
