import { withTimeout } from '../../core/engine/abort/timeout.ts';
import { MAX_QUESTION } from '../../core/engine/guard/guard.ts';
import { outline } from '../../core/engine/hosted/outline.ts';
import { EARLIER_QUESTIONS, type AnswerRequest, type AnswerResponse } from '../../core/engine/hosted/protocol.ts';
import {
  needsWholeSite,
  type HostedGenerator,
  type RemoteJob,
  type RemoteResult,
} from '../../core/engine/hosted/remote.ts';
import { GatewayClient, GatewayError } from '../../core/gateway/client.ts';

const CONNECT_MS = 10_000;
/** Added to the gateway's own deadline. */
const NETWORK_MARGIN_SECONDS = 2;
/** Used until the gateway has reported its own deadline. */
const DEFAULT_DEADLINE_SECONDS = 60;
/** These errors concern one question or one page, so they do not count as a failure of the gateway. */
const QUESTION_ERROR_CODES = ['build', 'plan', 'refused', 'off-topic', 'bad-request', 'too-large'];

/** Generates answers through a gateway. It holds no connection, so it recovers as soon as a failed gateway is back. */
export class Gateway implements HostedGenerator {
  readonly name = 'hosted';
  readonly model = 'gateway';
  private readonly client: GatewayClient;
  /** Context for the gateway's topic gate. Holds only questions that have already been sent to the gateway. */
  private earlier: string[] = [];
  /** The last question, if it was asked since the visitor allowed the gateway. A follow-up is sent with it. */
  private previous?: string;
  private rateLimit?: { ended: 'busy' | 'quota'; until: number };

  constructor(
    endpoint: string,
    private readonly build: string,
  ) {
    this.client = new GatewayClient(endpoint);
  }

  get deadline(): number {
    const { auth } = this.client;
    return auth ? auth.wait + auth.deadline + NETWORK_MARGIN_SECONDS : DEFAULT_DEADLINE_SECONDS;
  }

  /** Rejects if the gateway is down, or is not for this site. */
  async connect(signal: AbortSignal): Promise<void> {
    await withTimeout(signal, CONNECT_MS, (own) => this.client.authenticate(own));
  }

  word(job: RemoteJob): Promise<RemoteResult> {
    const { signal: stop = new AbortController().signal } = job;
    return withTimeout(stop, this.deadline * 1000, (signal) =>
      this.exchange(job, signal).catch((error: Error): RemoteResult => {
        if (signal.aborted) return { ended: stop.aborted ? 'stopped' : 'deadline' };
        const { code = '', retryAfter = 0 } = error instanceof GatewayError ? error : {};
        if (code === 'busy' || code === 'quota') {
          this.rateLimit = { ended: code, until: Date.now() + retryAfter * 1000 };
          return { ended: code };
        }
        return QUESTION_ERROR_CODES.includes(code) ? {} : { ended: 'error', error: error.message };
      }),
    );
  }

  dispose(): Promise<void> {
    return Promise.resolve();
  }

  private async exchange({ contract, task, knowledge, ...job }: RemoteJob, signal: AbortSignal): Promise<RemoteResult> {
    if (!job.memory?.turns.length) {
      this.earlier = [];
      this.previous = undefined;
    }
    const question = job.question.trim();
    const follows = contract.earlier === undefined ? undefined : this.previous;
    this.previous = contract.stance === 'refused' || question.length > MAX_QUESTION ? undefined : question;
    // With nothing for a model to do, the question stays on the device.
    if (!task && !(this.client.auth?.wholeSite && needsWholeSite(contract, knowledge))) return {};
    if (this.rateLimit && Date.now() < this.rateLimit.until) return { ended: this.rateLimit.ended };

    await this.connect(signal);
    const request: AnswerRequest = {
      ...outline(contract, task, { ...job, question, follows }),
      build: this.build,
      ...(this.client.auth?.gate && { earlier: this.earlier }),
    };
    this.earlier = [...this.earlier, question].slice(-EARLIER_QUESTIONS);
    const reply = (await (await this.client.send('answer', request, { signal })).json()) as AnswerResponse;
    // A gateway's own plan may have other sources, and this page could not show them under its words.
    const known = task?.evidence.flatMap(({ sources }) => sources.map(({ id }) => id)) ?? [];
    const wordings = reply.wordings.filter(({ parts, marked }) =>
      [...parts.flatMap(({ sources }) => sources), ...Object.keys(marked)].every((id) => known.includes(id)),
    );
    return { ...reply, wordings, ended: reply.late ? 'deadline' : undefined };
  }
}
