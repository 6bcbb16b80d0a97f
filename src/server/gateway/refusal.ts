import type { RefusalCode } from '../../core/engine/hosted/protocol.ts';

type Code = RefusalCode | 'key' | 'code' | 'rows' | 'upstream' | 'off';

const REFUSALS = {
  origin: [403, 'This origin is not among the gateway’s.'],
  'too-large': [413, 'The request’s body is too large.'],
  'bad-request': [400, 'The request cannot be read.'],
  token: [401, 'The token is missing, expired or another visitor’s.'],
  'too-soon': [425, 'The token is not valid yet.'],
  build: [409, 'The gateway has another build of the package.'],
  plan: [409, 'The question does not lead to these sources.'],
  refused: [422, 'This question gets no answer from a model.'],
  'off-topic': [422, 'This question is not about the site.'],
  busy: [429, 'There have been too many questions. Try again later.'],
  quota: [429, 'The quota is spent for now.'],
  unavailable: [503, 'No model could answer.'],
  'not-found': [404, 'The gateway has no such route.'],
  key: [401, 'The API key is missing or wrong.'],
  code: [401, 'The code was not accepted.'],
  rows: [409, 'There are too few held-out rows.'],
  upstream: [502, 'A model failed, or took too long.'],
  off: [503, 'Research is not turned on.'],
} as const satisfies Record<Code, [number, string]>;

/** An error response. Its message is safe to show, since it never contains a provider's error text. */
export class Refusal extends Error {
  readonly status: (typeof REFUSALS)[Code][0];
  /** In seconds. */
  readonly retryAfter?: number;

  constructor(
    readonly code: Code,
    { detail, retryAfter }: { detail?: string; retryAfter?: number } = {},
  ) {
    super([REFUSALS[code][1], detail].filter(Boolean).join(' '));
    this.status = REFUSALS[code][0];
    this.retryAfter = retryAfter === undefined ? undefined : Math.max(1, Math.ceil(retryAfter));
  }
}
