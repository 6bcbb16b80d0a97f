import type { ReactiveController, ReactiveElement } from 'lit';
import type { Locale } from '../../core/language/locale.ts';
import { home } from '../platform/home.ts';
import { leaseSession, type Lease, type Session } from '../session/session.ts';
import { emit } from '../ui/events.ts';
import { safeUrl } from '../ui/links.ts';
import { languagesAround } from '../ui/shell-strings.ts';
import type { Strings } from '../ui/strings.ts';
import type { ModelStatus, SiteLocation } from '../worker/messages.ts';

/** The element, as the panel sees it. */
export interface Host extends ReactiveElement {
  readonly knowledge?: string;
  readonly endpoint?: string;
  readonly about?: string;
  readonly report?: string;
  readonly models?: SiteLocation['models'];
  readonly inline: boolean;
  readonly strings?: Partial<Strings>;
  readonly locale: Locale;
}

function siteLocationOf(host: Host): SiteLocation {
  const knowledge = new URL(safeUrl(host.knowledge, document.baseURI) ?? home.folder ?? new URL('.', document.baseURI));
  if (!knowledge.pathname.endsWith('/')) knowledge.pathname += '/';
  return {
    knowledge: knowledge.href,
    endpoint: safeUrl(host.endpoint, document.baseURI),
    languages: languagesAround(host),
    models: host.models,
  };
}

/** Connects an element to the session for its attributes, and tells the page of its models. */
export class SessionController implements ReactiveController {
  private lease?: Lease;
  private lastEmitted?: ModelStatus;

  constructor(private readonly host: Host) {
    host.addController(this);
  }

  get current(): Session {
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

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.lease?.release();
    this.lease = undefined;
  }

  private readonly onChange = (): void => {
    this.host.requestUpdate();
    const status = this.lease?.session.models;
    if (status && status !== this.lastEmitted) emit(this.host, 'scout-model', (this.lastEmitted = status));
  };
}
