import { estimateTokens } from '../../../core/engine/compose/prompt.ts';
import { sendRequest } from '../../../core/openai/chat.ts';
import { ReplyReader, ServiceError } from '../../../core/openai/reply.ts';
import type { Limits, Service } from '../config.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { costOf, type Fund, type Tokens, type UsageKey } from '../ledger/usage.ts';
import { toProviderError, ProviderError } from './provider-error.ts';

/** More than any chat template adds to a prompt. */
const TEMPLATE_TOKENS = 100;

/** The Workers AI binding. */
export interface Ai {
  run(model: string, input: object, options: { signal: AbortSignal }): Promise<unknown>;
}

interface OutsideCall {
  provider: Service;
  purpose: string;
  /** If absent, the call goes to the Workers AI binding. */
  url?: string;
  /** If absent, the request is a GET. */
  body?: object;
  /** The text that the model reads, and the most tokens that it may write. */
  prompt: string;
  maxTokens: number;
  signal: AbortSignal;
  /** Throws if the reply is unusable, so that the call is recorded as failed. */
  accept?: (received: ReplyReader) => void;
}

/** The ledger or the request's call limit denied a call, so it was not made. */
export class BudgetDenied extends ProviderError {}

/** The fund that a client's calls are charged to, with hooks that limit and count those calls. */
interface Payer {
  fund: Fund;
  /** Asked before each call. */
  mayCall(): boolean;
  charge(micros: number): void;
}

export function accountOf(provider: Service): string {
  // Groq, for one, gives each model a quota of its own.
  return provider.type === 'openai' ? `${new URL(provider.url).host} ${provider.model}` : provider.type;
}

export function usageKeyOf(provider: Service, purpose: string): UsageKey {
  return { account: accountOf(provider), model: 'model' in provider ? provider.model : provider.type, purpose };
}

/** Makes every outgoing call. It reserves the worst-case cost in the ledger first, and records the real cost after. */
export class MeteredClient {
  constructor(
    readonly ledger: Ledger,
    private readonly limits: Limits,
    private readonly secrets: Record<string, unknown>,
    private readonly ai?: Ai,
    private readonly payer?: Payer,
  ) {}

  paidBy(payer: Payer): MeteredClient {
    return new MeteredClient(this.ledger, this.limits, this.secrets, this.ai, payer);
  }

  /** Rejects with a ProviderError. */
  async call(call: OutsideCall): Promise<ReplyReader> {
    const { provider, purpose, prompt, maxTokens, signal } = call;
    // A token is at least one byte long, so the byte count is an upper bound.
    const worstCase = { input: new TextEncoder().encode(prompt).length + TEMPLATE_TOKENS, output: maxTokens };
    if (this.payer && !this.payer.mayCall()) throw new BudgetDenied('rejected', 'call-limit');
    const usageKey = { ...usageKeyOf(provider, purpose), fund: this.payer?.fund };
    const hold = this.ledger.reserve(usageKey, costOf(provider, worstCase), this.limits);
    if (typeof hold !== 'string') throw new BudgetDenied(hold.denied, 'ledger', hold.ms);

    const received = new ReplyReader();
    let fault: ProviderError | undefined;
    try {
      await this.send(call, received);
      call.accept?.(received);
    } catch (error) {
      fault = toProviderError(error, signal);
    }
    // A cancelled call may still have generated up to `maxTokens`, so all of them are charged.
    const output = fault?.code === 'cancelled' ? maxTokens : Math.min(maxTokens, estimateTokens(received.text));
    const tokens: Tokens = received.tokens ?? { input: estimateTokens(prompt), output };
    const cost = costOf(provider, tokens, received.billed);
    this.payer?.charge(cost.micros);
    this.ledger.settle(hold, {
      ...tokens,
      ...cost,
      failed: fault !== undefined,
      estimated: !received.tokens && prompt !== '',
      pause: fault?.pause,
    });
    if (fault) throw fault;
    return received;
  }

  private async send({ provider, purpose, url, body, signal }: OutsideCall, received: ReplyReader): Promise<void> {
    if (!url) return this.runBinding(usageKeyOf(provider, purpose).model, body ?? {}, signal, received);
    await received.read(await sendRequest(url, body, provider.key && this.secrets[provider.key], signal));
  }

  private async runBinding(model: string, body: object, signal: AbortSignal, received: ReplyReader): Promise<void> {
    if (!this.ai) throw new ProviderError('rejected', 'no-binding');
    const reply = await this.ai.run(model, body, { signal }).catch((error: Error) => {
      throw signal.aborted ? error : new ServiceError(error.message, 500);
    });
    if (reply instanceof ReadableStream) await received.readEvents(reply as ReadableStream<Uint8Array>);
    else received.add(reply);
  }
}
