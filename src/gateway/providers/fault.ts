import type { Denial } from '../ledger/ledger.ts';
import { HOUR, MINUTE, untilMidnight } from '../time.ts';

/**
 * `quota`: nothing is left for today. `busy`: too many calls just now. `transient`: another try may work.
 * `options`: it does not take the fields that turn reasoning off. `extras`: nor a schema, or log probabilities.
 * `rejected`: another try would fail the same way.
 */
export type FaultKind = 'quota' | 'busy' | 'transient' | 'options' | 'extras' | 'rejected';

/** A call that failed. It keeps none of the provider's words, which can repeat the question. */
export class ProviderFault extends Error {
  constructor(
    readonly kind: FaultKind,
    /** An HTTP status, a provider's code, or a word. */
    readonly code: string | number,
    /** How long the account should be left alone, in milliseconds. */
    readonly ms = 0,
  ) {
    super(`${kind} (${code})`);
  }

  get pause(): Denial | undefined {
    return this.kind === 'quota' || this.kind === 'busy' ? { denied: this.kind, ms: this.ms } : undefined;
  }
}

const WORKERS_AI: Record<number, FaultKind | undefined> = {
  3036: 'quota',
  4006: 'quota',
  3040: 'transient',
  3007: 'transient',
  3008: 'transient',
  3006: 'rejected',
  3042: 'rejected',
  5007: 'rejected',
  5028: 'rejected',
  5035: 'rejected',
};

function kindOf(status: number, message: string): FaultKind {
  if (status === 402) return 'quota';
  if (status === 429) return /per.day|daily|insufficient_quota/i.test(message) ? 'quota' : 'busy';
  if (status === 400 || status === 422) {
    if (/reasoning|thinking|chat_template_kwargs/i.test(message)) return 'options';
    if (/response.format|json.schema|logprobs/i.test(message)) return 'extras';
  }
  return status >= 400 && status < 500 && status !== 408 ? 'rejected' : 'transient';
}

/** `error` is in any of the providers' forms: a string, or an object with a code and a message. */
export function faultOf(error: unknown, httpStatus: number, retryAfter?: string | null): ProviderFault {
  // Tavily's limits, of the plan and of pay-as-you-go.
  if (httpStatus === 432 || httpStatus === 433) return new ProviderFault('quota', httpStatus, HOUR);
  const message = typeof error === 'string' ? error : JSON.stringify(error ?? '');
  const code = Number((error as { code?: unknown } | undefined)?.code ?? /^(?:\w+: )*(\d{4}):/.exec(message)?.[1]);
  // An error inside a reply with status 200 has the status that it stands for as its code.
  const status = httpStatus === 200 && code >= 400 && code < 600 ? code : httpStatus;
  const kind = WORKERS_AI[code] ?? kindOf(status, message);
  // A quota may come back later than midnight, so it is tried again within the hour.
  const usual = kind === 'quota' ? Math.min(untilMidnight(Date.now()), HOUR) : MINUTE;
  const ms = Number(retryAfter) > 0 ? Math.min(Math.ceil(Number(retryAfter) * 1000), HOUR) : usual;
  return new ProviderFault(kind, WORKERS_AI[code] ? code : status, ms);
}
