import { estimateTokens } from '../../../core/engine/compose/prompt.ts';
import { ReplyReader, ServiceError } from '../../../core/openai/reply.ts';
import { sendRequest } from '../../../core/openai/request.ts';
import type { Limits, Service } from '../config.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { costOf, type Tokens } from '../ledger/price.ts';
import type { Fund, Heading } from '../ledger/usage.ts';
import { faultOf, ProviderError } from './provider-error.ts';

/** More than any chat template adds to a prompt. */
const TEMPLATE_TOKENS = 100;

/** The Workers AI binding. */
export interface Ai {
  run(model: string, input: object, options: { signal: AbortSignal }): Promise<unknown>;
}

export interface OutsideCall {
  provider: Service;
  purpose: string;
  /** Without one, the call goes to the binding. */
  url?: string;
  /** Without one, it is a GET. */
  body?: object;
  /** The text that the model reads, and the most tokens that it may write. */
  prompt: string;
  maxTokens: number;
  signal: AbortSignal;
  /** Throws if the reply is of no use, so that the call is booked as failed. */
  accept?: (received: ReplyReader) => void;
}

/** The ledger refused a call, so none was made. */
export class Unfunded extends ProviderError {}

/** Who pays for a client's calls, and is told what each cost. */
export interface Payer {
  fund: Fund;
  /** Asked before each call. */
  mayCall(): boolean;
  charge(micros: number): void;
}

export function accountOf(provider: Service): string {
  // Groq, for one, gives each model a quota of its own.
  return provider.type === 'openai' ? `${new URL(provider.url).host} ${provider.model}` : provider.type;
}

export function headingOf(provider: Service, purpose: string): Heading {
  return { account: accountOf(provider), model: 'model' in provider ? provider.model : provider.type, purpose };
}

/** The only way out of the gateway: the most that a call can cost is reserved before it, and its cost booked after. */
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

  /** Rejects with a ProviderFault. */
  async call(call: OutsideCall): Promise<ReplyReader> {
    const { provider, purpose, prompt, maxTokens, signal } = call;
    // No tokenizer makes more than a token of a byte.
    const most = { input: new TextEncoder().encode(prompt).length + TEMPLATE_TOKENS, output: maxTokens };
    if (this.payer && !this.payer.mayCall()) throw new Unfunded('rejected', 'call-limit');
    const heading = { ...headingOf(provider, purpose), fund: this.payer?.fund };
    const hold = this.ledger.reserve(heading, costOf(provider, most), this.limits);
    if (typeof hold !== 'string') throw new Unfunded(hold.denied, 'ledger', hold.ms);

    const received = new ReplyReader();
    let fault: ProviderError | undefined;
    try {
      await this.send(call, received);
      call.accept?.(received);
    } catch (error) {
      fault = faultOf(error, signal);
    }
    // A model that was hung up on may have written all that it was allowed to.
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
    if (!url) return this.runBinding(headingOf(provider, purpose).model, body ?? {}, signal, received);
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
