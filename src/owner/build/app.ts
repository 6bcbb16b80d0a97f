import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { HEAD_FORMAT, type Head } from '../../core/knowledge/shard-format.ts';
import { LOCALES, matchLanguage, REGISTRY } from '../../core/language/locale.ts';
import { RUNTIME_CODE, type AppBuild } from '../../core/site/app-build.ts';
import { CASES_FILE, PAGE_FILE, SCRIPT_FILE as QUALIFICATION_SCRIPT } from '../../core/site/qualification-files.ts';
import { SERVICE_WORKER_FILE } from '../../core/site/service-worker-file.ts';
import {
  ASSETS_FOLDER,
  MANIFEST_FILE,
  PACKED_ENDING,
  shardFile,
  vectorFiles,
  type PackageFiles,
} from '../../core/site/site-manifest.ts';
import { browserFolder } from '../files/browser-folder.ts';
import { readManifest, canWriteApp, type SiteFolder } from './folder.ts';
import { renderPage } from './page.ts';

const WEB_MANIFEST_FILE = 'scout.webmanifest';
const ICON_SIZES = [192, 512];
const PAGE_FILES = ['scout-app.js', 'scout-page.css', 'scout-icon.svg', ...ICON_SIZES.map(iconFile)];
export const APP_FILES = [
  ...PAGE_FILES,
  WEB_MANIFEST_FILE,
  SERVICE_WORKER_FILE,
  QUALIFICATION_SCRIPT,
  CASES_FILE,
  PAGE_FILE,
];
const WORKER_START = 'self.build = ';

/** Code for the web search, and for the traces that only the owner sees. Chunks are named in `vite.config.ts`. */
const ON_DEMAND_CODE = /\/(research-controller|research-strings|explain)-/;
const LOCALE_CHUNK = /\/((?:strings|language)-[a-z]+)-/;

/** Returns a test for the files that the app caches on first use, instead of precaching them. */
function optionalFilter({ language }: PackageFiles): (file: string) => boolean {
  const locale = matchLanguage([language], LOCALES);
  const needed = locale ? [`strings-${locale}`, `language-${locale}`] : ['strings-en'];
  // A language with no grammar uses the neutral data, which imports the English.
  if (!locale || !REGISTRY[locale].hasGrammar) needed.push('language-neutral', 'language-en');
  return (file) => {
    const chunk = LOCALE_CHUNK.exec(file)?.[1];
    return chunk ? !needed.includes(chunk) : RUNTIME_CODE.test(file) || ON_DEMAND_CODE.test(file);
  };
}

function iconFile(size: number): string {
  return `scout-icon-${size}.png`;
}

function digest(contents: string | Uint8Array, encoding: 'hex' | 'base64'): string {
  return createHash('sha256').update(contents).digest(encoding);
}

function webManifest({ name, language }: PackageFiles): object {
  // The logo lies within a maskable icon's safe zone, so one image serves both purposes.
  const icons = ICON_SIZES.flatMap((size) =>
    ['any', 'maskable'].map((purpose) => ({
      src: iconFile(size),
      sizes: `${size}x${size}`,
      type: 'image/png',
      purpose,
    })),
  );
  const colours = { theme_color: '#0b6b5d', background_color: '#ffffff' };
  return { name, lang: language, start_url: './', scope: './', display: 'standalone', ...colours, icons };
}

/** A sharded package's files. The app precaches them all, so that it can answer any question offline. */
async function shardsOf(site: SiteFolder, { bundle }: PackageFiles): Promise<string[]> {
  if (!bundle.endsWith(PACKED_ENDING)) return [];
  const head = JSON.parse(gunzipSync(await readFile(join(site.path, bundle))).toString()) as Head;
  if (head.format !== HEAD_FORMAT) return [];
  const names = [...[...head.text, ...head.index].map(([name]) => name), ...Object.values(head.vocabulary)];
  return names.map((name = '') => shardFile(name));
}

async function writeWorker(site: SiteFolder, build: AppBuild | null): Promise<void> {
  const code = await readFile(join(browserFolder(), SERVICE_WORKER_FILE), 'utf8');
  await site.write(SERVICE_WORKER_FILE, `${WORKER_START}${JSON.stringify(build)};\n${code}`);
}

/** Deleting a service worker's script does not unregister it, so it is replaced by one that unregisters itself. */
async function retireApp(site: SiteFolder): Promise<void> {
  const worker = await readFile(join(site.path, SERVICE_WORKER_FILE), 'utf8').catch(() => '');
  if (worker.startsWith(WORKER_START)) await writeWorker(site, null);
}

/** Makes a built site installable, unless the owner has their own front page. */
export async function writeApp(site: SiteFolder): Promise<void> {
  const manifest = await readManifest(site.path);
  if (!manifest) return;
  if (!(await canWriteApp(site.path))) return retireApp(site);
  await site.claim(APP_FILES);
  const [main] = manifest.packages;

  const browser = browserFolder();
  for (const file of [...PAGE_FILES, QUALIFICATION_SCRIPT]) await site.write(file, await readFile(join(browser, file)));
  await site.write(WEB_MANIFEST_FILE, JSON.stringify(webManifest(main)));
  const worker = await readFile(join(browser, SERVICE_WORKER_FILE), 'utf8');

  const isOptional = optionalFilter(main);
  const code = (await readdir(join(browser, ASSETS_FOLDER))).map((name) => `${ASSETS_FOLDER}/${name}`);
  const hashed = [...code.filter((file) => !isOptional(file)), main.bundle, ...(await shardsOf(site, main))];
  const fixed = ['scout.js', MANIFEST_FILE, WEB_MANIFEST_FILE, ...PAGE_FILES];
  const integrity = async (file: string): Promise<[string, string]> => [
    file,
    `sha256-${digest(await readFile(join(site.path, file)), 'base64')}`,
  ];
  const digests: [string, string][] = [];
  for (const file of [...fixed, ...hashed]) digests.push(await integrity(file));
  const page = renderPage(main, { version: '' });
  const version = digest(JSON.stringify([digests, worker, page]), 'hex').slice(0, 16);

  const build: AppBuild = {
    version,
    core: Object.fromEntries(
      digests.map(([file, hash]) => [fixed.includes(file) ? `${file}?v=${version}` : file, hash]),
    ),
    optional: [...code.filter(isOptional), ...vectorFiles(main)],
  };
  await site.write('index.html', renderPage(main, { version }));
  // Written last: a change in this file is what makes a browser fetch the new build.
  await writeWorker(site, build);
}
