import { exec, spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/**
 * Runs a command line in the project's root.
 * @param {string} command
 * @returns {boolean} Whether it succeeded.
 */
export function attempt(command) {
  return spawnSync(command, { cwd: ROOT, stdio: 'inherit', shell: true }).status === 0;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a command line, and ends the process if it fails.
 * @param {string} command
 * @returns {void}
 */
export function step(command) {
  console.log(`\n> ${command}`);
  if (!attempt(command)) fail(`\nFailed: ${command}`);
}

/**
 * Starts a command line beside whatever runs next. Its output waits until this process is idle.
 * @param {string} command
 * @returns {Promise<void>} The process ends instead if the command fails.
 */
export function stepAside(command) {
  return new Promise((resolve) => {
    exec(command, { cwd: ROOT, maxBuffer: Infinity }, (error, stdout, stderr) => {
      console.log(`\n> ${command}\n${stdout}${stderr}`);
      if (error) fail(`Failed: ${command}`);
      resolve();
    });
  });
}

/**
 * Installs the dependencies in a fresh clone, and again when the lock file has changed.
 * @returns {void}
 */
export function installDependencies() {
  const installed = `${ROOT}node_modules/.package-lock.json`;
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(`${ROOT}package-lock.json`).mtimeMs) return;
  // The build tools are development dependencies, which NODE_ENV=production would leave out.
  step(`npm ${existsSync(installed) ? 'install --no-save' : 'ci'} --include=dev --ignore-scripts --no-audit --no-fund`);
}
