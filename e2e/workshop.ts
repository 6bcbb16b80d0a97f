import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import type { IncomingMessage, OutgoingHttpHeaders, RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { DEFAULT_ENCODER, DEFAULT_MODELS, DEFAULT_RERANKER } from '../src/core/models/catalogue.ts';
import { cacheDir } from '../src/owner/files/cache-folder.ts';
import { startServe } from '../test/support/gateway/cli.ts';
import { buildOnce } from './builds.ts';
import { CLI, scout, startDev } from './cli.ts';
import { listen, scriptedModel, staticFiles, type Calls, type Script, type Server } from './servers.ts';

export const REAL_MODELS = { cpu: DEFAULT_MODELS.cpu, encoder: DEFAULT_ENCODER };
export const SEARCH_MODELS = [DEFAULT_ENCODER, DEFAULT_RERANKER];

type Overrides = { models?: Record<string, string | undefined> } & Record<string, unknown>;

/** One test's folders and servers, which are removed when it ends. */
export class Workshop {
  readonly knowledge: string;
  /** The static host's root, and the built site within it. */
  readonly www: string;
  readonly out: string;
  /** What the static host has been asked for. */
  readonly requests: { url: string; range?: string }[] = [];
  /** Answers in the static host's place, if it returns true. */
  intercept?: (request: IncomingMessage, response: ServerResponse) => boolean;
  private readonly servers: Server[] = [];
  private siteUrl?: string;

  constructor(readonly root: string) {
    this.knowledge = join(root, 'knowledge');
    this.www = join(root, 'www');
    this.out = join(this.www, 'help/scout');
  }

  async configure(overrides: Overrides): Promise<void> {
    const path = join(this.knowledge, 'scout.yaml');
    const settings = parse(await readFile(path, 'utf8'));
    await writeFile(
      path,
      stringify({ ...settings, ...overrides, models: { ...settings.models, ...overrides.models } }),
    );
  }

  /** Replaces the bakery with a package of documents. */
  async useManual(): Promise<void> {
    await rm(this.knowledge, { recursive: true });
    await cp(new URL('../fixtures/manual', import.meta.url), this.knowledge, { recursive: true });
  }

  addPassages(...passages: object[]): Promise<void> {
    return writeFile(join(this.knowledge, 'more.yaml'), stringify({ passages }));
  }

  /** Copies one of the real models that `setup.ts` has cached into the site. */
  selfHost(name: string): Promise<void> {
    return cp(cacheDir('models', name), join(this.out, 'models', name), { recursive: true });
  }

  /** Self-hosts the real generator and encoder, with a deadline that a slow machine can meet. */
  async useRealModels(): Promise<void> {
    await this.configure({ deadline: 120, models: REAL_MODELS });
    for (const name of Object.values(REAL_MODELS)) await this.selfHost(name);
  }

  async dev(...options: string[]): Promise<string> {
    return this.keep(await startDev(this.knowledge, CLI, options));
  }

  build(env?: NodeJS.ProcessEnv): ReturnType<typeof scout> {
    return scout(['build', this.knowledge, '--out', this.out], env);
  }

  /** The built site's URL, which is under a sub-path. The first call builds it. */
  async site(): Promise<string> {
    if (this.siteUrl) return this.siteUrl;
    await buildOnce(this.knowledge, this.out, () => this.build());
    const files = staticFiles(this.www);
    const origin = await this.serve((request, response) => {
      this.requests.push({ url: request.url!, range: request.headers.range });
      if (!this.intercept?.(request, response)) files(request, response);
    });
    return (this.siteUrl = `${origin}help/scout/`);
  }

  /** An owner's site, on an origin of its own, that has this body at every path. */
  page(body: string, headers: OutgoingHttpHeaders = {}, root = 'lang="en"'): Promise<string> {
    const page = `<!doctype html><html ${root}><meta charset="utf-8"><meta name="viewport" content="width=device-width">
      <title>Shop</title><main><h1>Shop</h1></main>${body}`;
    return this.serve((_, response) => response.writeHead(200, { 'Content-Type': 'text/html', ...headers }).end(page));
  }

  /** The two tags that an owner pastes. */
  async tags(attributes = '', children = ''): Promise<string> {
    return `<script type="module" src="${await this.site()}scout.js"></script>
      <scout-assistant ${attributes}>${children}</scout-assistant>`;
  }

  async embed(attributes = ''): Promise<string> {
    return this.page(await this.tags(attributes));
  }

  /** `scout serve` before a scripted model. Call it once the package is as the site will be built from it. */
  async gateway(script: Script, settings: object = {}): Promise<{ endpoint: string; calls: Calls; stop(): void }> {
    const calls: Calls = { bodies: [], abandoned: 0 };
    const [config, ledger] = [join(this.root, 'gateway.yaml'), join(this.root, 'ledger.sqlite')];
    await writeFile(config, stringify({ format: 1, origins: ['http://127.0.0.1:*'], token: { wait: 0 }, ...settings }));
    const model = ['--server', `${await this.serve(scriptedModel(script, calls))}v1`, '--model', 'house-model'];
    const { url, child } = await startServe(CLI, [this.knowledge, '--config', config, '--ledger', ledger, ...model]);
    const stop = (): void => void child.kill('SIGKILL');
    return { endpoint: this.keep({ url, stop }), calls, stop };
  }

  async serve(handler: RequestListener): Promise<string> {
    return this.keep(await listen(handler));
  }

  fetched(pattern: RegExp): Workshop['requests'] {
    return this.requests.filter(({ url }) => pattern.test(url));
  }

  stopServers(): void {
    for (const server of this.servers.splice(0)) server.stop();
  }

  private keep(server: Server): string {
    this.servers.push(server);
    return server.url;
  }
}
