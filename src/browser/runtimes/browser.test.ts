import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type BrowserContext, type JSHandle, type Page } from '@playwright/test';
import sirv from 'sirv';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { chromiumOnPath } from '../../../scripts/chromium.js';
import type { Runtime } from '../../core/engine/types/runtime.ts';
import { DEFAULT_ENCODER, GPU_MODELS, gpuBuild } from '../../core/models/catalogue.ts';
import { cacheDir } from '../../owner/files/cache-folder.ts';
import { addModel } from '../../owner/models/add-model.ts';
import type * as Probe from './probe.ts';

declare const scout: typeof Probe & { options: Probe.ProbeOptions; load: Probe.LoadOptions };

const MODEL = 'SmolLM2-135M';
const GPU_MODEL = 'Llama-3.2-3B';
const gpuBuilt = gpuBuild(GPU_MODELS.get(GPU_MODEL)!, 'q4f32_1');
const gpuFiles = new Map([
  [gpuBuilt.library, 'not WebAssembly'],
  [`${gpuBuilt.folder}mlc-chat-config.json`, '{}'],
  [`${gpuBuilt.folder}tokenizer.json`, '{}'],
  [`${gpuBuilt.folder}tensor-cache.json`, '{"records":[{"dataPath":"shard.bin"}]}'],
  [`${gpuBuilt.folder}shard.bin`, 'weights'],
]);
const listed = [...gpuFiles].map(([path, text]) => ({
  path,
  bytes: text.length,
  sha256: createHash('sha256').update(text).digest('hex'),
}));
gpuFiles.set('scout-model.json', JSON.stringify({ format: 1, kind: 'webgpu', files: listed }));
const gpuRequests: string[] = [];
const server = createServer();
let folder: string;
let browser: BrowserContext;
let page: Page;
/** Stands in for a host that answers a missing file with something else. */
let wrongFile: { type: string; body: string } | undefined;

