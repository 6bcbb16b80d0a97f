import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { ASSETS_FOLDER, PACKED_ENDING, type PackageFiles } from '../../element/manifest.ts';
import type { ModelChoices, Settings } from '../../knowledge/settings.ts';
import { baseLanguage } from '../../language/language.ts';
import { DEFAULT_MODELS, NO_MODEL } from '../../runtime/catalogue.ts';
import { openPackage, translationsOf, type LoadedPackage } from '../package.ts';
import { packageVectors } from '../vectors.ts';

/** A bundle longer than this is gzipped, since a host that compresses nothing would keep visitors waiting for it. */
const LONGEST_PLAIN_BUNDLE = 250_000;

/** A package as the files that a visitor fetches. Paths are from the site's folder. */
export interface Compiled {
  loaded: LoadedPackage;
  settings: Settings;
  bundle: { file: string; json: string; contents(): string | Uint8Array };
  vectors?: { file: string; build(): Promise<Uint8Array> };
}

export async function compile(folder: string): Promise<Compiled> {
  const loaded = await openPackage(folder);
  const { bundle } = loaded;
  const json = JSON.stringify(bundle);
  const hash = createHash('sha256').update(json).digest('hex');
  const isPacked = json.length > LONGEST_PLAIN_BUNDLE;
  const vectors = await packageVectors(bundle);
  return {
    loaded,
    settings: bundle.settings,
    bundle: {
      file: `${ASSETS_FOLDER}/bundle-${hash.slice(0, 16)}${isPacked ? PACKED_ENDING : '.json'}`,
      json,
      contents: () => (isPacked ? gzipSync(json) : json),
    },
    vectors: vectors && {
      file: `${ASSETS_FOLDER}/vectors-${vectors.hash.slice(0, 16)}.bin`,
      build: () => vectors.build(),
    },
  };
}

export function packageFiles({ settings, bundle }: Compiled, vectors: PackageFiles['vectors']): PackageFiles {
  return { name: settings.name, language: settings.language, bundle: bundle.file, vectors };
}

/** The models that a package runs on the visitor's device, by the part that each plays. */
export function localModels({ models }: Settings): Pick<ModelChoices, 'webgpu' | 'cpu' | 'encoder' | 'reranker'> {
  const chosen = (name?: string): string | undefined => (name === NO_MODEL ? undefined : name);
  return {
    webgpu: chosen(models.webgpu ?? DEFAULT_MODELS.webgpu),
    cpu: chosen(models.cpu ?? DEFAULT_MODELS.cpu),
    encoder: chosen(models.encoder),
    reranker: chosen(models.reranker),
  };
}

/** The built element. It lies beside the built CLI, whose chunks may be one folder further down. */
export function browserFolder(): string {
  const here = dirname(fileURLToPath(import.meta.url));
  const folder = [join(here, '../browser'), join(here, '../../browser')].find((path) =>
    existsSync(join(path, 'scout.js')),
  );
  if (!folder) throw new Error('The browser files have not been built. Run "npm run build".');
  return folder;
}

/** A site's packages, the main one first: those that are named, and the translations within the first. */
export async function compileSite([main, ...others]: [string, ...string[]]): Promise<[Compiled, ...Compiled[]]> {
  const compiled = await Promise.all([compile(main), ...others.map(compile)]);
  const languages = compiled.map(({ settings }) => settings.language.toLowerCase());
  const twice = languages.find((language, index) => languages.indexOf(language) < index);
  if (twice) throw new Error(`Two of the packages have the language "${twice}". A site takes one for each.`);
  for (const folder of await translationsOf(main))
    if (!languages.map(baseLanguage).includes(basename(folder))) compiled.push(await compile(folder));
  return compiled;
}
