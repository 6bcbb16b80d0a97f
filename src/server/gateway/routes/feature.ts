import type { Hono } from 'hono';
import type { Knowledge } from '../../../core/knowledge/knowledge.ts';
import type { Config } from '../config.ts';
import type { Env, Host } from '../guard/http.ts';
import type { Signer } from '../guard/signer.ts';
import type { MeteredClient } from '../providers/metered.ts';

/** What the gateway shares with the features that are handed to it. */
export interface GatewayServices extends Host {
  config: Config;
  client: MeteredClient;
  signer: Signer;
  /** One for each of the site's languages, the main one first. */
  packages: Pick<Knowledge, 'settings' | 'language'>[];
}

/** An optional part of the gateway, such as research. */
export interface Feature {
  /** Mounted under `/v1`. They check the origin themselves, since a program that calls with a key sends none. */
  routes: Hono<Env>;
  /** Fields to add to the reply of `GET /status`. */
  status?(): object;
  /** Request headers that its routes read, which CORS must allow. */
  headers?: string[];
  usesCookies?: boolean;
}
