import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { installChromium } from './chromium.js';
import { fail, installDependencies, ROOT, step } from './run.js';

const USAGE =
  'npm run qualify -- [--runtime webgpu|cpu] [--model NAME]... [--package FOLDER] [--cases FILE] [--count N] [--out FOLDER]';

/** @returns {import('../e2e/qualify/options.ts').Options} */
function readOptions() {
  const text = /** @type {const} */ ({ type: 'string' });
  const { values } = parseArgs({
    options: { runtime: text, model: { ...text, multiple: true }, package: text, cases: text, count: text, out: text },
  });
  const { runtime = 'webgpu', model: models, count } = values;
  if (runtime !== 'webgpu' && runtime !== 'cpu') throw new Error(`There is no runtime "${runtime}".`);
  if (count !== undefined && !/^[1-9]\d*$/.test(count)) throw new Error('--count takes a whole number above 0.');
  /** @type {(path: string | undefined) => string | undefined} */
  const given = (path) => path && resolve(process.env.INIT_CWD ?? '.', path);
  return {
    runtime,
    models,
    folder: given(values.package) ?? `${ROOT}knowledge`,
    cases: given(values.cases),
    count: count ? Number(count) : undefined,
    out: given(values.out) ?? `${ROOT}qualification`,
  };
}

try {
  // Playwright's workers take no arguments of their own.
  process.env.SCOUT_QUALIFY = JSON.stringify(readOptions());
} catch (error) {
  fail(`${/** @type {Error} */ (error).message}\n${USAGE}`);
}
installDependencies();
installChromium();
step('npm run --silent build:cli');
step('npm run --silent build:browser');
step('npx playwright test --config e2e/qualify');
