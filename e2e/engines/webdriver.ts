import { spawn } from 'node:child_process';
import { expect } from '@playwright/test';
import { listen } from '../servers.ts';

export interface Engine {
  /** The command that starts its driver. */
  driver(port: string): string[];
  /** `proxy` is a server of the test's, which keeps the browser's own traffic on this machine. */
  capabilities(proxy: string): object;
  /** Its driver opens a private window, which keeps Cache Storage for one page only. */
  isPrivate?: boolean;
}

export const ENGINES: Record<string, Engine> = {
  Firefox: {
    driver: (port) => ['geckodriver', '--port', port],
    capabilities: (proxy) => ({
      proxy: { proxyType: 'manual', httpProxy: proxy, sslProxy: proxy },
      'moz:firefoxOptions': { args: ['-headless'], binary: process.env.SCOUT_FIREFOX },
    }),
  },
  WebKit: {
    driver: (port) => ['xvfb-run', '--auto-servernum', 'WebKitWebDriver', `--port=${port}`],
    capabilities: () => ({}),
    isPrivate: true,
  },
};

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';

/** As much of a W3C WebDriver client as the tests need. Playwright drives only its own builds of these browsers. */
export class Browser {
  version = '';
  private session = '';

  private constructor(
    private readonly url: string,
    private readonly stopDriver: () => void,
  ) {}

  static async start(engine: Engine, proxy: string): Promise<Browser> {
    const free = await listen(() => undefined);
    free.stop();
    const [command, ...args] = engine.driver(new URL(free.url).port);
    const driver = spawn(command!, args, { detached: true, stdio: 'ignore' });
    await new Promise((resolve, reject) => {
      driver.on('spawn', resolve).on('error', () => reject(new Error(`${command} is not on PATH.`)));
    });
    const browser = new Browser(free.url, () => process.kill(-driver.pid!));
    try {
      await expect(() => browser.send('GET', 'status')).toPass({ timeout: 20_000 });
      const alwaysMatch = { ...engine.capabilities(new URL(proxy).host), timeouts: { script: 280_000 } };
      const { sessionId, capabilities } = await browser.send('POST', 'session', { capabilities: { alwaysMatch } });
      [browser.session, browser.version] = [`session/${sessionId}/`, capabilities.browserVersion];
    } catch (error) {
      browser.stopDriver();
      throw error;
    }
    return browser;
  }

  async goto(url: string): Promise<void> {
    await this.send('POST', 'url', { url });
    // WebKit's driver does not wait for a module script.
    await this.evaluate(async () => void (await customElements.whenDefined('scout-assistant')));
  }

  evaluate<Args extends unknown[], Result>(run: (...args: Args) => Result, ...args: Args): Promise<Awaited<Result>> {
    return this.send('POST', 'execute/sync', { script: `return (${run})(...arguments)`, args });
  }

  /** Clicks, or types, in the element's shadow root. */
  async act(selector: string, text?: string): Promise<void> {
    const find = () =>
      this.evaluate((each) => document.querySelector('scout-assistant')!.shadowRoot?.querySelector(each), selector);
    await expect.poll(find).toBeTruthy();
    const { [ELEMENT]: id } = (await find()) as unknown as Record<string, string>;
    await this.send('POST', `element/${id}/${text ? 'value' : 'click'}`, { text });
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(await this.send('GET', 'screenshot'), 'base64');
  }

  async stop(): Promise<void> {
    await this.send('DELETE', '').finally(this.stopDriver);
  }

  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- Each command has a reply of its own.
  private async send(method: string, path: string, body?: object): Promise<any> {
    const url = (this.url + this.session + path).replace(/\/$/, '');
    const response = await fetch(url, {
      method,
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${value.error}: ${value.message}`);
    return value;
  }
}
