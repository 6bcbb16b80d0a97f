import { MLCEngine, type ChatCompletionRequestStreaming } from '@mlc-ai/web-llm';
import { aborted, withTimeout } from '../../core/engine/abort/timeout.ts';
import { READING_TEST_VERSION, takeReadingTest, type ReadingResult } from '../../core/engine/compose/reading-test.ts';
import type { CompletionRequest, Runtime, Speed } from '../../core/engine/types/runtime.ts';
import type { GpuModel } from '../../core/models/catalogue.ts';
import { LoadError } from '../downloads/failure.ts';
import type { LoadOptions } from '../downloads/transfer.ts';
import { downloadGpuModel, type GpuSource } from '../downloads/webllm-download.ts';
import { keepTrial, readTrial } from '../downloads/webllm-files.ts';
import { NonsenseError, startRuntime, type TimedCompletion } from './local.ts';

export interface GpuChoice extends GpuSource {
  model: GpuModel;
}

/** Half of WebLLM's default, which saves video memory that Scout's prompts would never use. */
const CONTEXT_TOKENS = 2048;
/** WebLLM starts the reply with this when `enable_thinking` is false. It counts against `max_tokens`. */
const EMPTY_THINK_BLOCK = { text: '<think>\n\n</think>\n\n', tokens: 4 };
/** WebLLM's defaults. Without any templates it skips the `String.replace` for which `toWebLlm` escapes `$`. */
const ROLE_TEMPLATES = { user: '{user_message}', assistant: '{assistant_message}' };
/** Deliberately low for English, so that token counts are overestimated. */
const CHARACTERS_PER_TOKEN = 3;
/** Below this, in tokens a second, no answer would meet its deadline, and the CPU model does better. */
const MIN_SPEED: Speed = { prefill: 8, decode: 2 };

/** Some GPUs hang on a prompt of real length, and WebLLM cannot be stopped while it reads one. */
const READING_TEST_MS = 240_000;

interface GpuDevice extends EventTarget {
  destroy(): void;
}

/** Runs `work`, and tells `onDevice` of each GPU device that it takes. WebLLM has no way to get at its own. */
async function watchingDevices(work: () => Promise<void>, onDevice: (device: GpuDevice) => void): Promise<void> {
  type Adapter = { requestDevice: (this: Adapter, ...given: unknown[]) => Promise<GpuDevice> };
  const prototype = (globalThis as { GPUAdapter?: { prototype: Adapter } }).GPUAdapter?.prototype;
  if (!prototype) return work();
  const { requestDevice } = prototype;
  prototype.requestDevice = async function (...given) {
    const device = await requestDevice.apply(this, given);
    onDevice(device);
    return device;
  };
  await work().finally(() => (prototype.requestDevice = requestDevice));
}

/** Gives the reading test, unless this build of the model has taken it on this device. */
async function testReading(runtime: Runtime, { name, record }: GpuChoice, signal: AbortSignal): Promise<ReadingResult> {
  const { reading } = await readTrial(record);
  if (reading?.version === READING_TEST_VERSION) return reading;
  const taken = await withTimeout(signal, READING_TEST_MS, (own) =>
    Promise.race([aborted(own), takeReadingTest(runtime, own)]),
  );
  signal.throwIfAborted();
  if (!taken) throw new LoadError('slow', `${name} did not finish the reading test.`);
  await keepTrial(record, { reading: { ...taken, version: READING_TEST_VERSION } });
  return taken;
}

