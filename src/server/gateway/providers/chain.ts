import { withTimeout } from '../../../core/engine/hosted/timeout.ts';
import type { Completion, CompletionRequest, Runtime } from '../../../core/engine/types/runtime.ts';
import type { Provider } from '../config.ts';
import { Refusal } from '../refusal.ts';
import { accountOf, Unfunded, type MeteredClient } from './metered.ts';
import type { Chat, Model, Reply } from './model.ts';
import { ProviderError } from './provider-error.ts';

/** Enough for a second try to differ from the first. */
const RETRY_TEMPERATURE = 0.7;

export interface ChainOptions {
  purpose: string;
  mostCalls: number;
  /** On the clock of `performance.now`. */
  deadline: number;
  /** A call with less time than this would only cost. */
  leastMs: number;
}

export type Link = Pick<Model, 'provider' | 'chat' | 'checkDigest'>;

/** No further call may be made for this question. */
export class Exhausted extends Error {}

/** The owner's models as one runtime, for one question. It moves down the list when one fails. */
export class FallbackChain implements Runtime {
  readonly name = 'hosted';
  /** The last to reply, by the name that it gave. */
  model = '';
  provider?: Provider;
  calls = 0;
  outOfTime = false;
  readonly faults: { model: string; fault: ProviderError }[] = [];
  private queue: Link[];
  private temperature = 0;
  private booked?: Promise<unknown>;

  constructor(
    models: Link[],
    private readonly client: MeteredClient,
    private readonly options: ChainOptions,
  ) {
    this.queue = [...models];
  }

  /** Providers do not agree on prefills, so the opening is not sent. */
  complete({ messages, maxTokens, signal }: CompletionRequest): Promise<Completion> {
    const { temperature } = this;
    const reply = this.chat({ messages, maxTokens, temperature, signal });
    this.booked = reply.catch(() => undefined);
    return reply;
  }

  /** Has the next call give other words than the last. */
  vary(): void {
    this.queue.push(...this.queue.splice(0, 1));
    this.temperature = RETRY_TEMPERATURE;
  }

  /** Resolves once the last call is in the ledger. The ladder does not wait for one that it has stopped. */
  async dispose(): Promise<void> {
    await this.booked;
  }

  /** Why no model replied, if it was a limit. That is no fault of the gateway's, and says when it ends. */
  get limit(): Refusal | undefined {
    const [soonest] = this.faults.flatMap(({ fault }) => fault.pause ?? []).sort((a, b) => a.ms - b.ms);
    const isLimit = soonest && this.faults.at(-1)?.fault.pause;
    return isLimit && new Refusal(soonest.denied, { retryAfter: soonest.ms / 1000 });
  }

  async chat({ signal, ...request }: Omit<Chat, 'purpose'>): Promise<Reply> {
    const { purpose, mostCalls, deadline, leastMs } = this.options;
    while (!signal.aborted) {
      const [model, next] = this.queue;
      const left = deadline - performance.now();
      if (!model || this.calls >= mostCalls || (this.outOfTime = left < leastMs)) throw new Exhausted();
      // A slow model is given up only for one that has not been tried.
      const hasHeir =
        next && this.calls + 1 < mostCalls && !this.faults.some((each) => each.model === next.provider.model);
      try {
        const reply = await withTimeout(signal, hasHeir ? model.provider.timeout * 1000 : undefined, async (own) => {
          await model.checkDigest(this.client, own);
          this.calls++;
          return model.chat({ ...request, purpose, signal: own }, this.client).catch((error: unknown) => {
            // A refused field costs nothing and is not sent again, and a model may refuse several in turn.
            if (error instanceof Unfunded || (error instanceof ProviderError && error.kind === 'field')) this.calls--;
            throw error;
          });
        });
        [this.model, this.provider] = [reply.model, model.provider];
        return reply;
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
        this.demote(model, error);
      }
    }
    return { text: '', finish: 'abort', model: '' };
  }

  private demote(model: Link, fault: ProviderError): void {
    const { provider } = model;
    if (fault.kind === 'field') return;
    const failures = this.faults.push({ model: provider.model, fault });
    const others = this.queue.slice(1);
    // A failed look-up of a digest is no call, so the count of calls alone would not end the tries.
    const mayReturn = failures < this.options.mostCalls + this.queue.length;
    if (fault.kind === 'transient' && mayReturn) this.queue = [...others, model];
    else if (!fault.pause || fault instanceof Unfunded) this.queue = others;
    else this.queue = others.filter((other) => accountOf(other.provider) !== accountOf(provider));
  }
}
