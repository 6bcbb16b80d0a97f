import type { DataFile } from '../../../core/knowledge/data-file.ts';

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
