import { createParser } from 'eventsource-parser';
import { PROTOCOL, type Pass, type Refused } from '../../engine/hosted/protocol.ts';
import { PASS_HEADER, type Access, type Done, type ResearchEvent, type Step } from '../../research/protocol.ts';
import { withStorage } from '../../storage/web-storage.ts';

/** The gateway's refusal. Its message is the refusal's code. */
export class Declined extends Error {}

/** With no `pass`, it is in a cookie. */
interface SignIn {
  pass?: string;
  until: number;
}

/** One gateway's research routes, as a visitor's browser calls them. */
export class ResearchClient {
  private token?: Promise<string>;
  private signIn?: SignIn;
  private readonly key: string;

  constructor(private readonly endpoint: string) {
    this.key = `scout:access ${endpoint}`;
    this.signIn = withStorage('localStorage', (storage) => JSON.parse(storage.getItem(this.key) ?? '') as SignIn);
  }

  get isSignedIn(): boolean {
    return Date.now() < (this.signIn?.until ?? 0);
  }

  /** Fetches a token, so that its wait can pass while the visitor reads. */
  prepare(): Promise<string> {
    const token = this.post('token', {}).then(async (response) => {
      const { token, wait } = (await response.json()) as Pass;
      await new Promise((resolve) => setTimeout(resolve, wait * 1000));
      return token;
    });
    token.catch(() => (this.token = undefined));
    return (this.token = token);
  }

  async enterCode(code: string): Promise<void> {
    const response = await this.send('research/access', { code }, { credentials: 'include' });
    const { pass, expires } = (await response.json()) as Access;
    this.signIn = { pass, until: Date.now() + expires * 1000 };
    withStorage('localStorage', (storage) => storage.setItem(this.key, JSON.stringify(this.signIn)));
  }

  async research(order: object, onStep: (step: Step) => void, signal: AbortSignal): Promise<Done> {
    const { pass } = this.signIn ?? {};
    // Cookies go only with a holder's request, since the site's own would go too.
    const proof: RequestInit = pass ? { headers: { [PASS_HEADER]: pass } } : { credentials: 'include' };
    const { body } = await this.send('research/stream', order, { signal, ...(this.isSignedIn && proof) });
    let done: Done | undefined;
    const parser = createParser({
      onEvent({ data }) {
        const event = JSON.parse(data) as ResearchEvent;
        if (event.event === 'step') onStep(event);
        else if (event.event === 'done') done = event;
        else if (event.event === 'error') throw new Declined(event.code);
      },
    });
    await body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: (text) => parser.feed(text) }));
    if (!done) throw new Error('The stream ended before the answer.');
    return done;
  }

  private async send(route: string, body: object, init: RequestInit): Promise<Response> {
    const withToken = (token: string): Promise<Response> => {
      const headers = { ...init.headers, Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
      return this.post(route, { ...init, headers, body: JSON.stringify(body) });
    };
    return withToken(await (this.token ?? this.prepare())).catch(async (error: unknown) => {
      // A token expires, and is tied to an address, which a phone changes.
      if (error instanceof Declined && ['token', 'too-soon'].includes(error.message))
        return withToken(await this.prepare());
      throw error;
    });
  }

  private async post(route: string, init: RequestInit): Promise<Response> {
    const url = `${this.endpoint.replace(/\/+$/, '')}/${PROTOCOL}/${route}`;
    const response = await fetch(url, { method: 'POST', credentials: 'omit', ...init });
    if (!response.ok) throw new Declined(((await response.json()) as Refused).error.code);
    return response;
  }
}
