import type { HostedGenerator } from '../../core/engine/hosted/remote.ts';
import type { Encoder, Reranker, Runtime, RuntimeName } from '../../core/engine/types/runtime.ts';
import type { ModelChoices } from '../../core/knowledge/settings.ts';
import {
  CODE_BYTES,
  CPU_MODELS,
  DEFAULT_MODELS,
  GGUF_FILE,
  GPU_MODELS,
  NO_MODEL,
  ONNX_PATHS,
  SEARCH_FILES,
  SEARCH_MODELS,
  SMALLER_GPU_MODEL,
} from '../../core/models/catalogue.ts';
import { totalBytes } from '../../core/models/model-manifest.ts';
import { loadOwnCode, type LoadError } from '../downloads/failure.ts';
import {
  awaitHost,
  hostedFile,
  hostedFolder,
  hubFolder,
  readManifest,
  type ModelFile,
} from '../downloads/model-files.ts';
import { isStored } from '../downloads/parts.ts';
import { openTransfer, type LoadOptions } from '../downloads/transfer.ts';
import { gpuRecord, isGpuModelStored, readTrial } from '../downloads/webllm-files.ts';
import { gpuPrecision, hasMemoryFor, hasRoomFor, needsCompatBuild, oneTabAtATime } from '../platform/device.ts';

/** What generates answers: a model on the device, or a gateway. */
export type AnswerGenerator = Runtime | HostedGenerator;

export interface ProbeOptions {
  models: ModelChoices;
  /** A gateway's URL, and the hash by which it knows this build of the package. */
  endpoint?: string;
  build?: string;
  /** The absolute URL of the site's `models/` folder. */
  modelsUrl: string;
  /** The names of the models in that folder. Any other comes from the hub. */
  selfHosted: string[];
}

/** A model that this device can load, with the details needed to ask for the visitor's consent. */
export interface ModelOffer<T> {
  /** `encoder` stands for either search model. */
  name: RuntimeName | 'encoder';
  model: string;
  /** The download, with the runtime's code; 0 for a hosted model. */
  bytes: number;
  /** It is offered only once the model of this name has run out of memory or been too slow. */
  standsInFor?: string;
  /** Whether the model's files are on the device already. */
  cached(): Promise<boolean>;
  /** Rejects with the signal's reason when it is aborted. `causeOf` explains any other failure. */
  load(options: LoadOptions): Promise<T>;
}

const STATUS_MS = 2000;

/** The runtimes that this device may use, best first. Nothing large is fetched until one is loaded. */
export async function probe(options: ProbeOptions): Promise<ModelOffer<AnswerGenerator>[]> {
  // If one runtime cannot be probed, the others are still offered. The error goes to the console for the owner.
  const skip = (error: unknown): undefined => void console.warn('Scout skipped a model:', error);
  const offers = await Promise.all([gpuOffers, hostedOffer, cpuOffer].map((find) => find(options).catch(skip)));
  return offers.flat().filter((offer) => offer !== undefined);
}

/** The chosen model, and the smaller one in case that does not fit or runs out of memory. */
async function gpuOffers(options: ProbeOptions): Promise<ModelOffer<Runtime>[]> {
  const { models, selfHosted } = options;
  const name = models.webgpu ?? DEFAULT_MODELS.webgpu;
  if (name === NO_MODEL) return [];
  const offer = await gpuOfferOf(name, options);
  // An owner who self-hosts a model keeps visitors off the hub, and one who names a model wants no other if it does not fit.
  const leavesOrigin = selfHosted.includes(name) && !selfHosted.includes(SMALLER_GPU_MODEL);
  const hasSmaller = name !== SMALLER_GPU_MODEL && !leavesOrigin && (offer ?? !models.webgpu);
  const smaller = hasSmaller ? await gpuOfferOf(SMALLER_GPU_MODEL, options) : undefined;
  return [offer ?? [], smaller ? { ...smaller, standsInFor: offer?.model } : []].flat();
}

async function gpuOfferOf(name: string, options: ProbeOptions): Promise<ModelOffer<Runtime> | undefined> {
  const model = GPU_MODELS.get(name);
  if (!model) throw new Error(`models.webgpu is "${name}", not one of ${[...GPU_MODELS.keys()].join(', ')}.`);
  const folder = selfHostedFolder(options, name);
  const { isNonsense } = await readTrial(gpuRecord(model, 'q4f16_1', folder));
  const precision = await gpuPrecision(model, !isNonsense);
  if (!precision) return undefined;
  const record = gpuRecord(model, precision, folder);
  const cached = (): Promise<boolean> => isGpuModelStored(record);
  // WebLLM runs a model only from its cache. Chrome hides the real free space, so there the download fails instead.
  if (!(await hasRoomFor(model.bytes)) && !(await cached())) return undefined;
  return localOffer({ name: 'webgpu', model: name, bytes: model.bytes + CODE_BYTES.webgpu, cached }, async (load) =>
    (await loadOwnCode(import('./webllm.ts'))).loadWebLlm({ name, model, record, folder }, load),
  );
}

/** True only if the gateway reports no models. A gateway that is down or slow may still have one. */
async function hasNoModel(endpoint: string): Promise<boolean> {
  const init: RequestInit = { credentials: 'omit', signal: AbortSignal.timeout(STATUS_MS) };
  return fetch(`${endpoint.replace(/\/+$/, '')}/status`, init)
    .then(async (response) => ((await response.json()) as { models: unknown[] }).models.length === 0)
    .catch(() => false);
}

