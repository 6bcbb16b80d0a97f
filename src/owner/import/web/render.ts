/** Renders pages in a real browser. Playwright is installed on first use, to keep it out of an ordinary install. */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { Browser, BrowserType } from '@playwright/test';
import sirv from 'sirv';
import { refuse } from '../../../core/knowledge/package-error.ts';
import { cacheDir } from '../../files/cache-folder.ts';
import type { SourceFile } from '../document/reading.ts';
import { SCREEN } from '../html/styles.ts';
import { AGENT } from '../publication/access.ts';
import { TIMEOUT_S } from './fetch.ts';

const PLAYWRIGHT = 'playwright-core';
const VERSION = '1.66';
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
/** The longest wait for the network to go idle, which never happens on a page that polls. */
const NETWORK_IDLE_MS = 5000;

type Log = (message: string) => void;
export type Render = (file: SourceFile, url: string) => Promise<SourceFile>;

/** Playwright's folder: the project's own copy, else the one in the cache, which is installed if missing. */
async function playwrightPath(log: Log): Promise<string> {
  const folder = cacheDir('playwright');
  const find = (): string =>
    createRequire(import.meta.url).resolve(`${PLAYWRIGHT}/package.json`, { paths: [import.meta.dirname, folder] });
  try {
    return dirname(find());
  } catch {
    log(`Installing Playwright in ${folder}.`);
    const npm = [
      'install',
      '--prefix',
      process.platform === 'win32' ? `"${folder}"` : folder,
      '--no-audit',
      '--ignore-scripts',
      `${PLAYWRIGHT}@${VERSION}`,
    ];
    await promisify(execFile)('npm', npm, { shell: process.platform === 'win32' });
    return join(folder, 'node_modules', PLAYWRIGHT);
  }
}

async function launch(log: Log): Promise<Browser> {
  const path = await playwrightPath(log);
  const { chromium } = createRequire(import.meta.url)(path) as { chromium: BrowserType };
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!executablePath && !existsSync(chromium.executablePath())) {
    log('Installing Chromium.');
    await promisify(execFile)(process.execPath, [join(path, 'cli.js'), 'install', 'chromium', '--no-shell']);
  }
  return chromium.launch({ executablePath: executablePath ?? chromium.executablePath() });
}

/** Runs in the page. Gives its HTML with each element's computed style in the place of the style sheets. */
async function capture(): Promise<string> {
  // Some sections are drawn only once they are scrolled to.
  for (let step = 0; step < 30 && step * innerHeight < document.documentElement.scrollHeight; step++) {
    scrollTo({ top: step * innerHeight, behavior: 'instant' });
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  for (const animation of document.getAnimations())
    if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
  const inert = document.implementation.createHTMLDocument();
  const copy = (node: Node): Node[] => {
    if (!(node instanceof Element)) return [inert.importNode(node)];
    if (node instanceof HTMLSlotElement && node.assignedNodes().length > 0) return node.assignedNodes().flatMap(copy);
    if (node.matches('style, link[rel~=stylesheet], noscript, scout-assistant')) return [];
    const element = inert.importNode(node);
    const style = getComputedStyle(node);
    const isUnseen =
      style.visibility !== 'visible' ||
      (style.opacity === '0' && node.childElementCount + (node.textContent ?? '').length > 0);
    element.setAttribute(
      'style',
      `display:${isUnseen ? 'none' : style.display};text-decoration:${style.textDecorationLine}`,
    );
    const mark = /^"([✓✔✗✘✕✖×])/.exec(getComputedStyle(node, '::before').content)?.[1];
    element.append(mark ? `${mark} ` : '', ...Array.from((node.shadowRoot ?? node).childNodes).flatMap(copy));
    return [element];
  };
  return `<!doctype html>${(copy(document.documentElement)[0] as Element).outerHTML}`;
}

/** Launches a browser, passes `work` a function that renders pages in it, and closes it afterwards. */
export async function withBrowser<Result>(log: Log, work: (render: Render) => Promise<Result>): Promise<Result> {
  const browser = await launch(log).catch((error: Error) => {
    throw new Error(`--render needs Playwright and Chromium, which could not be started: ${error.message}`);
  });
  try {
    const context = await browser.newContext({
      viewport: SCREEN,
      serviceWorkers: 'block',
      acceptDownloads: false,
      userAgent: `Mozilla/5.0 Chrome/${browser.version()} ${AGENT}`,
    });
    return await work(async (file, url) => {
      const page = await context.newPage();
      // A script that never yields would hold up the capture, which has no time limit of its own.
      const timer = setTimeout(() => void page.close(), TIMEOUT_S * 1000);
      try {
        // Block any navigation after the first, so that a script cannot redirect to another page or site.
        let navigations = 0;
        await page.route('**', (route) => {
          const request = route.request();
          if (['image', 'media', 'font'].includes(request.resourceType())) return route.abort();
          return request.isNavigationRequest() && navigations++ > 0 ? route.fulfill({ status: 204 }) : route.continue();
        });
        await page.goto(url, { waitUntil: 'domcontentloaded' });
        await page.waitForLoadState('networkidle', { timeout: NETWORK_IDLE_MS }).catch(() => undefined);
        return {
          ...file,
          bytes: Buffer.from(await page.evaluate(capture)),
          charset: 'utf-8',
          stylesheets: undefined,
          isRendered: true,
        };
      } catch (error) {
        return refuse(file.path, `could not be drawn in ${TIMEOUT_S} s: ${(error as Error).message.split('\n')[0]}`);
      } finally {
        clearTimeout(timer);
        await page.close();
      }
    });
  } finally {
    await browser.close();
  }
}

/** Serves a folder locally at `base`, and renders its HTML pages. */
export async function renderFiles(root: string, files: SourceFile[], base: string, log: Log): Promise<SourceFile[]> {
  const prefix = new URL(base, 'http://localhost').pathname.replace(/\/?$/, '/');
  const serve = sirv(root, { dev: true });
  const server = createServer((request, response) => {
    if (request.url?.startsWith(prefix)) request.url = request.url.slice(prefix.length - 1);
    serve(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  try {
    return await withBrowser(log, async (render) => {
      const rendered: SourceFile[] = [];
      for (const file of files) {
        const path = file.path
          .replace(/(^|\/)index\.html$/, '$1')
          .split('/')
          .map(encodeURIComponent)
          .join('/');
        rendered.push(file.format === 'html' ? await render(file, origin + prefix + path) : file);
      }
      return rendered;
    });
  } finally {
    server.close().closeAllConnections();
  }
}
