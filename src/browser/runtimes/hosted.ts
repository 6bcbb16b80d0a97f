import { outline } from '../../core/engine/hosted/outline.ts';
import { EARLIER_QUESTIONS, type AnswerRequest, type AnswerResponse } from '../../core/engine/hosted/protocol.ts';
import type { HostedGenerator, RemoteJob, RemoteResult } from '../../core/engine/hosted/remote.ts';
import { needsWholeSite } from '../../core/engine/hosted/route.ts';
import { withTimeout } from '../../core/engine/hosted/timeout.ts';
import { GatewayClient, GatewayError } from '../../core/gateway/client.ts';

const CONNECT_MS = 10_000;
/** Seconds for the network, beyond the gateway's own deadline. */
const SLACK = 2;
/** Seconds for an answer until the gateway has named its own. */
const USUAL_DEADLINE = 60;
/** These say nothing against the next question. */
const ABOUT_THE_QUESTION = ['plan', 'refused', 'off-topic', 'bad-request', 'too-large'];

/** It holds no connection, so a gateway that was down is used again as soon as it is back. */
export class Gateway implements HostedGenerator {
  readonly name = 'hosted';
  readonly model = 'gateway';
  private readonly client: GatewayClient;
  /** Only questions that have left the device already. */
  private earlier: string[] = [];
  private limit?: { ended: 'busy' | 'quota'; until: number };

  constructor(
    endpoint: string,
    private readonly build: string,
  ) {
    this.client = new GatewayClient(endpoint);
  }

  get deadline(): number {
    const { pass } = this.client;
    return pass ? pass.wait + pass.deadline + SLACK : USUAL_DEADLINE;
  }

  /** Rejects if the gateway is down, or is not for this site. */
  async connect(signal: AbortSignal): Promise<void> {
    await withTimeout(signal, CONNECT_MS, (own) => this.client.enter(own));
  }

  word(job: RemoteJob): Promise<RemoteResult> {
    const { signal: stop = new AbortController().signal } = job;
    return withTimeout(stop, this.deadline * 1000, (signal) =>
      this.exchange(job, signal).catch((error: Error): RemoteResult => {
        if (signal.aborted) return { ended: stop.aborted ? 'stopped' : 'deadline' };
        const { code = '', retryAfter = 0 } = error instanceof GatewayError ? error : {};
        if (code === 'busy' || code === 'quota') {
          this.limit = { ended: code, until: Date.now() + retryAfter * 1000 };
          return { ended: code };
        }
        return ABOUT_THE_QUESTION.includes(code) ? {} : { ended: 'error', error: error.message };
      }),
    );
  }

  dispose(): Promise<void> {
    return Promise.resolve();
  }

  private async exchange(
    { contract, statements, knowledge, ...asked }: RemoteJob,
    signal: AbortSignal,
  ): Promise<RemoteResult> {
    if (!asked.memory?.turns.length) this.earlier = [];
    const question = asked.question.trim();
    // With nothing for a model to do, the question stays on the device.
    if (statements.length === 0 && !(this.client.pass?.wholeSite && needsWholeSite(contract, knowledge))) return {};
    if (this.limit && Date.now() < this.limit.until) return { ended: this.limit.ended };

    await this.connect(signal);
    const ask: AnswerRequest = {
      ...outline(contract, statements, { ...asked, question }),
      build: this.build,
      ...(this.client.pass?.gate && { earlier: this.earlier }),
    };
    this.earlier = [...this.earlier, question].slice(-EARLIER_QUESTIONS);
    const reply = (await (await this.client.send('answer', ask, { signal })).json()) as AnswerResponse;
    return { ...reply, ended: reply.late ? 'deadline' : undefined };
  }
}
