import { Wllama, type CacheManager, type ChatCompletionChunk } from '@wllama/wllama';
import compatWasmUrl from '@wllama/wllama-compat/wasm/wllama.wasm?url';
import wasmUrl from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import type { CompletionRequest, Runtime } from '../../core/engine/types/runtime.ts';
import { loadFile } from '../downloads/download.ts';
import { loadOwnCode, rethrowStartError } from '../downloads/failure.ts';
import type { ModelFile } from '../downloads/model-files.ts';
import type { LoadOptions } from '../downloads/transfer.ts';
import { threadCount } from '../platform/device.ts';
import { startRuntime, type TimedCompletion } from './local.ts';

const CONTEXT_TOKENS = 1024;
/** An abort is noticed only between batches of the prompt, and on a CPU a larger batch is no faster. */
const BATCH_TOKENS = 8;
/** In decoded tokens a second. Threads spin-wait for each other, so one that loses its core stalls them all. */
const STALLED_BELOW = 4;

const absolute = (url: string): string => new URL(url, import.meta.url).href;

export async function loadWllama(name: string, file: ModelFile, options: LoadOptions): Promise<Runtime> {
  const { signal } = options;
  const { blob: weights } = await loadFile(file, options);
  await options.onStart?.();
  const threads = threadCount();
  if (threads > 1) {
    // Threaded start-up can fail, as under Trusted Types, or stall. Either way, fall back to one thread.
    const runtime = await start(name, weights, threads, signal).catch(() => undefined);
    const stalled = threads === navigator.hardwareConcurrency && (runtime?.speed?.decode ?? Infinity) < STALLED_BELOW;
    if (runtime && !stalled) return runtime;
    await runtime?.dispose();
  }
  return start(name, weights, 1, signal);
}

async function start(name: string, weights: Blob, threads: number, signal: AbortSignal): Promise<Runtime> {
  const wllama = await createWllama();
  signal.throwIfAborted();

  const exit = (): void => void wllama.exit();
  signal.addEventListener('abort', exit);
  try {
    await wllama.loadModel([weights], {
      n_ctx: CONTEXT_TOKENS,
      n_batch: BATCH_TOKENS,
      n_ubatch: BATCH_TOKENS,
      n_parallel: 1,
      n_gpu_layers: 0,
      n_threads: threads,
      prefill_assistant: true,
      warmup: false,
    });
    const model = { generate: (request: CompletionRequest) => generate(wllama, request), dispose: () => wllama.exit() };
    return await startRuntime({ name: 'cpu', model: name }, model, signal);
  } catch (error) {
    const wasm = absolute(wllama.getWorkerResources().compat ? compatWasmUrl : wasmUrl);
    await wllama.exit();
    return rethrowStartError(error, wasm);
  } finally {
    signal.removeEventListener('abort', exit);
  }
}

async function createWllama(): Promise<Wllama> {
  const ignore = (): void => undefined;
  const logger = { debug: ignore, log: ignore, warn: ignore, error: console.error };
  // wllama is handed a blob and never uses its own cache, whose constructor throws without OPFS, as on plain HTTP.
  const cacheManager = {} as CacheManager;
  const wllama = new Wllama({ default: absolute(wasmUrl) }, { suppressNativeLog: true, logger, cacheManager });
  // By default wllama would fetch its compatibility build, which Safari needs, from a CDN.
  if (wllama.getWorkerResources().compat) {
    const { default: code } = await loadOwnCode(import('@wllama/wllama-compat/wasm/wllama.js?raw'));
    wllama.setCompat({ wasm: absolute(compatWasmUrl), worker: { code } });
  }
  return wllama;
}

async function generate(wllama: Wllama, request: CompletionRequest): Promise<TimedCompletion> {
  const { messages, opening, maxTokens, signal } = request;
  // The stream holds only what follows the prefill.
  const reply: TimedCompletion = { text: opening, finish: 'stop' };

  function onData({ choices: [choice], timings }: ChatCompletionChunk): void {
    if (signal.aborted) return;
    if (choice?.delta.content) {
      reply.text += choice.delta.content;
      request.onText?.(reply.text);
    }
    if (choice?.finish_reason === 'length') reply.finish = 'length';
    if (timings) {
      reply.promptTokens = timings.cache_n + timings.prompt_n;
      reply.completionTokens = timings.predicted_n;
      reply.timing = {
        prefill: { tokens: timings.prompt_n, ms: timings.prompt_ms },
        // The first token is part of the prefill time.
        decode: { tokens: timings.predicted_n - 1, ms: timings.predicted_ms },
      };
    }
  }

  try {
    await wllama.createChatCompletion({
      messages: opening ? [...messages, { role: 'assistant', content: opening }] : messages,
      max_tokens: maxTokens,
      temperature: 0,
      cache_prompt: true,
      // Timings otherwise come only in the last chunk, which a reply that is stopped early never gets.
      timings_per_token: true,
      abortSignal: signal,
      stream: true,
      onData,
    });
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return signal.aborted ? { text: reply.text, finish: 'abort' } : reply;
}
