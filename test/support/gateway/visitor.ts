import {
  PROTOCOL,
  type TokenResponse,
  type ErrorResponse,
  type AnswerResponse,
} from '../../../src/core/engine/hosted/protocol.ts';

export const ORIGIN = 'https://shop.test';

export interface Result extends Partial<AnswerResponse>, Partial<ErrorResponse> {
  status: number;
  headers: Headers;
  /** The verified words, or nothing where the visitor keeps the quote. */
  text: string;
}

/** A client that follows the protocol as a browser on the allowed origin does. */
export class Visitor {
  token?: string;

  constructor(
    readonly url: string,
    readonly headers: Record<string, string> = {},
  ) {}

  post(route: string, init: RequestInit = {}): Promise<Response> {
    const headers = { Origin: ORIGIN, Authorization: `Bearer ${this.token}`, ...this.headers };
    return fetch(`${this.url}/${PROTOCOL}/${route}`, { method: 'POST', headers, ...init });
  }

  async fetchToken(): Promise<TokenResponse> {
    const pass = (await (await this.post('token')).json()) as TokenResponse;
    this.token = pass.token;
    return pass;
  }

  async send(ask: object, signal?: AbortSignal): Promise<Result> {
    if (!this.token) await this.fetchToken();
    const response = await this.post('answer', { body: JSON.stringify(ask), signal });
    const body = (await response.json()) as Partial<AnswerResponse>;
    const parts = body.whole?.parts ?? body.wordings?.flatMap((wording) => wording.parts) ?? [];
    return {
      ...body,
      status: response.status,
      headers: response.headers,
      text: parts.map(({ text }) => text).join(' '),
    };
  }
}
