import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { publicCases } from '../../core/cases/public-cases.ts';
import { firstOutline } from '../../core/engine/hosted/outline.ts';
import { buildOf, type AnswerRequest, type ErrorResponse } from '../../core/engine/hosted/protocol.ts';
import { Scout } from '../../core/engine/scout.ts';
import { GatewayClient, GatewayError } from '../../core/gateway/client.ts';
import type { Knowledge } from '../../core/knowledge/knowledge.ts';
import { MANIFEST_FILE, type SiteManifest } from '../../core/site/site-manifest.ts';

const RETRY_MS = 1000;
const REQUEST_MS = 10_000;

/** Retries `check` for up to `seconds`, since a new version takes a while to reach every server. */
export async function retryFor(seconds: number, check: () => Promise<void>): Promise<void> {
  for (const until = Date.now() + seconds * 1000; Date.now() + RETRY_MS < until; await sleep(RETRY_MS)) {
    try {
      return await check();
    } catch {
      continue;
    }
  }
  return check();
}

async function request(url: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_MS) }).catch(() => undefined);
  if (!response) throw new Error(`${url} does not answer.`);
  if (!response.ok) {
    const body = (await response.json().catch(() => undefined)) as Partial<ErrorResponse> | undefined;
    throw new Error(`${url} answered ${response.status}. ${body?.error?.message ?? ''}`.trim());
  }
  // Some hosts answer a missing file with their front page.
  if (response.headers.get('content-type')?.includes('html')) throw new Error(`${url} is a web page.`);
  return response;
}

/** Rejects unless the folder at `url` is this build. */
export async function checkSite(url: string, built: SiteManifest): Promise<void> {
  const served = await request(url + MANIFEST_FILE, { headers: { 'Cache-Control': 'no-cache' } });
  if (!isDeepStrictEqual(await served.json(), built)) throw new Error(`${url} serves another build.`);
  for (const file of ['scout.js', ...built.packages.map(({ bundle }) => bundle)])
    await request(url + file, { method: 'HEAD' });
}

/** Rejects unless the gateway has this build, and a model that it may call. */
export async function checkStatus(gateway: string, { packages }: SiteManifest): Promise<void> {
  const status = (await (await request(`${gateway}status`)).json()) as { health?: string; builds?: { hash: string }[] };
  if (!packages.every(({ bundle }) => status.builds?.some(({ hash }) => hash === buildOf(bundle))))
    throw new Error(`${gateway} serves another build.`);
  if (status.health === 'quoting') throw new Error(`${gateway} has no model that it may call.`);
}

/** A smoke-test request that makes the gateway call its model. Undefined if every answer is computed or a list. */
export async function smokeTestRequest(knowledge: Knowledge, build: string): Promise<AnswerRequest | undefined> {
  for (const { about, turns } of await publicCases(new Scout(knowledge))) {
    const asked = await firstOutline(turns[0]?.question ?? '', knowledge, about);
    if (asked) return { ...asked, build };
  }
  return undefined;
}

/**
 * Sends a real request with the site's Origin, since `/status` cannot reveal a wrong origin, a bad key or a provider
 * that is down.
 */
export async function checkAnswer(gateway: string, site: string, ask: AnswerRequest | undefined): Promise<void> {
  const client = new GatewayClient(gateway, { Origin: new URL(site).origin });
  try {
    const { wait, deadline } = await client.authenticate(AbortSignal.timeout(REQUEST_MS));
    if (ask) await client.send('answer', ask, { signal: AbortSignal.timeout((wait + deadline) * 1000 + REQUEST_MS) });
  } catch (cause) {
    throw cause instanceof GatewayError ? cause : new Error(`${gateway} does not answer.`, { cause });
  }
}
