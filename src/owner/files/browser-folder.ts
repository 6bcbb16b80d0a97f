import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of the built browser files. It is beside the built CLI, whose chunks may be one folder further down. */
export function browserFolder(): string {
  const here = dirname(fileURLToPath(import.meta.url));
  const folder = [join(here, '../browser'), join(here, '../../browser')].find((path) =>
    existsSync(join(path, 'scout.js')),
  );
  if (!folder) throw new Error('The browser files have not been built. Run "npm run build".');
  return folder;
}
