import type { ReactiveController } from 'lit';
import type { Answer } from '../../core/engine/types/answer.ts';
import { leaseSession, type Lease } from '../session/session-lease.ts';
import type { Session } from '../session/session.ts';
import type { StoredTurn } from '../storage/conversations.ts';
import { emit, type Vote } from '../ui/events.ts';
import { safeUrl } from '../ui/links.ts';
import type { ModelStatus } from '../worker/messages.ts';
import { siteLocationOf, type Host } from './host.ts';
import { report } from './send-report.ts';

/** Connects an element to the session for its attributes, and emits the session's events on the element. */
export class Assistant implements ReactiveController {
  private lease?: Lease;
  private lastEmitted?: ModelStatus;

  constructor(private readonly host: Host) {
    host.addController(this);
  }

  get session(): Session {
    const place = siteLocationOf(this.host);
    if (this.lease?.key === JSON.stringify(place)) return this.lease.session;
    this.lease?.release();
    this.lease = leaseSession(place, this.onChange);
    const { session } = this.lease;
    this.lastEmitted = session.models;
    // A detached element can be asked, but gets no disconnect callback, so its lease is released here.
    if (!this.host.isConnected) this.hostDisconnected();
    return session;
  }

  get reportUrl(): string | undefined {
    return safeUrl(this.host.report, document.baseURI);
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.lease?.release();
    this.lease = undefined;
  }

  async ask(question: string): Promise<Answer> {
    const { host } = this;
    const about = host.about || undefined;
    emit(host, 'scout-question', { question });
    const { answer, ownerTrace } = await this.session.ask(question, about);
    emit(host, 'scout-answer', { question, answer });
    if (answer.stance === 'unknown') report(host, this.reportUrl, 'unanswered', { question, answer, about });
    if (ownerTrace) emit(host, 'scout-trace', { question, answer, trace: ownerTrace });
    // A copy, so that the caller cannot change the stored answer.
    return structuredClone(answer);
  }

  vote(turn: StoredTurn, vote: Vote): void {
    const isWithdrawn = turn.vote === vote;
    this.session.vote(turn, isWithdrawn ? undefined : vote);
    report(this.host, this.reportUrl, isWithdrawn ? 'withdrawal' : 'feedback', { ...turn, vote });
  }

  private readonly onChange = (): void => {
    this.host.requestUpdate();
    const status = this.lease?.session.models;
    if (status && status !== this.lastEmitted) emit(this.host, 'scout-model', (this.lastEmitted = status));
  };
}
