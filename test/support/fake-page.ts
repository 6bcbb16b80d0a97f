import { onTestFinished, vi } from 'vitest';
import { Session } from '../../src/browser/session/session.ts';
import { connect, type Port } from '../../src/browser/worker/calls.ts';
import type { Engine } from '../../src/browser/worker/engine.ts';
import type { ListedModel, Reply } from '../../src/browser/worker/messages.ts';

export const never = (): Promise<never> => new Promise(() => undefined);
export const pass = (ms = 0): Promise<unknown> => vi.advanceTimersByTimeAsync(ms);
export const replyOf = (text: string): Reply => ({ answer: { text, sources: [], trace: {} } }) as unknown as Reply;

export function offer(part: ListedModel['part'], model: string, bytes: number, cached = false): ListedModel {
  return { id: model, part, model, bytes, cached };
}

export interface FakeSite {
  /** What the host serves now. */
  bundle: string;
  /** Each worker that was started, with the bundle that it opened. */
  workers: { bundle?: string; isEnded?: boolean }[];
  /** What every worker does. */
  engine: Partial<Engine>;
  storage: Record<string, string>;
  /** Opens a page. The one before ends as a killed tab does, with no word. */
  visit(): Promise<Session>;
}

/** The browser as a session sees it, on a fake clock. */
export function fakeSite(engine: Partial<Engine> = {}): FakeSite {
  const manifest = (): object => ({ format: 2, packages: [{ bundle: site.bundle }] });
  const methods = {
    getItem: (key: string) => storage[key] ?? null,
    setItem: (key: string, value: string) => (storage[key] = value),
    removeItem: (key: string) => Reflect.deleteProperty(storage, key),
  };
  const storage: Record<string, string> = Object.create(methods) as Record<string, string>;
  const site: FakeSite = {
    bundle: 'first',
    workers: [],
    storage,
    engine: {
      open: () => Promise.resolve({ settings: { deadline: 15 }, bundle: site.bundle, manifest: manifest() } as never),
      offers: () => Promise.resolve([]),
      ask: ({ text }) => Promise.resolve(replyOf(text)),
      isOutdated: () => Promise.resolve(false),
      abortLoad: () => Promise.resolve(),
      stop: () => undefined,
      ...engine,
    },
    async visit() {
      for (const worker of site.workers) worker.isEnded = true;
      const session = new Session({ knowledge: 'https://shop.test/', languages: [] });
      await pass();
      return session;
    },
  };

  class FakeWorker extends EventTarget {
    isEnded = false;
    readonly bundle = site.bundle;
    private readonly inside = new EventTarget();

    constructor() {
      super();
      site.workers.push(this);
      const addEventListener = this.inside.addEventListener.bind(this.inside) as Port['addEventListener'];
      connect({ addEventListener, postMessage: (data) => this.deliver(this, data) }, site.engine);
    }

    postMessage(data: unknown): void {
      this.deliver(this.inside, data);
    }

    terminate(): void {
      this.isEnded = true;
    }

    private deliver(to: EventTarget, data: unknown): void {
      const event = new MessageEvent('message', { data: structuredClone(data) });
      queueMicrotask(() => this.isEnded || to.dispatchEvent(event));
    }
  }

  const globals = {
    Worker: FakeWorker,
    BroadcastChannel: class extends EventTarget {
      postMessage(): void {}
    },
    self: { origin: 'https://shop.test', caches: {} },
    window: { localStorage: storage },
    document: new EventTarget(),
    navigator: { onLine: true },
    addEventListener: () => undefined,
    fetch: () => Promise.resolve({ ok: true, json: () => Promise.resolve(manifest()) }),
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  vi.useFakeTimers();
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  onTestFinished(() => {
    warn.mockRestore();
    vi.unstubAllGlobals().useRealTimers();
  });
  return site;
}
