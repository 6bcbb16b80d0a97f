import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Encoder, Reranker } from '../../core/engine/types/runtime.ts';
import { SEARCH_FILES, type SearchModelKind } from '../../core/models/catalogue.ts';
import {
  createEncoder,
  createReranker,
  type Onnx,
  type TransformerFiles,
} from '../../core/search-models/transformer.ts';
import { ASSETS_FOLDER } from '../../core/site/site-manifest.ts';
import { browserFolder } from '../files/browser-folder.ts';
import { cacheDir } from '../files/cache-folder.ts';
import { addModel } from './add-model.ts';

/** The files of a model in a hub repository, which is downloaded to the cache on first use. */
export async function readSearchModel(name: string, kind: SearchModelKind): Promise<TransformerFiles> {
  await addModel(name, cacheDir('models'), kind);
  const read = (path: string): Promise<Buffer> => readFile(cacheDir('models', name, path));
  const readJson = async (path: string): Promise<object> => JSON.parse((await read(path)).toString()) as object;
  return {
    model: await read(SEARCH_FILES.model),
    tokenizer: await readJson(SEARCH_FILES.tokenizer),
    tokenizerConfig: await readJson(SEARCH_FILES.tokenizerConfig),
  };
}

export async function loadNodeEncoder(name: string): Promise<Encoder> {
  return createEncoder(name, await loadOnnx(), await readSearchModel(name, 'encoder'));
}

export async function loadNodeReranker(name: string): Promise<Reranker> {
  return createReranker(name, await loadOnnx(), await readSearchModel(name, 'reranker'));
}

/** The native build is ten times as fast but weighs 300 MB, so it is used only where someone has installed it. */
export async function loadOnnx(): Promise<Onnx> {
  try {
    return createRequire(import.meta.url)('onnxruntime-node') as Onnx;
  } catch {
    return loadWebOnnx();
  }
}

/** Reuses the WebAssembly file that is built for visitors, which makes an install 140 MB smaller. */
async function loadWebOnnx(): Promise<Onnx> {
  const onnx = await import('onnxruntime-web/wasm');
  const assets = join(browserFolder(), ASSETS_FOLDER);
  const wasm = (await readdir(assets)).find((name) => /^ort-.*\.wasm$/.test(name)) ?? '';
  Object.assign(onnx.env.wasm, { numThreads: 1, wasmBinary: await readFile(join(assets, wasm)) });
  return onnx;
}
