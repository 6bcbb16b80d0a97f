import { execSync } from 'node:child_process';
import { chromiumOnPath } from './chromium.js';
import { attempt, fail, installDependencies, ROOT, step } from './run.js';

/** @returns {void} */
function installChromium() {
  if (chromiumOnPath()) return;
  const root = process.getuid?.() === 0;
  // Only root can install the system libraries that Playwright's build needs.
  if (attempt('npx playwright install chromium') && (!root || attempt('npx playwright install-deps chromium'))) return;
  if (root && attempt('apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium')) return;
  fail('Chromium could not be installed. Put one on PATH and run this again.');
}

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
step('npx prettier --check .');
step('npx eslint .');
step('npx tsc');
checkImports();
step('npm run --silent build');
step('node scripts/reference.js --check');
step('npx size-limit');
step('npx vitest run');
step('npx playwright test');
