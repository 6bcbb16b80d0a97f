import { execSync } from 'node:child_process';
import { fail, ROOT } from './run.js';

/**
 * dependency-cruiser passes when it cannot parse the source, so what it read is counted.
 * @returns {void}
 */
export function checkImports() {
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
