import { readdir, readFile } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { openKnowledge, type Knowledge } from '../../core/knowledge/knowledge.ts';
import {
  ASSETS_FOLDER,
  LICENSES_FILE,
  MANIFEST_FILE,
  type SiteManifest,
  type PackageFiles,
} from '../../core/site/site-manifest.ts';
import { refuseSecrets } from '../check/check.ts';
import { browserFolder } from '../files/browser-folder.ts';
import { APP_FILES, writeApp } from './app.ts';
import {
  compile,
  knowledgeFiles,
  localModels,
  openSitePackages,
  vectorFilesOf,
  type Compiled,
  type VectorFiles,
} from './compile.ts';
import { SiteFolder, canWriteApp } from './folder.ts';
import { qualificationFiles } from './qualification.ts';
import { gatherModels } from './self-hosting.ts';

/**
 * Writes a static site to `out`, which may hold the owner's own files too, from one package for each language. New
 * assets are written before the manifest that refers to them, so a failed build leaves the previous one working.
 */
export async function buildSite([main, ...others]: [string, ...string[]], out: string): Promise<void> {
  if ([main, ...others].some((folder) => isWithin(folder, out))) {
    throw new Error(`--out ${out} is inside the package, where the next build would read it as content.`);
  }
  const browser = browserFolder();
  const compiled = await openSitePackages([main, ...others], compile);
  const [first] = compiled;
  for (const { loaded } of compiled) refuseSecrets(loaded);

  const [site, hasApp] = [await SiteFolder.open(out), await canWriteApp(out)];
  const copy = async (file: string): Promise<void> => site.write(file, await readFile(join(browser, file)));
  const assets = (await readdir(join(browser, ASSETS_FOLDER))).map((name) => `${ASSETS_FOLDER}/${name}`);
  await site.claim(['scout.js', LICENSES_FILE, MANIFEST_FILE, ...(hasApp ? APP_FILES : []), ...assets]);
  for (const file of assets) await copy(file);
  const knowledge = await openKnowledge(first.loaded.bundle);
  const written: WrittenPackage[] = [];
  for (const each of compiled)
    written.push(await writePackage(each, each === first ? knowledge : await openKnowledge(each.loaded.bundle), site));
  const packages = written.map(({ listed }) => listed) as SiteManifest['packages'];
  const wanted = compiled.flatMap(({ settings }) => Object.values(localModels(settings)).flatMap((name) => name ?? []));
  const models = await gatherModels(out, wanted);

  await copy('scout.js');
  await copy(LICENSES_FILE);
  await site.writeManifest({ format: written.some(({ isSharded }) => isSharded) ? 2 : 1, packages, models });
  await writeApp(site);
  if (hasApp) for (const [file, contents] of await qualificationFiles(knowledge)) await site.write(file, contents);
  // An old bundle may hold a fact that the owner has since withdrawn.
  await site.removeAssetsBut([...assets, ...written.flatMap(({ files }) => files)]);

  if (!hasApp) console.warn(`${join(out, 'index.html')} is not a page that Scout wrote, so it was left as it is.`);
  console.log(`Built "${first.settings.name}" in ${out}`);
  console.log(`Self-hosted models: ${models.join(', ') || 'none, so visitors get theirs from huggingface.co'}`);
  const bundles = packages.map(({ bundle }) => bundle).join(' and ');
  const shards = written.some(({ isSharded }) => isSharded) ? ', and the shards that are named there' : '';
  console.log(`Everything in the bundle is public: anyone can download ${bundles}${shards}.`);
}

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

interface WrittenPackage {
  listed: PackageFiles;
  files: string[];
  isSharded: boolean;
}

async function writePackage(compiled: Compiled, knowledge: Knowledge, site: SiteFolder): Promise<WrittenPackage> {
  const files = knowledgeFiles(compiled, knowledge);
  const [[bundle = ''], isSharded] = [files.keys(), files.size > 1];
  const vectors = await buildVectors(await vectorFilesOf(compiled.loaded.bundle, isSharded));
  for (const [file, data] of vectors) files.set(file, data);
  await site.claim([...files.keys()]);
  for (const [file, contents] of files) await site.write(file, contents);

  const [file, ...more] = vectors.map(([name]) => name);
  const bytes = vectors.reduce((sum, [, data]) => sum + data.length, 0);
  const { name, language } = compiled.settings;
  const listed = {
    name,
    language,
    bundle,
    vectors: file ? { file, ...(more.length > 0 && { more }), bytes } : undefined,
  };
  return { listed, files: [...files.keys()], isSharded };
}

async function buildVectors(vectors?: VectorFiles): Promise<[file: string, data: Uint8Array][]> {
  try {
    return (await vectors?.build())?.map((data, at) => [vectors?.files[at] ?? '', data]) ?? [];
  } catch (error) {
    console.warn(`The encoder could not be had: ${(error as Error).message}`);
    console.warn('Building without vectors. Search will match by words alone.');
    return [];
  }
}
