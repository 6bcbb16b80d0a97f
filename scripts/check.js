/** The quick checks. The linter and the compiler keep caches, so a second run reads only what has changed. */
import { checkImports } from './imports.js';
import { installDependencies, step, stepAside } from './run.js';

const CACHE = 'node_modules/.cache';

installDependencies();
const linted = stepAside(`npx eslint . --cache --cache-location ${CACHE}/eslint`);
step(`npx tsc --incremental --tsBuildInfoFile ${CACHE}/tsc`);
checkImports();
step('npx vitest run --project "unit*"');
await linted;
