import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** The folder of the built browser files. It is beside the built CLI, whose chunks may be one folder further down. */
export function browserFolder(): string {
  const folder = ['../browser', '../../browser']
    .map((path) => join(import.meta.dirname, path))
    .find((path) => existsSync(join(path, 'scout.js')));
  if (!folder) throw new Error('The browser files have not been built. Run "npm run build".');
  return folder;
}
