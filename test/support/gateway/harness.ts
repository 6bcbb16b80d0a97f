import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { taskFor, WIDE_READING } from '../../../src/core/engine/compose/tasks.ts';
import { outline } from '../../../src/core/engine/hosted/outline.ts';
import { buildOf, type AnswerRequest } from '../../../src/core/engine/hosted/protocol.ts';
import { makePlan } from '../../../src/core/engine/plan/plan.ts';
import { openKnowledge } from '../../../src/core/knowledge/knowledge.ts';
import { compile } from '../../../src/owner/build/compile.ts';
import { SITE_FORMAT, type Build } from '../../../src/server/gateway/answer/packages.ts';
import { configSchema } from '../../../src/server/gateway/config.ts';
import type { Host } from '../../../src/server/gateway/guard/http.ts';
import { Ledger } from '../../../src/server/gateway/ledger/ledger.ts';
import type { UsageRow } from '../../../src/server/gateway/ledger/usage.ts';
import { startGateway } from '../../../src/server/node/server.ts';
import { memoryStore, type Store } from '../../../src/server/node/sqlite.ts';
import { serve } from '../documents.ts';
import { FakeProvider, type Step } from './provider.ts';
import { ORIGIN, Visitor, type Result } from './visitor.ts';

export const BAKERY = fileURLToPath(new URL('../../../e2e/packages/bakery', import.meta.url));
export const QUESTION = 'Do you deliver?';
export const TRUTH = 'Yes, we deliver within 5 miles of the bakery.';
export const LIE = 'Yes, we deliver within 900 miles by zeppelin.';

export async function buildIn(folder: string): Promise<Build> {
  const { bundle, settings } = await compile(folder);
  return { hash: buildOf(bundle.file), language: settings.language, json: bundle.json };
}

export const bakery = await buildIn(BAKERY);

/** What a browser with this build sends. */
export async function requestOf(question = QUESTION, build = bakery): Promise<AnswerRequest> {
  const knowledge = await openKnowledge(JSON.parse(build.json));
  const { contract } = await makePlan(question, knowledge);
  return { ...outline(contract, taskFor(contract, knowledge, WIDE_READING), { question }), build: build.hash };
}

/** A fake provider on loopback, and its entry in a configuration. */
export async function fake(steps: Step[], settings: object = {}): Promise<FakeProvider & { entry: object }> {
  const provider = new FakeProvider(steps);
  const url = `${await serve(provider.listener)}/v1`;
  return Object.assign(provider, { entry: { type: 'openai', model: 'small', url, reads: true, ...settings } });
}

export interface Harness {
  url: string;
  visitor: Visitor;
  logs: object[];
  store: Store;
  ask(question?: string): Promise<Result>;
  /** The ledger's rows for one purpose. */
  usage(purpose?: string): UsageRow[];
}

export interface HarnessOptions extends Partial<Pick<Host, 'secrets' | 'ai'>> {
  builds?: Build[];
  store?: Store;
}

/** A gateway on loopback that lasts until the test ends. */
export async function startTestGateway(
  providers: { entry: object }[],
  settings: object = {},
  options: HarnessOptions = {},
): Promise<Harness> {
  const { builds = [bakery], store = memoryStore(), secrets = {}, ai } = options;
  const entries = providers.map(({ entry }) => entry);
  const config = configSchema.parse({
    format: 1,
    origins: [ORIGIN],
    token: { wait: 0 },
    providers: entries,
    ...settings,
  });
  const logs: object[] = [];
  const shared = { ...store, close: () => Promise.resolve() };
  const gateway = await startGateway(
    { format: SITE_FORMAT, config, builds },
    { host: '127.0.0.1', port: 0, store: shared, secrets, ai, log: (entry) => logs.push(entry) },
  );
  onTestFinished(() => gateway.stop());
  const visitor = new Visitor(gateway.url);
  return {
    url: gateway.url,
    visitor,
    logs,
    store,
    ask: async (question) => visitor.send(await requestOf(question, builds[0])),
    usage: (purpose = 'answer') => new Ledger(store).usage(2).filter((row) => row.purpose === purpose),
  };
}
