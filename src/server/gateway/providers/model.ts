import { withTimeout } from '../../../core/engine/abort/timeout.ts';
import { READING_TEST_VERSION, takeReadingTest } from '../../../core/engine/compose/reading-test.ts';
import type { Runtime } from '../../../core/engine/types/runtime.ts';
import { chat, type Chat, type Reply } from '../../../core/openai/chat.ts';
import { withoutThinking } from '../../../core/openai/reply.ts';
import type { Provider } from '../config.ts';
import { MINUTE } from '../time.ts';
import type { MeteredClient } from './metered.ts';
import { ProviderError } from './provider-error.ts';

/** The reading test runs on when the question that started it gives up, so that a slow model gets through it too. */
const READING_TEST_MS = 5 * MINUTE;

export interface MeteredChat extends Chat {
  purpose: string;
  signal: AbortSignal;
}

/** One configured model. */
export class Model {
  private digestSeenAt = -Infinity;
  private testing?: Promise<boolean>;

  constructor(readonly provider: Provider) {}

  /** Rejects with a ProviderError. */
  chat({ purpose, signal, ...request }: MeteredChat, client: MeteredClient): Promise<Reply> {
    const { provider, url } = this;
    const prompt = request.messages.map(({ content }) => content).join('\n');
    const accept = ({ text }: { text: string }): void => {
      if (!withoutThinking(text)) throw new ProviderError('transient', 'empty');
    };
    return chat({ ...provider, url }, request, (call) =>
      client.call({ ...call, provider, purpose, prompt, signal, accept }),
    );
  }

  /** Whether it has passed the reading test, which it takes if it has not lately. False if it cannot be reached. */
  reads(client: MeteredClient): Promise<boolean> {
    const key = `${READING_TEST_VERSION} ${this.url ?? this.provider.type} ${this.provider.model}`;
    const known = this.provider.reads ?? client.ledger.readingResult(key);
    if (known !== undefined) return Promise.resolve(known);
    const complete: Runtime['complete'] = (request) =>
      this.chat({ ...request, temperature: 0, purpose: 'reading test' }, client);
    return (this.testing ??= withTimeout(new AbortController().signal, READING_TEST_MS, async (signal) => {
      await this.checkDigest(client, signal);
      const { passed } = await takeReadingTest({ complete }, signal);
      client.ledger.keepReadingResult(key, passed);
      return passed;
    })
      .catch(() => false)
      .finally(() => (this.testing = undefined)));
  }

  /** Rejects if the configuration pins a `digest`, and Ollama has different weights under the model's name. */
  async checkDigest(client: MeteredClient, signal: AbortSignal): Promise<void> {
    const { provider } = this;
    if (provider.type !== 'openai' || !provider.digest || Date.now() - this.digestSeenAt < MINUTE) return;
    const url = `${provider.url.replace(/\/v1$/, '')}/api/tags`;
    const { body } = await client.call({ provider, purpose: 'digest', url, prompt: '', maxTokens: 0, signal });
    const names = [provider.model, `${provider.model}:latest`];
    const listed = Array.isArray(body.models) ? body.models.find(({ name = '' }) => names.includes(name)) : undefined;
    const hex = (digest = ''): string => digest.replace('sha256:', '');
    if (!hex(listed?.digest).startsWith(hex(provider.digest))) throw new ProviderError('rejected', 'digest');
    this.digestSeenAt = Date.now();
  }

  private get url(): string | undefined {
    const { provider } = this;
    if (provider.type !== 'workers-ai') return provider.url;
    return provider.account && `${provider.url}/accounts/${encodeURIComponent(provider.account)}/ai/v1`;
  }
}
