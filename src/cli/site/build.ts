import { readdir, readFile, rm } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { ASSETS_FOLDER, MANIFEST_FORMAT, type PackageFiles } from '../../element/manifest.ts';
import { refuseSecrets } from '../check.ts';
import { writeApp } from './app.ts';
import { browserFolder, compile, localModels, packageFiles, type Compiled } from './compile.ts';
import { writeManifest, writeWhole } from './folder.ts';
import { writeQualification } from './qualification.ts';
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
  for (const folder of [main, ...others]) await refuseSecrets(folder);
  const [first, ...rest] = await Promise.all([compile(main), ...others.map(compile)]);
  const compiled = [first, ...rest];
  const languages = compiled.map(({ settings }) => settings.language.toLowerCase());
  const twice = languages.find((language, index) => languages.indexOf(language) < index);
  if (twice) throw new Error(`Two of the packages have the language "${twice}". A site takes one for each.`);

  const copy = async (file: string): Promise<void> => writeWhole(join(out, file), await readFile(join(browser, file)));
  const code = (await readdir(join(browser, ASSETS_FOLDER))).map((name) => `${ASSETS_FOLDER}/${name}`);
  for (const file of code) await copy(file);
  const packages: [PackageFiles, ...PackageFiles[]] = [await writePackage(first, out)];
  for (const each of rest) packages.push(await writePackage(each, out));
  const wanted = compiled.flatMap(({ settings }) => Object.values(localModels(settings)).flatMap((name) => name ?? []));
  const models = await gatherModels(out, wanted);

  await copy('scout.js');
  await writeManifest(out, { format: MANIFEST_FORMAT, packages, models });
  const hasApp = await writeApp(out);
  if (hasApp) await writeQualification(out, first);
  // An old bundle may hold a fact that the owner has since withdrawn.
  await removeOtherAssets(out, [...code, ...packages.flatMap(({ bundle, vectors }) => [bundle, vectors?.file])]);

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

async function writePackage(compiled: Compiled, out: string): Promise<PackageFiles> {
  const vectors = await buildVectors(compiled);
  await writeWhole(join(out, compiled.bundle.file), compiled.bundle.contents());
  if (vectors) await writeWhole(join(out, vectors.file), vectors.data);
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

async function removeOtherAssets(out: string, keep: (string | undefined)[]): Promise<void> {
  for (const name of await readdir(join(out, ASSETS_FOLDER))) {
    const file = `${ASSETS_FOLDER}/${name}`;
    if (!keep.includes(file)) await rm(join(out, file), { recursive: true });
  }
}
