import { PROTOCOL, type TokenResponse, type ErrorResponse } from '../engine/hosted/protocol.ts';

/** An error response from a gateway, or a response that does not follow its protocol. */
export class GatewayError extends Error {
  constructor(
    message: string,
    readonly code: string | undefined,
    /** Seconds. */
    readonly retryAfter: number,
  ) {
    super(message);
  }
}

function sleep(ms: number, signal?: AbortSignal | null): Promise<void> {
  return new Promise((resolve) => {
    if (ms <= 0 || signal?.aborted) return resolve();
    const timer = setTimeout(resolve, ms);
    signal?.addEventListener('abort', () => (clearTimeout(timer), resolve()), { once: true });
  });
}

/** Calls a gateway's routes with a token, which it fetches and renews. */
export class GatewayClient {
  /** The current token. `at` is when it arrived, by `Date.now()`, which keeps counting while the device sleeps. */
  auth?: TokenResponse & { at: number };

  /** Outside a browser, `headers` must hold the site's `Origin`. */
  constructor(
    private readonly endpoint: string,
    private readonly headers: Record<string, string> = {},
  ) {}

  /** Returns the current token, or fetches a new one if it has expired. */
  async authenticate(signal?: AbortSignal | null): Promise<TokenResponse & { at: number }> {
    if (this.auth && Date.now() < this.auth.at + this.auth.expires * 1000) return this.auth;
    const response = await this.post('token', { signal });
    const auth = (await response.json().catch(() => undefined)) as TokenResponse | undefined;
    if (!auth?.token) throw new GatewayError(`${response.url} gave no token.`, undefined, 0);
    return (this.auth = { ...auth, at: Date.now() });
  }

  /** Rejects with a `GatewayError` unless the reply is a success. */
  async send(route: string, body: object, init: RequestInit = {}): Promise<Response> {
    const attempt = async (): Promise<Response> => {
      const { at, wait, token } = await this.authenticate(init.signal);
      await sleep(Math.min(wait * 1000, at + wait * 1000 - Date.now()), init.signal);
      const headers = { ...init.headers, Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
      return this.post(route, { ...init, headers, body: JSON.stringify(body) });
    };
    return attempt().catch((error: unknown) => {
      // A token is tied to an IP address, which can change on a phone, so retry once with a new token.
      if (!(error instanceof GatewayError) || (error.code !== 'token' && error.code !== 'too-soon')) throw error;
      if (this.auth) this.auth.expires = 0;
      return attempt();
    });
  }

  private async post(route: string, init: RequestInit): Promise<Response> {
    const url = `${this.endpoint.replace(/\/+$/, '')}/${PROTOCOL}/${route}`;
    const headers = { ...this.headers, ...init.headers };
    const response = await fetch(url, { method: 'POST', credentials: 'omit', ...init, headers });
    if (response.ok) return response;
    const { error } = ((await response.json().catch(() => undefined)) ?? {}) as Partial<ErrorResponse>;
    const message = `${url} answered ${response.status}. ${error?.message ?? ''}`.trim();
    throw new GatewayError(message, error?.code, Number(response.headers.get('Retry-After')));
  }
}
