import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { openKnowledge, type Knowledge } from '../../core/knowledge/knowledge.ts';
import { readEach } from '../../core/knowledge/package-error.ts';
import { CASES_FILE } from '../../core/site/qualification-files.ts';
import {
  ASSETS_FOLDER,
  LICENSES_FILE,
  MANIFEST_FILE,
  type SiteManifest,
  type PackageFiles,
} from '../../core/site/site-manifest.ts';
import { describePublic, refuseUnsettled } from '../check/publishing.ts';
import { browserFolder } from '../files/browser-folder.ts';
import { isWithin } from '../files/files.ts';
import { APP_FILES, writeApp } from './app.ts';
import { compileSite, knowledgeFiles, localModels, vectorFilesOf, type Compiled } from './compile.ts';
import { SiteFolder, canWriteApp, manifestTime } from './folder.ts';
import { qualificationFiles } from './page.ts';
import { gatherModels } from './self-hosting.ts';

/**
 * Writes a static site to `out`, which may hold the owner's own files too, from one package for each language. New
 * assets are written before the manifest that refers to them, so a failed build leaves the previous one working.
 */
export async function buildSite([main, ...others]: [string, ...string[]], out: string): Promise<void> {
  if ([main, ...others].some((folder) => isWithin(folder, out))) {
    throw new Error(`--out ${out} is inside the package, where the next build would read it as content.`);
  }
  const before = await manifestTime(out);
  const compiled = await compileSite([main, ...others]);
  refuseUnsettled(compiled.map(({ loaded }) => loaded));
  const prepared = (await readEach(compiled, prepare)) as [PreparedPackage, ...PreparedPackage[]];
  // Another build that has finished meanwhile may have read a newer package than this one did.
  const isWritten = await SiteFolder.use(
    out,
    async (site) => (await manifestTime(out)) === before && write(prepared, site),
  );
  if (!isWritten) await buildSite([main, ...others], out);
}

async function write(prepared: [PreparedPackage, ...PreparedPackage[]], site: SiteFolder): Promise<true> {
  const [first] = prepared;
  const browser = browserFolder();
  const out = site.path;
  const hasApp = await canWriteApp(out);
  const copy = async (file: string): Promise<void> => site.write(file, await readFile(join(browser, file)));
  const assets = (await readdir(join(browser, ASSETS_FOLDER))).map((name) => `${ASSETS_FOLDER}/${name}`);
  const files = new Map(prepared.flatMap((each) => [...each.files]));
  await site.claim([
    'scout.js',
    LICENSES_FILE,
    MANIFEST_FILE,
    ...(hasApp ? APP_FILES : []),
    ...assets,
    ...files.keys(),
  ]);
  for (const file of assets) await copy(file);
  for (const [file, contents] of files) await site.write(file, contents);
  const packages = prepared.map(({ listed }) => listed) as SiteManifest['packages'];
  const wanted = prepared.flatMap(({ knowledge }) =>
    Object.values(localModels(knowledge.settings)).flatMap((name) => name ?? []),
  );
  const models = await gatherModels(out, wanted);

  await copy('scout.js');
  await copy(LICENSES_FILE);
  const isSharded = prepared.some((each) => each.isSharded);
  await site.writeManifest({ format: 2, packages, models });
  await writeApp(site);
  if (hasApp)
    for (const [file, contents] of await qualificationFiles(first.knowledge)) await site.write(file, contents);
  // An old bundle, or the cases that were made from it, may hold a fact that the owner has since withdrawn.
  await site.remove((file) =>
    file.startsWith(`${ASSETS_FOLDER}/`) ? !assets.includes(file) && !files.has(file) : !hasApp && file === CASES_FILE,
  );

  if (!hasApp) console.warn(`${join(out, 'index.html')} is not a page that Scout wrote, so it was left as it is.`);
  console.log(`Built "${first.listed.name}" in ${out}`);
  console.log(`Self-hosted models: ${models.join(', ') || 'none, so visitors get theirs from huggingface.co'}`);
  const bundles = packages.map(({ bundle }) => bundle).join(' and ');
  console.log(`Anyone can download ${bundles}${isSharded ? ', and the shards that are named there' : ''}.`);
  console.log(prepared.flatMap(({ summary }) => summary).join('\n'));
  return true;
}

/** A package's files, made and not yet written. */
interface PreparedPackage {
  knowledge: Knowledge;
  listed: PackageFiles;
  files: Map<string, string | Uint8Array>;
  isSharded: boolean;
  summary: string[];
}

async function prepare(compiled: Compiled): Promise<PreparedPackage> {
  const knowledge = await openKnowledge(compiled.loaded.bundle);
  const files = knowledgeFiles(compiled, knowledge);
  const [bundle = ''] = files.keys();
  const isSharded = files.size > 1;
  const vectors = await vectorFilesOf(compiled.loaded.bundle, isSharded);
  for (const [file, data] of vectors) files.set(file, data);
  const [file, ...more] = vectors.map(([name]) => name);
  const bytes = vectors.reduce((sum, [, data]) => sum + data.length, 0);
  const { name, language } = compiled.settings;
  const listed = {
    name,
    language,
    bundle,
    vectors: file ? { file, ...(more.length > 0 && { more }), bytes } : undefined,
  };
  return { knowledge, listed, files, isSharded, summary: describePublic(compiled.loaded) };
}