export async function loadWebLlm(
  choice: GpuChoice,
  options: LoadOptions,
): Promise<Runtime & { readingTest: ReadingResult }> {
  const { name, model, record } = choice;
  const { signal } = options;
  const integrity = { model_lib: await downloadGpuModel(choice, options) };
  await options.onStart?.();
  const overrides = { context_window_size: CONTEXT_TOKENS, conv_config: { role_templates: ROLE_TEMPLATES } };
  const engine = new MLCEngine({ appConfig: { model_list: [{ ...record, overrides, integrity }] } });
  const devices: GpuDevice[] = [];
  let isOutOfMemory = false;
  const watch = (device: GpuDevice): void => {
    devices.push(device);
    device.addEventListener('uncapturederror', (event) => {
      isOutOfMemory ||= (event as Event & { error: object }).error.constructor.name === 'GPUOutOfMemoryError';
    });
  };
  const dispose = async (): Promise<void> => {
    // Unloading a lost device throws, which would hide the error that matters.
    await engine.unload().catch(() => undefined);
    // WebLLM frees only a model that finished loading.
    for (const device of devices) device.destroy();
  };
  try {
    await watchingDevices(() => engine.reload(record.model_id), watch);
    signal.throwIfAborted();
    const last: LastReply = { text: '', raw: '' };
    const local = { generate: (request: CompletionRequest) => generate(engine, model, request, last), dispose };
    const runtime = await startRuntime({ name: 'webgpu', model: name }, local, signal);
    const { prefill, decode } = runtime.speed ?? MIN_SPEED;
    if (prefill < MIN_SPEED.prefill || decode < MIN_SPEED.decode)
      throw new LoadError('slow', `${name} is too slow on this GPU.`);
    const readingTest = await testReading(runtime, choice, signal);
    return Object.assign(runtime, { reads: readingTest.passed, readingTest });
  } catch (error) {
    await dispose();
    if (isOutOfMemory || (error as Error | undefined)?.name === 'DeviceLostError')
      throw new LoadError('memory', `The GPU has too little memory for ${name}.`);
    const hasOtherBuild = error instanceof NonsenseError && record.model_id.includes('q4f16');
    if (hasOtherBuild && (await keepTrial(record, { isNonsense: true })))
      throw new LoadError('precision', error.message);
    throw error;
  }
}

/** The latest reply, as the engine is given it and as WebLLM keeps it. */
interface LastReply {
  text: string;
  raw: string;
}

async function generate(
  engine: MLCEngine,
  model: GpuModel,
  request: CompletionRequest,
  last: LastReply,
): Promise<TimedCompletion> {
  const reply: TimedCompletion = { text: '', finish: 'stop' };
  let raw = '';
  for await (const { choices, usage } of await engine.chat.completions.create(toWebLlm(model, request, last))) {
    // Leaving the loop stops the model and frees its lock. `interruptGenerate` is a flag that any new call clears.
    if (request.signal.aborted) return { text: reply.text, finish: 'abort' };
    raw += choices[0]?.delta.content ?? '';
    const text = raw.startsWith(EMPTY_THINK_BLOCK.text) ? raw.slice(EMPTY_THINK_BLOCK.text.length) : raw;
    if (text !== reply.text) {
      reply.text = text;
      request.onText?.(text);
    }
    if (request.signal.aborted) return { text: reply.text, finish: 'abort' };
    if (choices[0]?.finish_reason === 'length') reply.finish = 'length';
    if (usage) {
      reply.promptTokens = usage.prompt_tokens;
      reply.completionTokens = usage.completion_tokens;
      // The first token is part of the prefill time.
      const decoded = usage.completion_tokens - 1;
      reply.timing = {
        prefill: { tokens: usage.prompt_tokens, ms: usage.extra.time_to_first_token_s * 1000 },
        decode: { tokens: decoded, ms: decoded * usage.extra.time_per_output_token_s * 1000 },
      };
    }
  }
  Object.assign(last, { text: reply.text, raw });
  return reply;
}

function toWebLlm({ thinks }: GpuModel, request: CompletionRequest, last: LastReply): ChatCompletionRequestStreaming {
  // The forced opening is decoded like any other text, so its tokens are added to the reply's budget.
  const forced = Math.ceil(request.opening.length / CHARACTERS_PER_TOKEN) + (thinks ? EMPTY_THINK_BLOCK.tokens : 0);
  return {
    messages: request.messages.map(({ role, content }) => ({
      role,
      // WebLLM keeps what it has read only if its own reply comes back unchanged. It hands any other text to
      // `String.replace` as the replacement, where `$$` and `$&` are patterns.
      content: role === 'assistant' && content === last.text ? last.raw : content.split('$').join('$$'),
    })),
    max_tokens: request.maxTokens + forced,
    // Unset values come from the model's own config, and a repetition penalty would discourage copying the source.
    temperature: 0,
    top_p: 1,
    frequency_penalty: 0,
    presence_penalty: 0,
    repetition_penalty: 1,
    stream: true,
    stream_options: { include_usage: true },
    ...(request.opening && { response_format: { type: 'grammar', grammar: openingGrammar(request.opening) } }),
    // Only for reasoning models: WebLLM would add the empty think block to any model's reply.
    ...(thinks && { extra_body: { enable_thinking: false } }),
  };
}

/** WebLLM cannot prefill a reply, so a grammar forces the opening. XGrammar accepts JSON's string escapes. */
function openingGrammar(opening: string): string {
  return String.raw`root ::= ${JSON.stringify(opening)} [^\u0000]*`;
}
