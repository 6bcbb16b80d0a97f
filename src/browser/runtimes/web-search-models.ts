import loaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import wasmUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import * as onnx from 'onnxruntime-web/wasm';
import type { Encoder, Reranker } from '../../core/engine/types/runtime.ts';
import { createEncoder, createReranker, type TransformerFiles } from '../../core/search-models/transformer.ts';
import { loadFiles } from '../downloads/download.ts';
import { rethrowStartError } from '../downloads/failure.ts';
import type { ModelFile } from '../downloads/model-files.ts';
import type { LoadOptions } from '../downloads/transfer.ts';
import { threadCount } from '../platform/device.ts';

/** The inputs are too short to gain from more threads. */
const MAX_SEARCH_THREADS = 4;

/** Tested first, since onnxruntime cannot restart after a failure. Another origin or Trusted Types can block it. */
function canStartWorker(url: string): boolean {
  try {
    new Worker(url, { type: 'module' }).terminate();
    return true;
  } catch {
    return false;
  }
}

/** `files` are in the order of `SEARCH_FILES`. */
async function load<T>(
  files: ModelFile[],
  options: LoadOptions,
  create: (files: TransformerFiles) => Promise<T>,
): Promise<T> {
  const [model, tokenizer, tokenizerConfig] = (await loadFiles(files, options)) as [Blob, Blob, Blob];
  options.signal.throwIfAborted();
  await options.onStart?.();

  const wasm = new URL(wasmUrl, import.meta.url).href;
  const mjs = new URL(loaderUrl, import.meta.url).href;
  const threads = threadCount() > 1 && canStartWorker(mjs) ? Math.min(threadCount(), MAX_SEARCH_THREADS) : 1;
  // The loader is fetched for one thread too, so that the offline app has it on a later, isolated visit.
  Object.assign(onnx.env.wasm, { numThreads: threads, wasmPaths: { wasm, mjs } });
  return create({
    model: new Uint8Array(await model.arrayBuffer()),
    tokenizer: JSON.parse(await tokenizer.text()) as object,
    tokenizerConfig: JSON.parse(await tokenizerConfig.text()) as object,
  }).catch((error: unknown) => rethrowStartError(error, wasm, mjs));
}

export async function loadWebEncoder(name: string, files: ModelFile[], options: LoadOptions): Promise<Encoder> {
  return load(files, options, (loaded) => createEncoder(name, onnx, loaded));
}

export async function loadWebReranker(name: string, files: ModelFile[], options: LoadOptions): Promise<Reranker> {
  return load(files, options, (loaded) => createReranker(name, onnx, loaded));
}
