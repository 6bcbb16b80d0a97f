import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Bundle } from '../../core/knowledge/bundle.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import type { ModelChoices, Settings } from '../../core/knowledge/settings.ts';
import { baseLanguage } from '../../core/language/language.ts';
import { DEFAULT_MODELS, NO_MODEL } from '../../core/models/catalogue.ts';
import { ASSETS_FOLDER, PACKED_ENDING, shardFile } from '../../core/site/site-manifest.ts';
import type { LoadHooks } from '../import/contents.ts';
import { digest } from '../import/document/text.ts';
import { loadPackage, messagesOf, translationsOf, type LoadedPackage } from '../package/load-package.ts';
import { packageVectors } from '../package/vectors.ts';
import { cutRuns, shardBundle, unitsIn } from './shards.ts';

/** A bundle longer than this is gzipped, since a host that compresses nothing would keep visitors waiting for it. */
const LONGEST_PLAIN_BUNDLE = 250_000;

/**
 * A bundle of up to this many gzipped bytes is not sharded: one request takes about as long as a head and shards would.
 */
const LARGEST_WHOLE_BUNDLE = 150_000;
/** Roughly how many search units' vectors go in each vector file of a sharded package. */
const UNITS_IN_VECTOR_FILE = 1000;

export interface BundleFile {
  file: string;
  json: string;
  contents(): string | Uint8Array;
}

/** A loaded package with its serialised bundle. File paths are relative to the site's folder. */
export interface Compiled {
  loaded: LoadedPackage;
  settings: Settings;
  bundle: BundleFile;
}

function bundleFile(json: string): BundleFile {
  const isPacked = json.length > LONGEST_PLAIN_BUNDLE;
  const file = `${ASSETS_FOLDER}/bundle-${digest(json, 16)}${isPacked ? PACKED_ENDING : '.json'}`;
  return { file, json, contents: () => (isPacked ? gzipSync(json) : json) };
}

export async function compile(folder: string, hooks?: LoadHooks): Promise<Compiled> {
  const loaded = await loadPackage(folder, hooks);
  // What stops a build is for the caller to report.
  for (const message of messagesOf({ ...loaded, unsettled: [], missing: [] })) console.error(message);
  return { loaded, settings: loaded.bundle.settings, bundle: bundleFile(JSON.stringify(loaded.bundle)) };
}

/**
 * The files that hold a package, by path: one bundle, or a head and shards if it is large. The manifest names the
 * first.
 */
export function knowledgeFiles({ bundle, loaded }: Compiled, knowledge: Knowledge): Map<string, string | Uint8Array> {
  const whole = bundle.contents();
  if (typeof whole === 'string' || whole.length <= LARGEST_WHOLE_BUNDLE) return new Map([[bundle.file, whole]]);
  const { head, shards } = shardBundle(loaded.bundle, knowledge);
  const json = JSON.stringify(head);
  // The head's name has two hashes: the whole bundle's, by which a gateway identifies the build, and its own, since the
  // same bundle may be sharded differently.
  const file = bundle.file.replace('bundle-', `head-${digest(json)}-`);
  const packed = [...shards].map(([name, shard]) => [shardFile(name), gzipSync(shard)] as const);
  return new Map([[file, gzipSync(json)], ...packed]);
}

/** A package's vector files. None if it has no encoder, or that cannot be had. */
export async function vectorFilesOf(bundle: Bundle, isSharded: boolean): Promise<[file: string, data: Uint8Array][]> {
  const runs = cutRuns(isSharded ? bundle.passages : [], UNITS_IN_VECTOR_FILE, (each) => [each.id, unitsIn([each])]);
  const ofEntities = bundle.index.lengths.length - unitsIn(bundle.passages);
  const counts = isSharded ? [ofEntities, ...runs.map(unitsIn)].filter(Boolean) : undefined;
  const vectors = await packageVectors(bundle, counts).catch((error: Error) => {
    console.warn(`The encoder could not be had: ${error.message}`);
    console.warn('Building without vectors. Search will match by words alone.');
    return [];
  });
  return vectors.map(({ hash, data }) => [`${ASSETS_FOLDER}/vectors-${hash}.bin`, data]);
}

/** The models that a package runs on the visitor's device, by role. */
export function localModels({ models }: Settings): Pick<ModelChoices, 'webgpu' | 'cpu' | 'encoder' | 'reranker'> {
  const chosen = (name?: string): string | undefined => (name === NO_MODEL ? undefined : name);
  return {
    webgpu: chosen(models.webgpu ?? DEFAULT_MODELS.webgpu),
    cpu: chosen(models.cpu ?? DEFAULT_MODELS.cpu),
    encoder: chosen(models.encoder),
    reranker: chosen(models.reranker),
  };
}

/** Compiles a site's packages, the main one first: the given folders, then any other translations inside the main one. */
export async function compileSite([main, ...others]: [string, ...string[]]): Promise<[Compiled, ...Compiled[]]> {
  const compiled: [Compiled, ...Compiled[]] = await Promise.all([
    compile(main),
    ...others.map((each) => compile(each)),
  ]);
  const languages = compiled.map(({ settings }) => settings.language.toLowerCase());
  const twice = languages.find((language, index) => languages.indexOf(language) < index);
  if (twice) throw new Error(`Two of the packages have the language "${twice}". A site takes one for each.`);
  for (const folder of await translationsOf(main))
    if (!languages.map(baseLanguage).includes(basename(folder))) compiled.push(await compile(folder));
  return compiled;
}