async function hostedOffer({
  endpoint,
  build = '',
  models,
}: ProbeOptions): Promise<ModelOffer<AnswerGenerator> | undefined> {
  if (!endpoint || models.hosted === NO_MODEL || (await hasNoModel(endpoint))) return undefined;
  return {
    name: 'hosted',
    model: 'gateway',
    bytes: 0,
    // A question leaves the device, so the visitor's consent is never taken as given.
    cached: () => Promise.resolve(false),
    load: async () => new (await loadOwnCode(import('./hosted.ts'))).Gateway(endpoint, build),
  };
}

async function cpuOffer(options: ProbeOptions): Promise<ModelOffer<Runtime> | undefined> {
  const name = options.models.cpu ?? DEFAULT_MODELS.cpu;
  if (name === NO_MODEL) return undefined;
  const { file, bytes } = await findGguf(options, name);
  // The file may be in memory beside the model's own copy of the weights.
  if (!hasMemoryFor((2 * bytes) / 1e6)) return undefined;
  const code = needsCompatBuild() ? CODE_BYTES.cpuCompat : CODE_BYTES.cpu;
  return localOffer({ name: 'cpu', model: name, bytes: bytes + code, cached: () => isStored(file) }, async (load) => {
    await awaitHost(selfHostedFolder(options, name), load);
    return (await loadOwnCode(import('./wllama.ts'))).loadWllama(name, (await findGguf(options, name)).file, load);
  });
}

async function findGguf(options: ProbeOptions, name: string): Promise<{ file: ModelFile; bytes: number }> {
  const folder = selfHostedFolder(options, name);
  if (folder) {
    const file = hostedFile(name, folder, await readManifest(folder), GGUF_FILE);
    return { file, bytes: file.bytes };
  }
  const model = CPU_MODELS.get(name);
  if (!model) throw new Error(`models.cpu is "${name}", which is neither in the catalogue nor self-hosted.`);
  return { file: { model: name, url: hubFolder(model.gguf.repository) + model.gguf.path }, bytes: model.bytes };
}

export function encoderOffer(options: ProbeOptions): ModelOffer<Encoder> | undefined {
  return searchOffer(options.models.encoder, CODE_BYTES.encoder, options, async (...given) =>
    (await loadOwnCode(import('./web-search-models.ts'))).loadWebEncoder(...given),
  );
}

/** The reranker shares onnxruntime with the encoder, whose offer already counts that code's size. */
export function rerankerOffer(options: ProbeOptions): ModelOffer<Reranker> | undefined {
  return searchOffer(options.models.reranker, 0, options, async (...given) =>
    (await loadOwnCode(import('./web-search-models.ts'))).loadWebReranker(...given),
  );
}

function isOnHub({ url }: ModelFile): Promise<boolean> {
  return openTransfer(url, { method: 'HEAD' }).then(
    () => true,
    (error: LoadError) => (error.reason === 'missing' ? false : Promise.reject(error)),
  );
}

/** Where a search model's files are, in the order of `SEARCH_FILES`. */
async function locate(model: string, options: ProbeOptions): Promise<ModelFile[]> {
  const folder = selfHostedFolder(options, model);
  if (folder) {
    const manifest = await readManifest(folder);
    return Object.values(SEARCH_FILES).map((path) => hostedFile(model, folder, manifest, path));
  }
  const fileAt = (path: string): ModelFile => ({ model, url: hubFolder(model) + path });
  const [usual, other] = ONNX_PATHS;
  const isUsual = async (): Promise<boolean> =>
    (await isStored(fileAt(usual))) || (!(await isStored(fileAt(other))) && (await isOnHub(fileAt(usual))));
  const path = SEARCH_MODELS.get(model)?.path ?? ((await isUsual()) ? usual : other);
  return [path, SEARCH_FILES.tokenizer, SEARCH_FILES.tokenizerConfig].map(fileAt);
}

/** For a model that is not in the catalogue, `bytes` is only the code's until `cached()` has looked up its size. */
function searchOffer<T>(
  name: string | undefined,
  codeBytes: number,
  options: ProbeOptions,
  load: (name: string, files: ModelFile[], options: LoadOptions) => Promise<T>,
): ModelOffer<T> | undefined {
  if (!name || name === NO_MODEL) return undefined;
  const known = SEARCH_MODELS.get(name);
  const cached = async (): Promise<boolean> => {
    const files = await locate(name, options);
    const stored = (await Promise.all(files.map(isStored))).every(Boolean);
    if (!stored && !known) offer.bytes = totalBytes(await Promise.all(files.map(withSize))) + codeBytes;
    return stored;
  };
  const offer: ModelOffer<T> = localOffer(
    // Errors are ignored here, since they recur in `load`, where the caller handles them.
    { name: 'encoder', model: name, bytes: (known?.bytes ?? 0) + codeBytes, cached: () => cached().catch(() => false) },
    async (given) => {
      await awaitHost(selfHostedFolder(options, name), given);
      return load(name, await locate(name, options), given);
    },
  );
  return offer;
}

async function withSize(file: ModelFile): Promise<{ bytes: number }> {
  if (file.bytes !== undefined) return { bytes: file.bytes };
  const response = await openTransfer(file.url, { method: 'HEAD' });
  return { bytes: Number(response.headers.get('content-length')) };
}

function selfHostedFolder({ selfHosted, modelsUrl }: ProbeOptions, name: string): string | undefined {
  return selfHosted.includes(name) ? hostedFolder(modelsUrl, name) : undefined;
}

/** Wraps `load` so that only one tab at a time loads the model. */
function localOffer<T>(facts: Omit<ModelOffer<T>, 'load'>, load: (options: LoadOptions) => Promise<T>): ModelOffer<T> {
  return {
    ...facts,
    async load(options) {
      const { signal } = options;
      try {
        return await oneTabAtATime(facts.model, signal, () => load(options));
      } catch (error) {
        // Each library throws its own error when aborted, so throw the signal's reason instead.
        signal.throwIfAborted();
        throw error;
      }
    },
  };
}
