import { createParser } from 'eventsource-parser';
import type { Answer } from '../../core/engine/types/answer.ts';
import { GatewayClient, GatewayError } from '../../core/gateway/client.ts';
import {
  PASS_HEADER,
  type Access,
  type Done,
  type ResearchEvent,
  type Step,
} from '../../core/gateway/research-protocol.ts';
import { withStorage } from '../platform/web-storage.ts';

/** The result of a valid access code. Without `pass`, the gateway has put the credential in a cookie. */
interface SignIn {
  pass?: string;
  until: number;
}

/** One gateway's research routes, as a visitor's browser calls them. */
export class ResearchClient {
  private readonly client: GatewayClient;
  private signIn?: SignIn;
  private readonly key: string;

  constructor(endpoint: string) {
    this.client = new GatewayClient(endpoint);
    this.key = `scout:access ${endpoint}`;
    this.signIn = withStorage('localStorage', (storage) => JSON.parse(storage.getItem(this.key) ?? '') as SignIn);
  }

  get isSignedIn(): boolean {
    return Date.now() < (this.signIn?.until ?? 0);
  }

  /** Fetches a gateway token early, so that its waiting period passes while the visitor reads the disclosure. */
  prepare(): void {
    this.client.authenticate().catch(() => undefined);
  }

  async enterCode(code: string): Promise<void> {
    const response = await this.client.send('research/access', { code }, { credentials: 'include' });
    const { pass, expires } = (await response.json()) as Access;
    this.signIn = { pass, until: Date.now() + expires * 1000 };
    withStorage('localStorage', (storage) => storage.setItem(this.key, JSON.stringify(this.signIn)));
  }

  async research(request: object, onStep: (step: Step) => void, signal: AbortSignal): Promise<Done> {
    const { pass } = this.signIn ?? {};
    // Cookies are sent only after a sign-in, since the site's other cookies would be sent with them.
    const auth: RequestInit = pass ? { headers: { [PASS_HEADER]: pass } } : { credentials: 'include' };
    const { body } = await this.client.send('research/stream', request, { signal, ...(this.isSignedIn && auth) });
    let done: Done | undefined;
    const parser = createParser({
      onEvent({ data }) {
        const event = JSON.parse(data) as ResearchEvent;
        if (event.event === 'step') onStep(event);
        else if (event.event === 'done') done = event;
        else if (event.event === 'error') throw new GatewayError(event.message, event.code, 0);
      },
    });
    await body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: (text) => parser.feed(text) }));
    if (!done) throw new Error('The stream ended before the answer.');
    return done;
  }
}

const idOf = (n: number): string => `web:${n}`;

/** Converts a web search's final event to an ordinary `Answer`. */
export function answerOf({ sentences, citations, outcome, totals }: Done): Answer {
  return {
    text: sentences.map(({ text }) => text).join(' '),
    stance: outcome === 'unanswered' ? 'unknown' : 'stated',
    kind: 'web',
    runtime: 'hosted',
    // A page can claim any title, so its host is shown too.
    sources: citations.map(({ n, title, url, fact }) => ({
      id: idOf(n),
      text: fact,
      title: `${title} · ${new URL(url).host}`,
      url,
    })),
    parts: sentences.map(({ text, cites }) => ({
      text,
      kind: cites.length > 0 ? 'web' : 'notice',
      sources: cites.map(idOf),
    })),
    attempts: totals.calls,
    ms: totals.ms,
    trace: { stages: [], drafts: [], runtime: 'hosted' },
  };
}
