import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Encoder } from '../engine/runtime.ts';
import { ENCODER_FILES } from '../runtime/catalogue.ts';
import { createEncoder, type Onnx } from '../runtime/encoder.ts';
import { cacheDir } from './cache.ts';
import { addModel } from './models/index.ts';

/** Loads the sentence encoder in a hub repository, which is downloaded to the cache on first use. */
export async function loadNodeEncoder(name: string): Promise<Encoder> {
  await addModel(name, cacheDir('models'), 'encoder');
  const read = (path: string): Promise<Buffer> => readFile(cacheDir('models', name, path));
  const readJson = async (path: string): Promise<object> => JSON.parse((await read(path)).toString()) as object;
  return createEncoder(name, await loadOnnx(), {
    model: await read(ENCODER_FILES.model),
    tokenizer: await readJson(ENCODER_FILES.tokenizer),
    tokenizerConfig: await readJson(ENCODER_FILES.tokenizerConfig),
  });
}

/** The native build is ten times as fast but weighs 300 MB, so it is used only where someone has installed it. */
async function loadOnnx(): Promise<Onnx> {
  try {
    return createRequire(import.meta.url)('onnxruntime-node') as Onnx;
  } catch {
    const onnx = await import('onnxruntime-web');
    onnx.env.wasm.numThreads = 1;
    return onnx;
  }
}
