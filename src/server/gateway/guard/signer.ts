import type { Config } from '../config.ts';
import { Refusal } from '../refusal.ts';

const TOKEN = /^(\d{1,15})\.([\da-f]{64})$/;
/** So short that hundreds of IPv4 addresses share each label, and even the signing key cannot recover an address. */
const LABEL_DIGITS = 6;

const encoder = new TextEncoder();

/** A constant-time comparison, against timing attacks. */
export function sameSecret(a: string, b: string): boolean {
  return (
    [...a].reduce((difference, _, at) => difference | (a.charCodeAt(at) ^ b.charCodeAt(at)), a.length ^ b.length) === 0
  );
}

/** Makes HMAC tokens for browsers, and anonymous visitor labels for the rate limits. */
export class Signer {
  private constructor(private readonly key: CryptoKey) {}

  static async of(secret: string): Promise<Signer> {
    const algorithm = { name: 'HMAC', hash: 'SHA-256' };
    return new Signer(await crypto.subtle.importKey('raw', encoder.encode(secret), algorithm, false, ['sign']));
  }

  async label(network: string): Promise<string> {
    return (await this.sign('visitor', network)).slice(0, LABEL_DIGITS);
  }

  /** The token is valid only for `subject`, which is signed but not included in the token. */
  async issue(subject: string[], now = Date.now()): Promise<string> {
    return `${now}.${await this.sign('token', now, ...subject)}`;
  }

  async check(token: string, subject: string[], { wait, expires }: Config['token'], now = Date.now()): Promise<void> {
    const [, issued] = TOKEN.exec(token) ?? [];
    const age = (now - Number(issued)) / 1000;
    if (!issued || !sameSecret(token, await this.issue(subject, Number(issued))) || age > expires)
      throw new Refusal('token');
    if (age < wait) throw new Refusal('too-soon', { retryAfter: wait - age });
  }

  private async sign(...parts: (string | number)[]): Promise<string> {
    const signature = await crypto.subtle.sign('HMAC', this.key, encoder.encode(JSON.stringify(parts)));
    return Array.from(new Uint8Array(signature), (byte) => byte.toString(16).padStart(2, '0')).join('');
  }
}
