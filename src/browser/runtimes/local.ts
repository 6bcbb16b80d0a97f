import type { Completion, CompletionRequest, Runtime } from '../../core/engine/types/runtime.ts';
import { addUsage, NO_USAGE, SpeedMeter, type CountingRuntime, type Phase } from '../../core/runtime/usage.ts';

/** A completion, with the time that the model spent on each phase if it ran to its end. */
export interface TimedCompletion extends Completion {
  timing?: { prefill: Phase; decode: Phase };
}

/** A model on this device. It is never asked for two replies at once. */
export interface LocalModel {
  generate(request: CompletionRequest): Promise<TimedCompletion>;
  dispose(): Promise<void>;
}

export class NonsenseError extends Error {}

/** Warms the model up and measures it. Rejects if it gets a known answer wrong. */
export async function startRuntime(
  identity: Pick<Runtime, 'name' | 'model'>,
  model: LocalModel,
  signal: AbortSignal,
): Promise<CountingRuntime> {
  const meter = new SpeedMeter();
  let usage = NO_USAGE;
  let queue: Promise<unknown> = Promise.resolve();

  async function run(request: CompletionRequest): Promise<Completion> {
    usage = addUsage(usage, { calls: 1 });
    // Checked here, since neither WebLLM nor wllama notices an abort that came before its call began.
    if (request.signal.aborted) return { text: '', finish: 'abort' };
    const startedAt = performance.now();
    const { timing, ...completion } = await model.generate(request);
    usage = addUsage(usage, {
      ms: performance.now() - startedAt,
      promptTokens: completion.promptTokens,
      completionTokens: completion.completionTokens,
      readTokens: timing?.prefill.tokens,
      readMs: timing?.prefill.ms,
      writtenTokens: timing?.decode.tokens,
      writtenMs: timing?.decode.ms,
    });
    if (timing) meter.record(timing.prefill, timing.decode);
    else meter.renew();
    return completion;
  }

  const runtime: CountingRuntime = {
    ...identity,
    get speed() {
      return meter.speed;
    },
    complete(request) {
      // Calls are queued, since an aborted call may still be finishing a step that cannot be interrupted.
      const completion = queue.then(() => run(request));
      queue = completion.catch(() => undefined);
      return completion;
    },
    usage: () => queue.then(() => usage),
    dispose: () => model.dispose(),
  };

  // The first call pays for compiling code and grammar tables. Timing it would make the model look too slow to use.
  await model.generate({ messages: [{ role: 'user', content: 'Hi' }], opening: 'Hello', maxTokens: 3, signal });
  const { text } = await runtime.complete({
    messages: [{ role: 'user', content: 'The door is green. What colour is the door?' }],
    opening: 'The',
    maxTokens: 12,
    signal,
  });
  signal.throwIfAborted();
  // Some adapters pass every limit and then compute nonsense, and so does a model that was badly converted.
  if (!/\bgreen\b/i.test(text)) throw new NonsenseError(`${identity.model} got a known answer wrong on this device.`);
  return runtime;
}
