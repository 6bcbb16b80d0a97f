import type { LocalRuntime } from '../../src/browser/qualification/results.ts';

/** What `npm run qualify` was given. Paths are absolute. */
export interface Options {
  runtime: LocalRuntime;
  models?: string[];
  folder: string;
  cases?: string;
  count?: number;
  out: string;
}

export function readOptions(): Options {
  if (!process.env.SCOUT_QUALIFY) throw new Error('Run this with "npm run qualify".');
  return JSON.parse(process.env.SCOUT_QUALIFY) as Options;
}
