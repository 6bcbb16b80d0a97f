/* eslint-disable @typescript-eslint/no-explicit-any -- WebLLM's private classes have no public types. */
import * as webllm from '@mlc-ai/web-llm';
import { MLCEngine } from '@mlc-ai/web-llm';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import type { Completion, CompletionRequest, Runtime } from '../../core/engine/types/runtime.ts';
import { GPU_MODELS } from '../../core/models/catalogue.ts';
import type { LoadOptions } from '../downloads/transfer.ts';
import { gpuRecord } from '../downloads/webllm-files.ts';
import { loadWebLlm } from './webllm.ts';

// The installed WebLLM, with three private names exposed. So the engine, the pipeline, the chat template and XGrammar
// are all real, and only what needs a GPU is scripted: loading the weights, the forward pass and the choice of a token.
vi.mock('@mlc-ai/web-llm', async () => {
  const [{ readFileSync }, { createRequire }] = await Promise.all([import('node:fs'), import('node:module')]);
  const source = readFileSync(createRequire(import.meta.url).resolve('@mlc-ai/web-llm'), 'utf8')
    // The bundle is built for browsers, with a placeholder where its Node branch needs a URL.
    .replaceAll('MLC_DUMMY_PATH', import.meta.url)
    .replace(/^export \{.*$/m, 'return { MLCEngine, LLMChatPipeline, CustomLock, getConversation };');
  return new Function('createRequire', source)(createRequire);
});
vi.mock('../downloads/webllm-download.ts', () => ({
  downloadGpuModel: async () => undefined,
}));
const { LLMChatPipeline, CustomLock, getConversation } = webllm as any;

const WORDS = ['<|im_end|>', '<think>', '</think>', '\n\n', 'The', ' door', ' is', ' green'];
const END = 256;
const VOCABULARY = [...Array.from({ length: END }, (_, byte) => Buffer.of(byte)), ...WORDS.map((w) => Buffer.from(w))];
const tokenizer = {
  getVocabSize: () => VOCABULARY.length,
  idToToken: (id: number) => WORDS[id - END] ?? `<0x${id.toString(16).toUpperCase().padStart(2, '0')}>`,
  decode: (ids: Int32Array) => Buffer.concat([...ids].map((id) => VOCABULARY[id]!)).toString(),
  encode(text: string) {
    const ids: number[] = [];
    for (let rest = Buffer.from(text); rest.length > 0; rest = rest.subarray(VOCABULARY[ids.at(-1)!]!.length)) {
      ids.push(VOCABULARY.findLastIndex((token) => token.equals(rest.subarray(0, token.length))));
    }
    return ids;
  },
};

const CHATML = {
  system_template: '<|im_start|>system\n{system_message}<|im_end|>\n',
  system_message: 'Be helpful.',
  roles: { user: '<|im_start|>user', assistant: '<|im_start|>assistant' },
  role_content_sep: '\n',
  role_empty_sep: '\n',
  seps: ['<|im_end|>\n'],
  stop_str: [],
  stop_token_ids: [END],
};

/** What the scripted model would like to say, and what it was given. */
let gpu: { says: string; prompt: string; sampling: any; steps: number; freed: boolean; onStep?: () => unknown };

function scriptedPipeline(config: any): unknown {
  let wanted: number[] = [];
  const nothing = (): void => undefined;
  const step = async (): Promise<object> => {
    gpu.steps++;
    await gpu.onStep?.();
    return { dispose: nothing };
  };
  return Object.assign(Object.create(LLMChatPipeline.prototype), {
    config,
    tokenizer,
    conversation: getConversation(config.conv_template, config.conv_config),
    tvm: { beginScope: nothing, endScope: nothing, detachFromCurrentScope: (value: unknown) => value },
    device: { sync: nothing },
    appearedTokensFreq: new Map(),
    imageDataCache: new Map(),
    artifactImagePixelCache: new Map(),
    fullVocabSize: VOCABULARY.length,
    token_postproc_method: 'byte_fallback',
    prepend_space_in_encode: false,
    prefillChunkSize: 1024,
    resetKVCache: nothing,
    dispose: () => (gpu.freed = true),
    embedAndForward(this: any, chunk: number[][], length: number) {
      if (this.filledKVCacheLength === 0) {
        gpu.prompt = tokenizer.decode(Int32Array.from(chunk.flat()));
        wanted = tokenizer.encode(gpu.says);
      }
      this.filledKVCacheLength += length;
      return step();
    },
    /** Says its next token if the grammar allows that, and otherwise the first token that the grammar does allow. */
    async sampleFromRawLogits(this: any, _: unknown, sampling: any) {
      gpu.sampling = sampling;
      const mask = sampling.response_format && (await this.grammarMatcher.getNextTokenBitmask());
      const allowed = (id: number): boolean => !mask || Boolean((mask[id >> 5] >> (id & 31)) & 1);
      return allowed(wanted[0] ?? END) ? (wanted.shift() ?? END) : VOCABULARY.findIndex((_, id) => allowed(id));
    },
  });
}

async function loadWeights(this: any, id: string): Promise<void> {
  const config = { conv_template: CHATML, ...this.appConfig.model_list[0].overrides };
  this.loadedModelIdToModelType.set(id, 0);
  this.loadedModelIdToChatConfig.set(id, config);
  this.loadedModelIdToPipeline.set(id, scriptedPipeline(config));
  this.loadedModelIdToLock.set(id, new CustomLock());
}

const reloadInternal = vi.spyOn(MLCEngine.prototype as any, 'reloadInternal');

beforeEach(() => {
  gpu = { says: 'The door is green', prompt: '', sampling: {}, steps: 0, freed: false };
  reloadInternal.mockReset().mockImplementation(loadWeights as any);
});
afterEach(() => void vi.useRealTimers().unstubAllGlobals());

function load(name = 'Qwen3-1.7B', options: Partial<LoadOptions> = {}): Promise<Runtime> {
  const model = GPU_MODELS.get(name)!;
  const choice = { name, model, record: gpuRecord(model, 'q4f16_1') };
  return loadWebLlm(choice, { signal: new AbortController().signal, onProgress: () => undefined, ...options });
}

function ask(runtime: Runtime, says: string, request: Partial<CompletionRequest> = {}): Promise<Completion> {
  Object.assign(gpu, { says, steps: 0 });
  const messages = [{ role: 'user' as const, content: 'Do you?' }];
  return runtime.complete({ messages, opening: '', maxTokens: 60, signal: new AbortController().signal, ...request });
}

describe('the opening', () => {
  it.each(['Yes,', 'The "Pro" plan', 'C:\\new [a-z]* #1', 'Sí, café 日本', 'One\nTwo\t'])(
    'forces %j',
    async (opening) => {
      expect(await ask(await load(), '~ok', { opening })).toMatchObject({ text: `${opening}~ok`, finish: 'stop' });
    },
  );

  it('leaves the rest free', async () => {
    const rest = ' it’s €5 — "né" 日本 🙂\nnext.';
    expect((await ask(await load(), rest, { opening: 'No,' })).text).toBe(`No,${rest}`);
  });

  it('does not use up the tokens of the reply', async () => {
    const reply = await ask(await load(), 'The door is green'.repeat(2), { opening: 'The door is', maxTokens: 6 });
    expect(reply).toMatchObject({ text: 'The door is green'.repeat(2), finish: 'stop' });
  });
});

describe('thinking', () => {
  it("is turned off for Qwen3, whose empty block is neither shown nor charged to the reply's tokens", async () => {
    const seen: string[] = [];
    const reply = await ask(await load(), 'abcdef', { maxTokens: 3, onText: (text) => seen.push(text) });
    expect(gpu.prompt).toMatch(/assistant\n<think>\n\n<\/think>\n\n$/);
    expect(seen).toEqual(['a', 'ab', 'abc']);
    expect(reply).toMatchObject({ text: 'abc', finish: 'length', completionTokens: 3 });
  });

  it('is not mentioned to other models', async () => {
    expect((await ask(await load('Qwen2.5-1.5B'), 'abc')).text).toBe('abc');
    expect(gpu.prompt).not.toContain('think');
  });
});

describe('the request', () => {
  it('keeps every $ in every role', async () => {
    const content = "From $5 to $$, or $& $' $` $1 $$$";
    const roles = ['system', 'user', 'assistant', 'user'] as const;
    await ask(await load(), 'a', { messages: roles.map((role) => ({ role, content })) });
    expect(gpu.prompt).toContain(roles.map((role) => `<|im_start|>${role}\n${content}<|im_end|>\n`).join(''));
  });

  it("leaves no sampling value to the model's config, and reports usage and speed", async () => {
    gpu.onStep = () => new Promise((resolve) => setTimeout(resolve, 5));
    const runtime = await load();
    const reply = await ask(runtime, 'abc');
    expect(gpu.sampling).toMatchObject({ temperature: 0, top_p: 1, repetition_penalty: 1, presence_penalty: 0 });
    expect(reply).toMatchObject({ promptTokens: tokenizer.encode(gpu.prompt).length, completionTokens: 4 });
    expect(runtime.speed!.decode).toBeLessThan(300);
    expect(runtime.speed!.prefill).toBeGreaterThan(runtime.speed!.decode);
  });
});

it.each(['Qwen3-1.7B', 'Qwen2.5-1.5B'])('has %s read only the new turn of a repair', async (name) => {
  const runtime = await load(name);
  const user = (content: string) => ({ role: 'user' as const, content });
  const messages = [{ role: 'system' as const, content: 'Be brief.' }, user('It is $5. '.repeat(30))];
  const draft = await ask(runtime, 'It is $5.', { messages });
  const repair = await ask(runtime, '', {
    messages: [...messages, { role: 'assistant', content: draft.text }, user('Again.')],
  });
  expect(draft.promptTokens).toBeGreaterThan(300);
  expect(repair.promptTokens).toBeLessThan(80);
});

describe('cancelling', () => {
  it.each([
    ['the prefill', 1, ''],
    ['decoding', 3, 'ab'],
  ])('during %s takes no further step, and frees the engine', async (_, steps, text) => {
    const runtime = await load();
    const stop = new AbortController();
    gpu.onStep = () => gpu.steps === steps && stop.abort();
    expect(await ask(runtime, 'abcdefgh', { signal: stop.signal })).toEqual({ text, finish: 'abort' });
    expect(gpu.steps).toBe(steps);
    expect(await ask(runtime, ' again', { opening: 'Yes,' })).toMatchObject({ text: 'Yes, again', finish: 'stop' });
  });

  it('between a draft and its repair is not lost', async () => {
    const runtime = await load();
    const stop = new AbortController();
    await ask(runtime, 'draft', { signal: stop.signal });
    stop.abort();
    expect(await ask(runtime, 'repair', { signal: stop.signal })).toEqual({ text: '', finish: 'abort' });
    expect(gpu.steps).toBe(0);
  });
});

describe('loading', () => {
  it('refuses and frees a GPU that computes nonsense', async () => {
    gpu.says = '!!!!';
    await expect(load()).rejects.toThrow('got a known answer wrong');
    expect(gpu.freed).toBe(true);
  });

  it('asks for the other precision after nonsense, if it can remember that', async () => {
    gpu.says = '!!!!';
    const put = vi.fn(async () => undefined);
    vi.stubGlobal('caches', { open: async () => ({ put }) });
    await expect(load()).rejects.toMatchObject({ reason: 'precision' });
    expect(put).toHaveBeenCalledOnce();
  });

  it('releases the device of a model that runs out of memory before it has loaded', async () => {
    const device = Object.assign(new EventTarget(), { destroy: vi.fn() });
    class GPUAdapter {
      async requestDevice() {
        return device;
      }
    }
    class GPUOutOfMemoryError extends Error {}
    vi.stubGlobal('GPUAdapter', GPUAdapter);
    reloadInternal.mockImplementation(async () => {
      const taken = await new GPUAdapter().requestDevice();
      taken.dispatchEvent(Object.assign(new Event('uncapturederror'), { error: new GPUOutOfMemoryError() }));
      throw new Error('Invalid buffer');
    });
    await expect(load()).rejects.toMatchObject({ reason: 'memory' });
    expect(device.destroy).toHaveBeenCalled();
  });

  it('gives the reading test at the first start only', async () => {
    const stored = new Map<string, Response>();
    const cache = {
      put: async (key: string, value: Response) => void stored.set(key, value),
      match: async (key: string) => stored.get(key)?.clone(),
    };
    vi.stubGlobal('caches', { open: async () => cache });
    expect(await load()).toMatchObject({ reads: false, readingTest: { replies: [{ tests: 'a no', isRight: false }] } });
    expect(gpu.prompt).toContain('Marlow Lido');
    expect((await load()).reads).toBe(false);
    expect(gpu.prompt).not.toContain('Marlow Lido');
  });

  it('refuses a GPU that is too slow', async () => {
    vi.useFakeTimers({ toFake: ['performance'] });
    gpu.onStep = () => vi.advanceTimersByTime(1000);
    await expect(load()).rejects.toThrow('too slow');
  });

  it('rejects once the device is lost', async () => {
    const runtime = await load();
    await (reloadInternal.mock.contexts[0] as MLCEngine).unload();
    await expect(ask(runtime, 'a')).rejects.toMatchObject({ name: 'ModelNotLoadedError' });
  });
});
