/** Builds a folder of Markdown with each site generator, adds Scout, and compares the import with that of the Markdown. */
import { execFileSync, execSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import sirv from 'sirv';
import { parse, stringify } from 'yaml';
import { installChromium, launchOptions } from './chromium.js';
import { FURNITURE, GENERATORS } from './generator-sites.js';
import { fail, ROOT } from './run.js';

const [pages = '', cases = '', ...evalOptions] = process.argv.slice(2);
if (!pages || !cases) fail('Usage: npm run generators -- MARKDOWN_FOLDER CASES [--lexical]');
/** It is kept, so that a second run installs nothing. */
const WORK = join(tmpdir(), 'scout-generators');
const MOST_LOSS = 0.05;
const CHROME =
  /Edit (this )?page|On this page|Table of contents|Skip to|Section titled|(Made|Built) with (Material|Starlight)/;

/** @type {(path: string, text: string) => void} */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** @type {(...args: string[]) => string} */
function scout(...args) {
  return execFileSync(process.execPath, [join(ROOT, 'dist/cli/main.js'), ...args], { encoding: 'utf8', stdio: 'pipe' });
}

/**
 * The pages with a title, and without the tags and pictures that only their own generator has.
 * @type {(folder: string) => void}
 */
function copyPages(folder) {
  rmSync(folder, { recursive: true, force: true });
  write(join(folder, 'index.md'), '---\ntitle: Front door\n---\n\nChoose a page.\n');
  for (const path of readdirSync(pages, { recursive: true, encoding: 'utf8' }).filter((each) => each.endsWith('.md'))) {
    const [, matter = '', body = ''] =
      /^(?:---\n([^]*?)\n---\n)?([^]*)$/.exec(readFileSync(join(pages, path), 'utf8')) ?? [];
    const plain = body
      .replace(/(?<=\]\()\{[{%][^]*?[%}]\}/g, '/')
      .replace(/\{[{%][^]*?[%}]\}|!\[[^\]]*\]\([^)]*\)/g, '');
    write(join(folder, path), `---\n${stringify({ title: parse(matter)?.title ?? path })}---\n${plain}`);
  }
}

/** @type {(site: string, knowledge: string) => Record<string, number>} */
function measure(site, knowledge) {
  rmSync(knowledge, { recursive: true, force: true });
  scout('init', knowledge, '--from', site, '--name', 'Handbook');
  return JSON.parse(scout('eval', knowledge, cases, '--json', ...evalOptions));
}

/**
 * Asks, follows a link of the site's own without a page load, and finds the question still there.
 * @type {(origin: string, screenshot: string) => Promise<void>}
 */
async function navigate(origin, screenshot) {
  const { question } = JSON.parse(readFileSync(cases, 'utf8').split('\n')[0] ?? '');
  const browser = await chromium.launch({ ...launchOptions(), channel: 'chromium' });
  try {
    const page = await browser.newPage();
    await page.goto(origin, { waitUntil: 'networkidle' });
    const assistant = page.locator('scout-assistant');
    await assistant.getByRole('button').first().click();
    await assistant.evaluate((element, asked) => Object(element).ask(asked), question);
    await page.evaluate(() => Object.assign(window, { isFirstLoad: true }));
    await page.locator('.pagination-nav a, .pagination-links a, .md-footer__link').first().dispatchEvent('click');
    await expect(page.locator('h1').first()).not.toContainText('Front door');
    expect(await page.evaluate(() => 'isFirstLoad' in window), 'The page was loaded anew.').toBe(true);
    await expect(assistant.getByText(question)).toBeVisible();
    await page.screenshot({ path: screenshot });
  } finally {
    await browser.close();
  }
}

installChromium();
copyPages(join(WORK, 'markdown'));
const rows = { markdown: measure(join(WORK, 'markdown'), join(WORK, 'knowledge')) };
const faults = [];
for (const [name, generator] of Object.entries(GENERATORS)) {
  const project = join(WORK, name);
  const site = join(project, generator.out);
  const knowledge = join(project, 'knowledge');
  const server = createServer(sirv(site, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${Object(server.address()).port}/`;
  try {
    const isInstalled = existsSync(join(project, 'installed'));
    for (const [path, text] of Object.entries(generator.files))
      write(join(project, path), text.replace('ORIGIN', origin));
    copyPages(join(project, generator.pages));
    const run = { cwd: project, env: { ...process.env, ASTRO_TELEMETRY_DISABLED: '1' } };
    if (!isInstalled) execSync(generator.install, run);
    write(join(project, 'installed'), '');
    execSync(generator.build, run);

    const figures = measure(site, knowledge);
    Object.assign(rows, { [name]: figures });
    for (const figure of ['right', 'reached'])
      if ((rows.markdown[figure] ?? 0) - (figures[figure] ?? 0) > MOST_LOSS)
        faults.push(`${name}: ${figure} is too low.`);
    const { passages } = parse(readFileSync(join(knowledge, `imported/from-${generator.out}.yaml`), 'utf8'));
    for (const { id, text } of passages)
      if (CHROME.test(text) || Object.values(FURNITURE).some((words) => text.includes(words)))
        faults.push(`${name}: ${id} quotes a menu or footer.`);

    if (evalOptions.includes('--lexical'))
      writeFileSync(join(knowledge, 'scout.yaml'), 'models: { encoder: none }\n', { flag: 'a' });
    scout('build', knowledge, '--out', join(site, 'scout'));
    await navigate(origin, join(WORK, `${name}.png`));
  } catch (error) {
    faults.push(`${name}: ${String(error)}`);
  } finally {
    server.close().closeAllConnections();
  }
}
console.table(rows, ['right', 'astray', 'reached', 'declined']);
if (faults.length > 0) fail(faults.join('\n'));
console.log(`No menu or footer is quoted, and each conversation outlived a navigation. Screenshots are in ${WORK}.`);
