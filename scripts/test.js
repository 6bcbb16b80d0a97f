import { installChromium } from './chromium.js';
import { checkImports } from './imports.js';
import { installDependencies, step, stepAside } from './run.js';

installDependencies();
installChromium();
// It takes as long as all the other static checks together.
const linted = stepAside('npx eslint .');
step('npx prettier --check .');
step('npx tsc');
checkImports();
step('npm run --silent build');
step('node scripts/reference.js --check');
step('npx publint --strict');
step('npx size-limit');
await linted;
step('npx vitest run');
step('npx playwright test');
