import type { DataFile } from '../../../core/knowledge/data-file.ts';

/** The key by which each kind of YAML or JSON file is known, whatever the file is called. */
const ROLES = {
  imported: 'snapshot',
  entities: 'content',
  passages: 'content',
  basics: 'resume',
  cases: 'cases',
  reviewed: 'reviewed',
  corrections: 'corrections',
} as const;

export function roleOf(file: DataFile): (typeof ROLES)[keyof typeof ROLES] | undefined {
  const { keys } = file;
  return Object.entries(ROLES).find(([key]) => keys.includes(key))?.[1];
}
