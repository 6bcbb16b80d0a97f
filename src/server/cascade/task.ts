import type { z } from 'zod';

/** A valid reply. Two replies agree if their labels are equal. */
export interface ParsedReply<Value> {
  label: string;
  value: Value;
}

/** One kind of call, for which a student is calibrated and certified on its own. */
export interface Task<Value = unknown> {
  name: string;
  /** Returns `undefined` for an invalid reply. */
  read(reply: string): ParsedReply<Value> | undefined;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The JSON object in a reply, which a model may have wrapped in a code fence or in prose. */
export function readObject<Value>(reply: string, schema: z.ZodType<Value>): Value | undefined {
  return schema.safeParse(parseJson(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1))).data;
}

const sortKeys = (_: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Prefixes API clients' task names, so that a client cannot add training rows to research's tasks. */
export const CLIENT_PREFIX = 'api:';

/** An API client's task, which has no schema. Replies agree if they are the same JSON, or the same normalised text. */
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
