import { BrokenReply, ServiceError } from '../../../core/openai/reply.ts';
import type { Denial } from '../ledger/ledger.ts';
import { HOUR, MINUTE, untilMidnight } from '../time.ts';

/**
 * `quota`: nothing is left for today. `busy`: too many calls just now. `transient`: another try may work.
 * `rejected`: another try would fail the same way.
 */
type ProviderErrorKind = 'quota' | 'busy' | 'transient' | 'rejected';

/** A failed call. The provider's error text can repeat the visitor's question, so it is kept only in `cause`. */
export class ProviderError extends Error {
  constructor(
    readonly kind: ProviderErrorKind,
    /** An HTTP status, a provider's code, or a word. */
    readonly code: string | number,
    /** How long to pause calls to the account, in milliseconds. */
    readonly ms = 0,
    cause?: unknown,
  ) {
    super(`${kind} (${code})`, { cause });
  }

  get pause(): Denial | undefined {
    return this.kind === 'quota' || this.kind === 'busy' ? { denied: this.kind, ms: this.ms } : undefined;
  }
}

const WORKERS_AI: Record<number, ProviderErrorKind | undefined> = {
  3036: 'quota',
  4006: 'quota',
  3021: 'busy',
  3040: 'transient',
  3007: 'transient',
  3008: 'transient',
  3006: 'rejected',
  3042: 'rejected',
  5007: 'rejected',
  5028: 'rejected',
  5035: 'rejected',
};

function kindOf({ status, message, error }: ServiceError): ProviderErrorKind {
  // OpenRouter passes on an upstream provider's 429. That limits one model, so the account is not paused.
  const isUpstream = !!(error as { metadata?: { provider_name?: unknown } } | undefined)?.metadata?.provider_name;
  if (status === 429 && (isUpstream || /rate-limited upstream|Provider returned error/.test(message)))
    return 'transient';
  if (status === 402) return 'quota';
  if (status === 429) return /per.day|daily|insufficient_quota/i.test(message) ? 'quota' : 'busy';
  return status >= 400 && status < 500 && status !== 408 ? 'rejected' : 'transient';
}

export function toProviderError(error: unknown, signal: AbortSignal): ProviderError {
  if (error instanceof ProviderError) return error;
  if (error instanceof BrokenReply)
    return new ProviderError(error.fault === 'endless' ? 'rejected' : 'transient', error.fault);
  if (!(error instanceof ServiceError)) {
    const broken = signal.aborted ? 'cancelled' : error instanceof SyntaxError ? 'not-json' : 'connection';
    return new ProviderError('transient', broken, 0, error);
  }
  const { status, code, retryAfter } = error;
  // Tavily's limits, of the plan and of pay-as-you-go.
  if (status === 432 || status === 433) return new ProviderError('quota', status, HOUR, error);
  const kind = WORKERS_AI[code] ?? kindOf(error);
  // A quota may reset at another time than midnight, so the pause is an hour at most.
  const usual = kind === 'quota' ? Math.min(untilMidnight(Date.now()), HOUR) : MINUTE;
  const ms = Number(retryAfter) > 0 ? Math.min(Math.ceil(Number(retryAfter) * 1000), HOUR) : usual;
  return new ProviderError(kind, WORKERS_AI[code] ? code : status, ms, error);
}
