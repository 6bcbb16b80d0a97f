import type { z } from 'zod';

/** An answer that can be served. Two agree if their labels are the same. */
export interface Reading<Value> {
  label: string;
  value: Value;
}

/** One kind of call, for which a student is calibrated and certified on its own. */
export interface Task<Value = unknown> {
  name: string;
  /** Gives nothing for a reply that is not valid. */
  read(reply: string): Reading<Value> | undefined;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The JSON object in a reply, which a model may have wrapped in a fence or in talk. */
export function readObject<Value>(reply: string, schema: z.ZodType<Value>): Value | undefined {
  return schema.safeParse(parseJson(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1))).data;
}

const sortKeys = (_: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Kept apart from research's tasks, whose students a client of the API must not teach. */
export const CLIENT_PREFIX = 'api:';

/** A task of which only the name is known. Answers agree if they are the same JSON, or the same words. */
export function clientTask(name: string): Task<string> {
  return {
    name: CLIENT_PREFIX + name,
    read(value) {
      const json = parseJson(value);
      const words = value.toLowerCase().replace(/\s+/g, ' ').trim().replace(/\.$/, '');
      const label = typeof json === 'object' ? JSON.stringify(json, sortKeys) : words;
      return label ? { label, value } : undefined;
    },
  };
}
