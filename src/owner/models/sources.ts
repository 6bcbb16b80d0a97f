import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import {
  CPU_MODELS,
  SEARCH_FILES,
  GGUF_FILE,
  GPU_MODELS,
  gpuBuild,
  LIBRARIES_URL,
  ONNX_PATHS,
  PRECISIONS,
  SEARCH_MODELS,
  type CpuModel,
  type GpuModel,
  type SearchModelKind,
} from '../../core/models/catalogue.ts';
import { isSearchKind, type ModelKind } from '../../core/models/model-manifest.ts';
import { download, RefusedError } from '../files/download.ts';
import { convertToGguf, DESCRIPTION_FILES, describeModel } from './gguf/convert.ts';
import { isWeightsFile } from './gguf/safetensors.ts';
import { openRepository, type Repository } from './hub.ts';
import type { Contents } from './store.ts';

/** Fills `folder` with a model from the catalogue, or with the model in a hub repository. */
export async function fetchModel(name: string, folder: string, kind?: ModelKind): Promise<Contents> {
  const cpu = CPU_MODELS.get(name);
  if (cpu) return fetchCpuModel(cpu, folder);
  const gpu = GPU_MODELS.get(name);
  if (gpu) return fetchGpuModel(gpu, folder);

  const repository = await openRepository(name);
  const known = SEARCH_MODELS.get(name);
  const path = known?.path ?? ONNX_PATHS.find((each) => repository.paths.includes(each));
  // Generators often ship an ONNX export too, but only they have a generation_config.json.
  const searches = kind ? isSearchKind(kind) : path && !repository.paths.includes('generation_config.json');
  if (!searches) return fetchAndConvert(repository, folder);
  await repository.save(path ?? SEARCH_FILES.model, folder, SEARCH_FILES.model);
  for (const each of [SEARCH_FILES.tokenizer, SEARCH_FILES.tokenizerConfig]) await repository.save(each, folder);
  return { kind: kind ?? known?.kind ?? (await searchKindOf(repository, folder)), paths: Object.values(SEARCH_FILES) };
}

/** Tells a reranker from an encoder by its config: a reranker has a sequence-classification head. */
async function searchKindOf(repository: Repository, folder: string): Promise<SearchModelKind> {
  if (!repository.paths.includes('config.json')) return 'encoder';
  await repository.save('config.json', folder);
  const config = await readFile(join(folder, 'config.json'), 'utf8');
  return config.includes('ForSequenceClassification') ? 'reranker' : 'encoder';
}

export async function convertFolder(source: string, folder: string): Promise<Contents> {
  await convertToGguf(source, join(folder, GGUF_FILE));
  return { kind: 'cpu', paths: [GGUF_FILE] };
}

/**
 * Prefers the prebuilt GGUF file, which is half the download. Some mirrors of the hub carry only safetensors, which are
 * then converted.
 */
async function fetchCpuModel({ gguf, safetensors }: CpuModel, folder: string): Promise<Contents> {
  try {
    await (await openRepository(gguf.repository)).save(gguf.path, folder, GGUF_FILE);
    return { kind: 'cpu', paths: [GGUF_FILE] };
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    process.stderr.write(`The hub does not offer ${gguf.repository}, so ${safetensors} will be converted.\n`);
    return fetchAndConvert(await openRepository(safetensors), folder);
  }
}

async function fetchAndConvert(repository: Repository, folder: string): Promise<Contents> {
  const weights = repository.paths.filter(isWeightsFile);
  if (weights.length === 0) {
    throw new Error(`${repository.name} holds neither safetensors weights nor an encoder's ${SEARCH_FILES.model}.`);
  }
  const source = join(folder, '.source');
  for (const path of DESCRIPTION_FILES) if (repository.paths.includes(path)) await repository.save(path, source);
  // Refuses a model that cannot be converted before gigabytes of it arrive.
  await describeModel(source);
  for (const path of weights) await repository.save(path, source);
  const contents = await convertFolder(source, folder);
  await rm(source, { recursive: true });
  return contents;
}

/** Downloads both precisions, since which one runs depends on the visitor's WebGPU adapter. */
async function fetchGpuModel(model: GpuModel, folder: string): Promise<Contents> {
  const librariesUrl = (process.env.SCOUT_MODEL_LIBRARIES || LIBRARIES_URL).replace(/\/+$/, '');
  const paths: string[] = [];
  for (const build of PRECISIONS.map((precision) => gpuBuild(model, precision))) {
    const repository = await openRepository(build.repository);
    await download({ url: `${librariesUrl}/${build.library}`, label: build.library }, join(folder, build.library));
    paths.push(build.library);
    for (const path of repository.paths.filter((path) => /^[^/]+\.(bin|json|model|txt)$/.test(path))) {
      await repository.save(path, folder, build.folder + path);
      paths.push(build.folder + path);
    }
  }
  return { kind: 'webgpu', paths };
}
