import { execSync } from 'node:child_process';
import { installChromium } from './chromium.js';
import { fail, installDependencies, ROOT, step, stepAside } from './run.js';

/**
 * dependency-cruiser passes when it cannot parse the source, so what it read is counted.
 * @returns {void}
 */
function checkImports() {
  const command = 'npx depcruise src workers --config .dependency-cruiser.js';
  console.log(`\n> ${command}`);
  const output = execSync(`${command} --output-type json`, { cwd: ROOT, encoding: 'utf8', maxBuffer: 2 ** 28 });
  /** @type {import('dependency-cruiser').ICruiseResult} */
  const { modules, summary } = JSON.parse(output);
  const read = modules.filter(({ source, dependencies }) => /^src\/.*\.ts$/.test(source) && dependencies.length > 0);
  if (read.length === 0) fail('dependency-cruiser read no module.');
  for (const { rule, from, to } of summary.violations) console.error(`${rule.name}: ${from} → ${to}`);
  if (summary.error > 0) fail(`\nFailed: ${command}`);
  console.log(`${summary.totalCruised} modules import in the right direction.`);
}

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
