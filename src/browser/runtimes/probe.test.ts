import { prebuiltAppConfig } from '@mlc-ai/web-llm';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { GPU_MODELS, PRECISIONS } from '../../core/models/catalogue.ts';
import { gpuRecord } from '../downloads/webllm-files.ts';
import type { Adapter } from '../platform/device.ts';
import { encoderOffer, probe, type ProbeOptions } from './probe.ts';
import { loadWebLlm } from './webllm.ts';

vi.mock('./webllm.ts', () => ({ loadWebLlm: vi.fn() }));

const MIB = 2 ** 20;
const LIMITS = {
  maxBufferSize: 2048 * MIB,
  maxStorageBufferBindingSize: 2048 * MIB,
  maxComputeWorkgroupStorageSize: 32768,
  maxStorageBuffersPerShaderStage: 10,
};
const OPTIONS: ProbeOptions = { models: {}, modelsUrl: 'https://shop.example/scout/models/', selfHosted: [] };

function device(adapter: Partial<Adapter> | null, rest: object = {}): void {
  const hardware = { info: { vendor: 'nvidia' }, features: new Set(['shader-f16']), limits: LIMITS };
  const gpu = { requestAdapter: async () => adapter && { ...hardware, ...adapter } };
  vi.stubGlobal('navigator', { userAgent: 'Chrome', gpu, ...rest });
}

const names = async (options: Partial<ProbeOptions> = {}) =>
  (await probe({ ...OPTIONS, ...options })).flatMap(({ name, standsInFor }) => (standsInFor ? [] : name));

async function chosenRecord(options: Partial<ProbeOptions> = {}) {
  const [offer] = await probe({ ...OPTIONS, ...options });
  await offer!.load({ signal: new AbortController().signal, onProgress: () => undefined });
  return vi.mocked(loadWebLlm).mock.lastCall![0].record;
}

beforeEach(() => void vi.stubGlobal('fetch', vi.fn().mockRejectedValue(new TypeError('Failed to fetch'))));
afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
  vi.mocked(loadWebLlm).mockReset();
});

describe('with a hardware adapter', () => {
  it('offers WebGPU, then the hosted model, then the CPU, and fetches no model', async () => {
    device({});
    expect(await probe({ ...OPTIONS, endpoint: 'https://shop.example/v1' })).toMatchObject([
      { name: 'webgpu', model: 'Qwen3-1.7B' },
      { name: 'webgpu', model: 'Qwen2.5-1.5B', standsInFor: 'Qwen3-1.7B' },
      { name: 'hosted', bytes: 0 },
      { name: 'cpu', model: 'SmolLM2-360M' },
    ]);
    expect(vi.mocked(fetch).mock.calls.map(([url]) => url)).toEqual(['https://shop.example/v1/status']);
  });

  it('does not offer a gateway that has no model', async () => {
    device({});
    vi.mocked(fetch).mockResolvedValue(Response.json({ models: [] }));
    expect(await names({ endpoint: 'https://shop.example/v1' })).toEqual(['webgpu', 'cpu']);
  });

  it('picks the build by whether the adapter has f16', async () => {
    device({});
    expect((await chosenRecord()).model_id).toBe('Qwen3-1.7B-q4f16_1-MLC');
    device({ features: new Set() });
    expect((await chosenRecord()).model_id).toBe('Qwen3-1.7B-q4f32_1-MLC');
  });

  it('takes the other build once the first has computed nonsense', async () => {
    device({});
    const { model } = await chosenRecord();
    const match = async (url: string) => (url === model ? Response.json({ isNonsense: true }) : undefined);
    vi.stubGlobal('caches', { open: async () => ({ match }) });
    expect((await chosenRecord()).model_id).toBe('Qwen3-1.7B-q4f32_1-MLC');
  });

  it("takes the owner's choice from the owner's origin", async () => {
    device({});
    expect(await chosenRecord({ models: { webgpu: 'Qwen2.5-1.5B' }, selfHosted: ['Qwen2.5-1.5B'] })).toEqual({
      model_id: 'Qwen2.5-1.5B-Instruct-q4f16_1-MLC',
      model: 'https://shop.example/scout/models/Qwen2.5-1.5B/q4f16_1/resolve/main/',
      model_lib: 'https://shop.example/scout/models/Qwen2.5-1.5B/Qwen2-1.5B-Instruct-q4f16_1_cs1k-webgpu.wasm',
    });
  });

  it('offers only a model that fits 128 MiB where the binding limit is under 1 GiB', async () => {
    device({ limits: { ...LIMITS, maxStorageBufferBindingSize: 512 * MIB } });
    expect((await chosenRecord()).model_id).toBe('Qwen2.5-1.5B-Instruct-q4f16_1-MLC');
    expect(await names({ models: { webgpu: 'Qwen3-1.7B' } })).toEqual(['cpu']);
    expect(await names({ selfHosted: ['Qwen3-1.7B'] })).toEqual(['cpu']);
  });

  it('leaves out what the owner turned off', async () => {
    device({});
    const models = { webgpu: 'none', hosted: 'none', cpu: 'none', encoder: 'none' };
    expect(await names({ models, endpoint: 'https://shop.example/v1' })).toEqual([]);
    expect(encoderOffer({ ...OPTIONS, models })).toBeUndefined();
  });

  it('keeps the other runtimes when one is misconfigured, and tells the owner', async () => {
    device({});
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
    expect(await names({ models: { webgpu: 'Qwen9' } })).toEqual(['cpu']);
    expect(String(warn.mock.lastCall)).toContain('"Qwen9"');
  });

  it('offers no local model on an iPhone', async () => {
    device({}, { userAgent: 'Mozilla/5.0 (iPhone; CPU iPhone OS 26_0 like Mac OS X)' });
    expect(await names({ endpoint: 'https://shop.example/v1' })).toEqual(['hosted']);
  });
});

it.each<[string, Partial<Adapter> | null, object?]>([
  ['no WebGPU', {}, { gpu: undefined }],
  ['no adapter', null],
  ['a fallback adapter', { info: { isFallbackAdapter: true } }],
  ['a fallback adapter in an older browser', { info: undefined, isFallbackAdapter: true }],
  ['SwiftShader', { info: { isFallbackAdapter: false, architecture: 'swiftshader' } }],
  ['llvmpipe', { info: { description: 'llvmpipe (LLVM 17)' } }],
  ['too few storage buffers', { limits: { ...LIMITS, maxStorageBuffersPerShaderStage: 8 } }],
  ['too little workgroup storage', { limits: { ...LIMITS, maxComputeWorkgroupStorageSize: 16384 } }],
  ['too little memory', {}, { deviceMemory: 2 }],
  ['too little disk', {}, { storage: { estimate: async () => ({ quota: 1e9, usage: 5e8 }) } }],
])('passes over WebGPU with %s', async (_, adapter, rest) => {
  device(adapter, rest);
  expect(await names({ endpoint: 'https://shop.example/v1' })).toEqual(['hosted', 'cpu']);
});

it("has the installed WebLLM's own record for every model and precision", () => {
  for (const model of GPU_MODELS.values()) {
    for (const precision of PRECISIONS) {
      const record = gpuRecord(model, precision);
      const theirs = prebuiltAppConfig.model_list.find(({ model_id }) => model_id === record.model_id)!;
      expect(record.model).toBe(`${theirs.model}/resolve/main/`);
      expect(record.model_lib.replace(/\/[\da-f]{40}\//, '/main/')).toBe(theirs.model_lib);
      expect(record.model_lib).not.toContain('/main/');
      expect(model.memory[precision]).toBe(Math.round(theirs.vram_required_MB!));
    }
  }
});
