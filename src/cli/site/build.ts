import { readdir, readFile } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { ASSETS_FOLDER, MANIFEST_FILE, MANIFEST_FORMAT, type PackageFiles } from '../../element/manifest.ts';
import { refuseSecrets } from '../check.ts';
import { APP_FILES, writeApp } from './app.ts';
import { browserFolder, compileSite, localModels, packageFiles, type Compiled } from './compile.ts';
import { SiteFolder, takesApp } from './folder.ts';
import { qualificationFiles } from './qualification.ts';
import { gatherModels } from './self-hosting.ts';

/**
 * Writes a static site to `out`, which may hold the owner's own files too. `folders` hold one package for each
 * language. New assets are written beside the old ones before anything names them, so a build that fails leaves the
 * last one whole.
 */
export async function buildSite([main, ...others]: [string, ...string[]], out: string): Promise<void> {
  if ([main, ...others].some((folder) => isWithin(folder, out))) {
    throw new Error(`--out ${out} is inside the package, where the next build would read it as content.`);
  }
  const browser = browserFolder();
  const compiled = await compileSite([main, ...others]);
  const [first, ...rest] = compiled;
  for (const { loaded } of compiled) refuseSecrets(loaded);

  const [site, hasApp] = [await SiteFolder.open(out), await takesApp(out)];
  const copy = async (file: string): Promise<void> => site.write(file, await readFile(join(browser, file)));
  const code = (await readdir(join(browser, ASSETS_FOLDER))).map((name) => `${ASSETS_FOLDER}/${name}`);
  const assets = [...code, ...compiled.flatMap(({ bundle, vectors }) => [bundle.file, vectors?.file ?? []].flat())];
  await site.claim(['scout.js', MANIFEST_FILE, ...(hasApp ? APP_FILES : []), ...assets]);
  for (const file of code) await copy(file);
  const packages: [PackageFiles, ...PackageFiles[]] = [await writePackage(first, site)];
  for (const each of rest) packages.push(await writePackage(each, site));
  const wanted = compiled.flatMap(({ settings }) => Object.values(localModels(settings)).flatMap((name) => name ?? []));
  const models = await gatherModels(out, wanted);

  await copy('scout.js');
  await site.writeManifest({ format: MANIFEST_FORMAT, packages, models });
  await writeApp(site);
  if (hasApp) for (const [file, contents] of await qualificationFiles(first)) await site.write(file, contents);
  // An old bundle may hold a fact that the owner has since withdrawn.
  await site.removeAssetsBut(assets);

  if (!hasApp) console.warn(`${join(out, 'index.html')} is not a page that Scout wrote, so it was left as it is.`);
  console.log(`Built "${first.settings.name}" in ${out}`);
  console.log(`Self-hosted models: ${models.join(', ') || 'none, so visitors get theirs from huggingface.co'}`);
  const bundles = packages.map(({ bundle }) => bundle).join(' and ');
  console.log(`Everything in the bundle is public: anyone can download ${bundles}.`);
}

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

async function writePackage(compiled: Compiled, site: SiteFolder): Promise<PackageFiles> {
  const vectors = await buildVectors(compiled);
  await site.write(compiled.bundle.file, compiled.bundle.contents());
  if (vectors) await site.write(vectors.file, vectors.data);
  return packageFiles(compiled, vectors && { file: vectors.file, bytes: vectors.data.length });
}

async function buildVectors({ vectors }: Compiled): Promise<{ file: string; data: Uint8Array } | undefined> {
  try {
    return vectors && { file: vectors.file, data: await vectors.build() };
  } catch (error) {
    console.warn(`The encoder could not be had: ${(error as Error).message}`);
    console.warn('Building without vectors. Search will match by words alone.');
    return undefined;
  }
}
