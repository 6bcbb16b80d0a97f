import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { GPU_MODELS, gpuBuild, PRECISIONS } from '../src/core/models/catalogue.ts';
import { READING_REPLIES } from '../test/support/gateway/provider.ts';
import type { Workshop } from './workshop.ts';

export interface Device {
  f16?: boolean;
  bindingMiB?: number;
  memoryGb?: number;
  freeBytes?: number;
  userAgent?: string;
}

export type Fault = 'garbage' | 'slow' | 'quota' | 'lost' | 'lost-once' | 'hang' | 'lie' | 'illiterate';

export const GPU_REPLY = 'Yes, we deliver within 5 miles of the bakery.';
const GPU_LIE = 'Yes, we deliver within 900 miles by zeppelin.';
export const UNSURE = {
  question: 'Could I leave a scooter behind your shop overnight?',
  reply: 'There is free parking behind the bakery.',
};
const READINGS = { ...READING_REPLIES, [`Question: ${UNSURE.question}`]: UNSURE.reply };
const SHARD = 'params_shard_0.bin';

/** Runs at the top of the engine's worker. */
function pretend({ f16 = true, bindingMiB = 2048, memoryGb = 8, freeBytes = 1e11, userAgent }: Device): void {
  const limits = {
    maxBufferSize: 2 ** 31,
    maxStorageBufferBindingSize: bindingMiB * 2 ** 20,
    maxComputeWorkgroupStorageSize: 32768,
    maxStorageBuffersPerShaderStage: 10,
  };
  const adapter = { info: { vendor: 'fake' }, features: new Set(f16 ? ['shader-f16'] : []), limits };
  Object.defineProperties(navigator, {
    gpu: { value: { requestAdapter: async () => adapter } },
    deviceMemory: { value: memoryGb || undefined },
    userAgent: { value: userAgent ?? navigator.userAgent },
    storage: { value: { estimate: async () => ({ quota: freeBytes, usage: 0 }) } },
  });
}

/** Takes the place of WebLLM's engine. As that does, it reads the weights from `webllm/model`. */
const library = (fault?: Fault): string => `
  const fault = ${JSON.stringify(fault)};
  let starts = 0;
  class MLCEngine {
    constructor({ appConfig }) { this.record = appConfig.model_list[0]; }
    async unload() {}
    async reload() {
      starts++;
      if (fault === 'quota') throw new DOMException('The disk is full.', 'QuotaExceededError');
      if (!(await (await caches.open('webllm/model')).match(this.record.model + '${SHARD}'))) throw new Error('No shard.');
      if (fault === 'hang') await new Promise(() => {});
    }
    chat = { completions: { async *create({ messages }) {
      const real = messages.at(-1).content.includes('deliver');
      if (real && (fault === 'lost' || (fault === 'lost-once' && starts === 1))) throw new Error('The current Object has already been disposed.');
      const [, known] = Object.entries(${JSON.stringify(READINGS)}).find(([asked]) => messages.at(-1).content.includes(asked)) ?? [];
      const content = fault === 'garbage' ? 'The zzq zzq' : known && fault !== 'illiterate' ? known : real ? '${fault === 'lie' ? GPU_LIE : GPU_REPLY}' : 'The door is green.';
      yield { choices: [{ delta: { content } }] };
      const extra = { time_to_first_token_s: 0.1, time_per_output_token_s: fault === 'slow' ? 5 : 0.01 };
      yield { choices: [], usage: { prompt_tokens: 20, completion_tokens: 6, extra } };
    } } };
  }`;

/** Self-hosts every GPU model, each as one tiny shard. Call it before the site is built. */
export async function addFakeModels(workshop: Workshop): Promise<void> {
  for (const [name, model] of GPU_MODELS) {
    const folder = join(workshop.out, 'models', name);
    const files: object[] = [];
    for (const build of PRECISIONS.map((each) => gpuBuild(model, each))) {
      const contents = {
        [build.library]: 'library',
        [`${build.folder}mlc-chat-config.json`]: '{}',
        [`${build.folder}tokenizer.json`]: '{}',
        [`${build.folder}tensor-cache.json`]: JSON.stringify({ records: [{ dataPath: SHARD }] }),
        [build.folder + SHARD]: 'weights',
      };
      for (const [path, text] of Object.entries(contents)) {
        await mkdir(dirname(join(folder, path)), { recursive: true });
        await writeFile(join(folder, path), text);
        files.push({ path, bytes: text.length, sha256: createHash('sha256').update(text).digest('hex') });
      }
    }
    await writeFile(join(folder, 'scout-model.json'), JSON.stringify({ format: 1, kind: 'webgpu', files }));
  }
}

/** Edits the built site, so that its worker finds this device and a scripted WebLLM. */
export async function fakeGpu(workshop: Workshop, device: Device, fault?: Fault): Promise<void> {
  await workshop.site();
  const assets = join(workshop.out, 'scout-assets');
  const names = await readdir(assets);
  const path = (start: string): string =>
    join(
      assets,
      names.find((name) => name.startsWith(start))!,
    );
  const engine = (await readFile(path('engine-'), 'utf8')).split('/*real*/').at(-1);
  await writeFile(path('engine-'), `(${pretend})(${JSON.stringify(device)});/*real*/${engine}`);
  // The build gives the library's one export a short name.
  const real = await readFile(path('webllm-library-'), 'utf8');
  const [, name] = /export ?\{\s*(?:\S+ as )?(\w+)\s*\};?\s*$/.exec(real)!;
  await writeFile(path('webllm-library-'), `${library(fault)}\nexport { MLCEngine as ${name} };`);
}