beforeAll(async () => {
  for (const name of [MODEL, DEFAULT_ENCODER]) await addModel(name, cacheDir('models'));
  folder = await mkdtemp(join(tmpdir(), 'scout-runtime-'));
  const input = join(import.meta.dirname, 'probe.ts');
  await build({
    configFile: false,
    publicDir: false,
    base: './',
    logLevel: 'error',
    build: {
      outDir: join(folder, 'site'),
      minify: false,
      modulePreload: false,
      rolldownOptions: { input, preserveEntrySignatures: 'allow-extension', output: { entryFileNames: 'probe.js' } },
    },
  });
  const [site, cache] = [sirv(join(folder, 'site')), sirv(cacheDir(), { dev: true })];
  server.on('request', (request, response) => {
    const path = request.url!;
    const gpuFile = path.split('?')[0]!.split(`/${GPU_MODEL}/`)[1];
    if (gpuFile && gpuRequests.push(gpuFile)) return void response.end(gpuFiles.get(gpuFile));
    const isPage = path === '/' || path.startsWith('/models/Qwen');
    const reply = isPage ? { type: 'text/html', body: '<!doctype html>' } : path.includes('.gguf') && wrongFile;
    if (reply) response.writeHead(200, { 'content-type': reply.type }).end(reply.body);
    else (path.startsWith('/models/') ? cache : site)(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  // The flag gives a software adapter on a machine without a GPU. A private window would keep no large file.
  const args = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader', '--disable-background-networking'];
  browser = await chromium.launchPersistentContext(join(folder, 'profile'), { executablePath: chromiumOnPath(), args });
  page = await browser.newPage();
  await page.goto(origin);
  const models = { cpu: MODEL, encoder: DEFAULT_ENCODER };
  const options = { models, modelsUrl: `${origin}/models/`, selfHosted: Object.values(models) };
  // As text, because vitest rewrites the imports in a function.
  await page.evaluate(`import('/probe.js').then((probe) => {
    const load = { signal: new AbortController().signal, onProgress() {} };
    window.scout = { ...probe, load, options: ${JSON.stringify(options)} };
  })`);
});

afterAll(async () => {
  await browser?.close();
  server.close();
  if (folder) await rm(folder, { recursive: true, force: true });
});

it("passes over Chromium's software adapter", async () => {
  expect(await page.evaluate('navigator.gpu.requestAdapter().then((a) => a.info.architecture)')).toBe('swiftshader');
  expect(await page.evaluate(async () => (await scout.probe(scout.options)).map(({ name }) => name))).toEqual(['cpu']);
});

it.each([
  ['text/html', /a web page instead/],
  ['application/octet-stream', /has 4 bytes/],
])('keeps no wrong file of type %s', async (type, message) => {
  wrongFile = { type, body: 'oops' };
  const offer = await page.evaluateHandle(async () => (await scout.probe(scout.options))[0]!);
  await expect(
    offer.evaluate((offer) => offer.load(scout.load)).finally(() => (wrongFile = undefined)),
  ).rejects.toThrow(message);
  expect(await offer.evaluate((offer) => offer.cached())).toBe(false);
});

/** Loads the GPU model with a hardware adapter's limits. The engine itself is real. */
const loadOnGpu = (model: string) =>
  page.evaluate(async (webgpu) => {
    const limits = new Proxy({}, { get: () => 2 ** 31 });
    const gpu = { requestAdapter: async () => ({ features: new Set(), limits }) };
    Object.defineProperty(navigator, 'gpu', { value: gpu, configurable: true });
    const [offer] = await scout.probe({ ...scout.options, models: { webgpu }, selfHosted: [webgpu] });
    Reflect.deleteProperty(navigator, 'gpu');
    if (offer?.name !== 'webgpu') throw new Error('WebGPU was not offered.');
    const error = await offer.load(scout.load).catch(String);
    return { error, kept: (await (await caches.open('webllm/config')).keys()).length, cached: await offer.cached() };
  }, model);

it("does not leave a site's fallback page in WebLLM's cache", async () => {
  expect(await loadOnGpu('Qwen3-1.7B')).toEqual({
    error: expect.stringContaining('a web page'),
    kept: 0,
    cached: false,
  });
});

it('puts a GPU model where WebLLM looks for it, so that nothing is fetched twice', async () => {
  // No real model library can be had, so WebLLM gets as far as compiling this one.
  expect(await loadOnGpu(GPU_MODEL)).toEqual({ error: expect.stringContaining('magic word'), kept: 1, cached: true });
  expect(gpuRequests.toSorted()).toEqual([...gpuFiles.keys()].sort());
});

it('runs the encoder', async () => {
  const [near, far] = await page.evaluate(async () => {
    const encoder = await scout.encoderOffer(scout.options)!.load(scout.load);
    const [query, ...others] = await encoder.encode(['What does it cost?', 'How much is it?', 'Dogs are welcome.']);
    return others.map((other) => other.reduce((sum, value, i) => sum + value * query![i]!, 0));
  });
  expect(near).toBeGreaterThan(0.6);
  expect(far).toBeLessThan(0.3);
});

describe('wllama, on a model from the hub', () => {
  let runtime: JSHandle<Runtime>;

  beforeAll(async () => {
    // A plain HTTP host has no OPFS.
    await page.evaluate('delete StorageManager.prototype.getDirectory');
    runtime = await page.evaluateHandle(async () => (await scout.probe(scout.options))[0]!.load(scout.load));
  });

  const ask = (content: string, opening: string, maxTokens: number, stopAfter = Infinity) =>
    runtime.evaluate(
      async (runtime, { content, stopAfter, ...rest }) => {
        const stop = new AbortController();
        const seen: string[] = [];
        const onText = (text: string) => seen.push(text) >= stopAfter && stop.abort();
        const messages = [{ role: 'user' as const, content }];
        return { ...(await runtime.complete({ ...rest, messages, signal: stop.signal, onText })), seen };
      },
      { content, opening, maxTokens, stopAfter },
    );

  it('streams a faithful reply that starts with the opening, once', async () => {
    const prompt =
      'Question: Do you align SUVs?\nFact: We align SUVs for $89.\nReply by stating the fact in one sentence.';
    const reply = await ask(prompt, 'Yes,', 30);
    expect(reply.text).toMatch(/^Yes, (?!yes).*\$89/i);
    expect(reply.finish).toBe('stop');
    expect(reply.seen[0]).toMatch(/^Yes, \w+$/);
    expect(reply.seen.at(-1)).toBe(reply.text);
    expect(reply.promptTokens).toBeGreaterThan(40);
  });

  it('stops when aborted, and then answers again', async () => {
    const stopped = await ask('Write a long story about a fox.', '', 500, 3);
    expect(stopped).toMatchObject({ finish: 'abort', text: stopped.seen[2] });
    expect(await ask('Write a long story about a fox.', '', 5)).toMatchObject({
      finish: 'length',
      completionTokens: 5,
    });
  });

  it('keeps the model on the device', async () => {
    expect(await page.evaluate(async () => (await scout.probe(scout.options))[0]!.cached())).toBe(true);
  });
});
