import type { Context } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { sha256 } from 'hono/utils/crypto';
import { PASS_HEADER, type Access } from '../../core/gateway/research-protocol.ts';
import type { Env } from '../gateway/guard/http.ts';
import { sameSecret, type Signer } from '../gateway/guard/signer.ts';
import { Refusal } from '../gateway/refusal.ts';
import { DAY } from '../gateway/time.ts';

/** The variable that holds the access code's SHA-256. The code itself is kept nowhere. */
export const ACCESS_DIGEST = 'SCOUT_ACCESS_DIGEST';
const COOKIE = 'scout_pass';
const PASS_LIFETIME = { wait: 0, expires: (7 * DAY) / 1000 };

export function accessDigest(secrets: Record<string, unknown>): string | undefined {
  const value = secrets[ACCESS_DIGEST];
  return typeof value === 'string' ? /^[\da-f]{64}\b/.exec(value.trim().toLowerCase())?.[0] : undefined;
}

/** Exchanges the access code for passes. A pass signs the code's digest, so changing the code revokes them all. */
export class Passes {
  constructor(
    private readonly signer: Signer,
    readonly digest?: string,
  ) {}

  /** A wrong code gets the same refusal whether or not an access code is configured. */
  async signIn(code: string, c: Context<Env>): Promise<Access> {
    const given = (await sha256(code)) ?? '';
    if (!this.digest || !sameSecret(given, this.digest)) throw new Refusal('code');
    const pass = await this.signer.issue(['access', this.digest]);
    // Browsers block third-party cookies, so a cross-site page gets the pass in the body instead.
    if (!c.req.header('Sec-Fetch-Site')?.startsWith('same-')) return { pass, expires: PASS_LIFETIME.expires };
    // With no `Path`, the cookie defaults to this route's folder: research's routes, under any proxy prefix.
    setCookie(c, COOKIE, pass, {
      httpOnly: true,
      secure: true,
      sameSite: 'Strict',
      maxAge: PASS_LIFETIME.expires,
      path: '',
    });
    return { expires: PASS_LIFETIME.expires };
  }

  /** Whether the request has a valid pass. With an expired pass, the visitor counts as public. */
  async isHolder(c: Context<Env>): Promise<boolean> {
    const pass = c.req.header(PASS_HEADER) ?? getCookie(c, COOKIE);
    if (!pass || !this.digest) return false;
    return this.signer.check(pass, ['access', this.digest], PASS_LIFETIME).then(
      () => true,
      () => false,
    );
  }
}
