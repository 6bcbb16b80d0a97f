import type { RefusalCode } from '../engine/hosted/protocol.ts';

const REFUSALS = {
  origin: [403, 'This origin is not among the gateway’s.'],
  'too-large': [413, 'The request’s body is too large.'],
  'bad-request': [400, 'The request cannot be read.'],
  token: [401, 'The token is missing, expired or another visitor’s.'],
  'too-soon': [425, 'The token is not valid yet.'],
  build: [409, 'The gateway has neither this build of the package, nor the one after it.'],
  plan: [409, 'The question does not lead to these sources.'],
  refused: [422, 'This question gets no answer from a model.'],
  'off-topic': [422, 'This question is not about the site.'],
  busy: [429, 'There have been too many questions. Try again later.'],
  quota: [429, 'The quota for hosted answers is spent.'],
  unavailable: [503, 'No model could answer.'],
  'not-found': [404, 'The gateway has no such route.'],
} as const satisfies Record<RefusalCode, [number, string]>;

/** A request that gets no answer. Its message is safe to show: it never holds a provider's words. */
export class Refusal extends Error {
  readonly status: (typeof REFUSALS)[RefusalCode][0];
  /** In seconds. */
  readonly retryAfter?: number;

  constructor(
    readonly code: RefusalCode,
    { detail, retryAfter }: { detail?: string; retryAfter?: number } = {},
  ) {
    super([REFUSALS[code][1], detail].filter(Boolean).join(' '));
    this.status = REFUSALS[code][0];
    this.retryAfter = retryAfter === undefined ? undefined : Math.max(1, Math.ceil(retryAfter));
  }
}
