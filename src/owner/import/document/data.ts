/** For reading JSON or YAML that follows someone else's schema, and follows it loosely. */
import { tidy } from './text.ts';

export type Data = Record<string, unknown>;

export function isObject(value: unknown): value is Data {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A list's objects, or a lone one. */
export function objectsIn(value: unknown): Data[] {
  return [value].flat().filter(isObject);
}

export function entriesOf(value: unknown): [string, unknown][] {
  return isObject(value) ? Object.entries(value) : [];
}

/** A scalar as one line, and anything else as "". */
export function textIn(value: unknown): string {
  return ['string', 'number', 'boolean'].includes(typeof value) ? tidy(String(value)) : '';
}
