import { MLCEngine, type ChatCompletionRequestStreaming } from '@mlc-ai/web-llm';
import type { CompletionRequest, Runtime, Speed } from '../../core/engine/types/runtime.ts';
import type { GpuModel } from '../../core/models/catalogue.ts';
import { LoadError } from '../downloads/failure.ts';
import type { LoadOptions } from '../downloads/load-options.ts';
import { downloadGpuModel, type GpuSource } from '../downloads/webllm-download.ts';
import { startRuntime, type TimedCompletion } from './local.ts';

export interface GpuChoice extends GpuSource {
  model: GpuModel;
}

/** Half of WebLLM's default, which saves video memory that Scout's short prompts would never use. */
const CONTEXT_TOKENS = 2048;
/** WebLLM starts the reply with this when `enable_thinking` is false. It counts against `max_tokens`. */
const EMPTY_THINK_BLOCK = { text: '<think>\n\n</think>\n\n', tokens: 4 };
/** WebLLM's defaults. Without any templates it skips the `String.replace` for which `toWebLlm` escapes `$`. */
const ROLE_TEMPLATES = { user: '{user_message}', assistant: '{assistant_message}' };
/** Deliberately low for English, so that token counts are overestimated. */
const CHARACTERS_PER_TOKEN = 3;
/** Below this, in tokens a second, no answer would meet its deadline, and the CPU model does better. */
const MIN_SPEED: Speed = { prefill: 8, decode: 2 };

export async function loadWebLlm(choice: GpuChoice, options: LoadOptions): Promise<Runtime> {
  const { name, model, record } = choice;
  const { signal } = options;
  await downloadGpuModel(choice, options);
  await options.onStart?.();
  const overrides = { context_window_size: CONTEXT_TOKENS, conv_config: { role_templates: ROLE_TEMPLATES } };
  const engine = new MLCEngine({ appConfig: { model_list: [{ ...record, overrides }] } });
  // Unloading a lost device throws, which would hide the error that matters.
  const dispose = (): Promise<void> => engine.unload().catch(() => undefined);
  try {
    await engine.reload(record.model_id);
    signal.throwIfAborted();
    const local = { generate: (request: CompletionRequest) => generate(engine, model, request), dispose };
    const runtime = await startRuntime({ name: 'webgpu', model: name }, local, signal);
    const { prefill, decode } = runtime.speed ?? MIN_SPEED;
    if (prefill < MIN_SPEED.prefill || decode < MIN_SPEED.decode)
      throw new LoadError('slow', `${name} is too slow on this GPU.`);
    return runtime;
  } catch (error) {
    await dispose();
    throw error;
  }
}

async function generate(engine: MLCEngine, model: GpuModel, request: CompletionRequest): Promise<TimedCompletion> {
  const reply: TimedCompletion = { text: '', finish: 'stop' };
  let raw = '';
  for await (const { choices, usage } of await engine.chat.completions.create(toWebLlm(model, request))) {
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
  return reply;
}

function toWebLlm({ thinks }: GpuModel, request: CompletionRequest): ChatCompletionRequestStreaming {
  // The forced opening is decoded like any other text, so its tokens are added to the reply's budget.
  const forced = Math.ceil(request.opening.length / CHARACTERS_PER_TOKEN) + (thinks ? EMPTY_THINK_BLOCK.tokens : 0);
  return {
    // WebLLM hands each text to `String.replace` as the replacement, where `$$` and `$&` are patterns.
    messages: request.messages.map(({ role, content }) => ({ role, content: content.split('$').join('$$') })),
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
