import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { attempt, fail } from './run.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** @returns {string | undefined} */
export function chromiumOnPath() {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** @returns {void} */
export function installChromium() {
  if (chromiumOnPath()) return;
  const root = process.getuid?.() === 0;
  // Only root can install the system libraries that Playwright's build needs.
  if (attempt('npx playwright install chromium') && (!root || attempt('npx playwright install-deps chromium'))) return;
  if (root && attempt('apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium')) return;
  fail('Chromium could not be installed. Put one on PATH and run this again.');
}

/**
 * Playwright's options for a Chromium that can reach no other machine. Names under .test stand for hosts on plain HTTP.
 * @param {string[]} flags
 * @returns {{ executablePath: string | undefined, args: string[] }}
 */
export function launchOptions(...flags) {
  return {
    executablePath: chromiumOnPath(),
    args: [
      '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
      '--no-proxy-server',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--no-first-run',
      ...flags,
    ],
  };
}
