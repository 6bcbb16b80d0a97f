import { mkdir, truncate, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import sirv from 'sirv';
import { describe, expect, it } from 'vitest';
import { hostedFile, hostedFolder, readManifest } from '../../src/browser/downloads/model-files.ts';
import { gpuRecord } from '../../src/browser/downloads/webllm-files.ts';
import { GGUF_FILE, GPU_MODELS, PRECISIONS, SEARCH_FILES } from '../../src/core/models/catalogue.ts';
import { totalBytes, type ModelManifest } from '../../src/core/models/model-manifest.ts';
import { listModels } from '../../src/owner/models/store.ts';
import { serve } from '../support/documents.ts';
import { copyReleased, readJson, RELEASED } from './testing.ts';

const [GPU, CPU, ENCODER] = ['Qwen3-1.7B', 'SmolLM2-135M', 'Xenova/all-MiniLM-L6-v2'];

/** What WebLLM asks the model's folder for. */
const gpuFiles = PRECISIONS.map((precision) => gpuRecord(GPU_MODELS.get(GPU)!, precision, '/')).flatMap((record) => [
  record.model_lib.slice(1),
  `${record.model.slice(1)}tensor-cache.json`,
]);

describe('the released model manifests', () => {
  it.each([
    { name: GPU, kind: 'webgpu', bytes: 58, wanted: gpuFiles },
    { name: CPU, kind: 'cpu', bytes: 144_810_656, wanted: [GGUF_FILE] },
    { name: ENCODER, kind: 'encoder', bytes: 23_684_397, wanted: Object.values(SEARCH_FILES) },
  ])('tell a browser the files of $name', async ({ name, kind, bytes, wanted }) => {
    const folder = hostedFolder(await serve(sirv(join(RELEASED, 'models'), { dev: true })), name);
    const manifest = await readManifest(folder);
    expect(manifest.kind).toBe(kind);
    expect(totalBytes(manifest.files)).toBe(bytes);
    for (const path of wanted) expect(hostedFile(name, folder, manifest, path).sha256).toMatch(/^[\da-f]{64}$/);
  });

  it('mark their folders as whole, so that nothing is downloaded again', async () => {
    const at = await copyReleased();
    expect(await listModels(at('models'))).toEqual([]);
    for (const name of [GPU, CPU, ENCODER]) {
      for (const { path, bytes } of (await readJson<ModelManifest>(`models/${name}/scout-model.json`)).files) {
        // Only sizes are compared, so empty files of the right length stand in for the weights.
        const file = at(`models/${name}/${path}`);
        await mkdir(dirname(file), { recursive: true });
        await writeFile(file, '');
        await truncate(file, bytes);
      }
    }
    expect(await listModels(at('models'))).toEqual([GPU, CPU, ENCODER]);
  });
});
