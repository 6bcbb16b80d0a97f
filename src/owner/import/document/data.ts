/** For telling what a JSON or YAML file is, and reading one that follows someone else's schema loosely. */
import type { DataFile } from '../../../core/knowledge/data-file.ts';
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

/** The top-level key that identifies each kind of YAML or JSON file, whatever its name. The first match wins. */
const ROLES = {
  imported: 'snapshot',
  entities: 'content',
  passages: 'content',
  basics: 'resume',
  openapi: 'api',
  swagger: 'api',
  cases: 'cases',
  reviewed: 'reviewed',
  corrections: 'corrections',
} as const;

export function roleOf(file: DataFile): (typeof ROLES)[keyof typeof ROLES] | undefined {
  const { keys } = file;
  return Object.entries(ROLES).find(([key]) => keys.includes(key))?.[1];
}
