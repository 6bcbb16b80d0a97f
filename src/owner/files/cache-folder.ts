import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** A path in Scout's cache, which lies outside any checkout. The folder may not exist yet. */
export function cacheDir(...parts: string[]): string {
  const { SCOUT_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(SCOUT_CACHE || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'scout'), ...parts);
}
