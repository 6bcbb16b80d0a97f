import { aborted, withTimeout } from '../../../core/engine/abort/timeout.ts';
import type { Completion, CompletionRequest, Runtime } from '../../../core/engine/types/runtime.ts';
import type { Reply } from '../../../core/openai/chat.ts';
import type { Provider } from '../config.ts';
import { Refusal } from '../refusal.ts';
import { accountOf, BudgetDenied, type MeteredClient } from './metered.ts';
import type { MeteredChat, Model } from './model.ts';
import { ProviderError } from './provider-error.ts';

/** Enough for a second try to differ from the first. */
const RETRY_TEMPERATURE = 0.7;

interface ChainOptions {
  purpose: string;
  maxCalls: number;
  /** On the clock of `performance.now`. */
  deadline: number;
  /** No call starts with less time left than this: it would be paid for, and probably not finish. */
  minMs: number;
}

export type ChainModel = Pick<Model, 'provider' | 'chat' | 'checkDigest'> & Partial<Pick<Model, 'reads'>>;

/** No further call may be made for this question. */
export class CallsExhausted extends Error {}

/** The owner's models as one runtime, for one question. It moves down the list when one fails. */
export class FallbackChain implements Runtime {
  readonly name = 'hosted';
  /** The last model that replied, as named in its reply. */
  model = '';
  provider?: Provider;
  /** Only models that have passed the reading test are called. */
  reads = false;
  calls = 0;
  outOfTime = false;
  readonly faults: { model: string; fault: ProviderError }[] = [];
  private queue: ChainModel[];
  private temperature = 0;
  private lastCall?: Promise<unknown>;

  constructor(
    models: ChainModel[],
    private readonly client: MeteredClient,
    private readonly options: ChainOptions,
  ) {
    this.queue = [...models];
  }

  /** Keeps to the models that read, if any does. Otherwise all of them may word what the plan has settled. */
  async findReader(signal: AbortSignal): Promise<void> {
    for (const model of this.queue) this.reads ||= await this.isReader(model, signal);
  }

  /** Providers differ in their support for prefilled replies, so the request's `opening` is not sent. */
  complete({ messages, maxTokens, signal }: CompletionRequest): Promise<Completion> {
    const { temperature } = this;
    const reply = this.chat({ messages, maxTokens, temperature, signal });
    this.lastCall = reply.catch(() => undefined);
    return reply;
  }

  /** Moves to the next model and raises the temperature, so that the next reply differs from the last. */
  varyNextReply(): void {
    this.queue.push(...this.queue.splice(0, 1));
    this.temperature = RETRY_TEMPERATURE;
  }

  /** Resolves once the last call is recorded in the ledger. `compose` does not wait for a call that it has aborted. */
  async dispose(): Promise<void> {
    await this.lastCall;
  }

  /** A refusal with the earliest retry time, if the last failure was a quota or a rate limit. */
  get limit(): Refusal | undefined {
    const [soonest] = this.faults.flatMap(({ fault }) => fault.pause ?? []).sort((a, b) => a.ms - b.ms);
    const isLimit = soonest && this.faults.at(-1)?.fault.pause;
    return isLimit && new Refusal(soonest.denied, { retryAfter: soonest.ms / 1000 });
  }

  async chat({ signal, ...request }: Omit<MeteredChat, 'purpose'>): Promise<Reply> {
    const { purpose, maxCalls, deadline, minMs } = this.options;
    while (!signal.aborted) {
      const [model, next] = this.queue;
      const left = deadline - performance.now();
      if (!model || this.calls >= maxCalls || (this.outOfTime = left < minMs)) throw new CallsExhausted();
      if (this.reads && !(await this.isReader(model, signal))) {
        this.queue.shift();
        continue;
      }
      // A model's `timeout` applies only if there is a next model, which has not failed, to fall back on.
      const hasUntriedNext =
        next && this.calls + 1 < maxCalls && !this.faults.some((each) => each.model === next.provider.model);
      try {
        const reply = await withTimeout(
          signal,
          hasUntriedNext ? model.provider.timeout * 1000 : undefined,
          async (own) => {
            await model.checkDigest(this.client, own);
            this.calls++;
            return model.chat({ ...request, purpose, signal: own }, this.client).catch((error: unknown) => {
              // A denied call was never made.
              if (error instanceof BudgetDenied) this.calls--;
              throw error;
            });
          },
        );
        this.model = reply.model;
        this.provider = model.provider;
        return reply;
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
        this.demote(model, error);
      }
    }
    return { text: '', finish: 'abort', model: '' };
  }

  private async isReader(model: ChainModel, signal: AbortSignal): Promise<boolean> {
    return !signal.aborted && (await Promise.race([model.reads?.(this.client), aborted(signal)])) === true;
  }

  private demote(model: ChainModel, fault: ProviderError): void {
    const { provider } = model;
    const failures = this.faults.push({ model: provider.model, fault });
    const others = this.queue.slice(1);
    // A failed digest lookup does not count as a call, so failures need their own limit to end the retries.
    const mayRetry = failures < this.options.maxCalls + this.queue.length;
    if (fault.kind === 'transient' && mayRetry) this.queue = [...others, model];
    else if (!fault.pause || fault instanceof BudgetDenied) this.queue = others;
    else this.queue = others.filter((other) => accountOf(other.provider) !== accountOf(provider));
  }
}
