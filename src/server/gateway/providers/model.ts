import { withTimeout } from '../../../core/engine/abort/timeout.ts';
import { READING_TEST_VERSION, takeReadingTest } from '../../../core/engine/compose/reading-test.ts';
import type { Completion, Message, Runtime } from '../../../core/engine/types/runtime.ts';
import { withoutThinking } from '../../../core/openai/reply.ts';
import { NO_THINKING, RequestBuilder } from '../../../core/openai/request.ts';
import type { Provider } from '../config.ts';
import { MINUTE } from '../time.ts';
import type { MeteredClient } from './metered.ts';
import { ProviderError } from './provider-error.ts';

/** The request fields that turn reasoning off, by provider type. */
const REASONING: Record<Provider['type'], object> = {
  'workers-ai': { chat_template_kwargs: NO_THINKING.chat_template_kwargs },
  openrouter: { reasoning: { enabled: false, exclude: true } },
  openai: NO_THINKING,
};
/** The reading test runs on when the question that started it gives up, so that a slow model gets through it too. */
const READING_TEST_MS = 5 * MINUTE;

export interface Chat {
  messages: Message[];
  maxTokens: number;
  temperature: number;
  purpose: string;
  signal: AbortSignal;
  /** OpenAI's `response_format`. If the server rejects the field, later calls leave it out. */
  format?: object;
  /** Requests log probabilities. Left out, like `format`, if the server rejects the field. */
  scored?: boolean;
}

export interface Reply extends Completion {
  model: string;
  /** The mean log probability of the reply's tokens. */
  logProbability?: number;
}

/** One configured model. It remembers which request fields its server rejects. */
export class Model {
  readonly requestBuilder: RequestBuilder;
  private digestSeenAt = -Infinity;
  private testing?: Promise<boolean>;

  constructor(readonly provider: Provider) {
    this.requestBuilder = new RequestBuilder(this.chatUrl);
  }

  /** Rejects with a ProviderError. */
  async chat(chat: Chat, client: MeteredClient): Promise<Reply> {
    const { provider } = this;
    const { messages, temperature, purpose, signal } = chat;
    const url = this.chatUrl;
    const maxTokens = chat.maxTokens + provider.reasoningTokens;
    const { requestBuilder } = this;
    const { key } = this;
    for (const field of client.ledger.refusedFields(key)) requestBuilder.refused.add(field);
    const { stream } = provider;
    const optionalFields = {
      ...(url && stream && { stream_options: { include_usage: true } }),
      ...REASONING[provider.type],
      // Workers AI uses other request and reply formats for these two fields.
      ...(provider.type !== 'workers-ai' && { response_format: chat.format, logprobs: chat.scored }),
    };
    const body = requestBuilder.body({
      model: url && provider.model,
      messages,
      maxTokens,
      temperature,
      stream,
      optionalFields,
    });
    const prompt = messages.map(({ content }) => content).join('\n');
    const accept = ({ text }: { text: string }): void => {
      if (!withoutThinking(text)) throw new ProviderError('transient', 'empty');
    };
    try {
      const reply = await client.call({ provider, purpose, url, body, prompt, maxTokens, signal, accept });
      // Granite sends no finish reason, so reaching the token limit is taken to mean that the reply was cut off.
      const isCut = reply.finish ? reply.finish !== 'stop' : (reply.tokens?.output ?? 0) >= maxTokens;
      const scores = reply.logProbabilities;
      return {
        text: withoutThinking(reply.text),
        finish: isCut ? 'length' : 'stop',
        promptTokens: reply.tokens?.input,
        completionTokens: reply.tokens?.output,
        model: reply.model ?? provider.model,
        logProbability: scores.length > 0 ? scores.reduce((sum, each) => sum + each) / scores.length : undefined,
      };
    } catch (error) {
      if (!(error instanceof ProviderError) || !requestBuilder.learn(error.cause, body)) throw error;
      client.ledger.keepRefusedFields(key, [...requestBuilder.refused]);
      throw new ProviderError('field', error.code, 0, error.cause);
    }
  }

  /** Whether it has passed the reading test, which it takes if it has not lately. False if it cannot be reached. */
  reads(client: MeteredClient): Promise<boolean> {
    const key = `${READING_TEST_VERSION} ${this.key}`;
    const known = this.provider.reads ?? client.ledger.readingResult(key);
    if (known !== undefined) return Promise.resolve(known);
    const complete: Runtime['complete'] = (request) =>
      this.chat({ ...request, temperature: 0, purpose: 'reading test' }, client).catch((error: unknown) => {
        if (error instanceof ProviderError && error.kind === 'field') return complete(request);
        throw error;
      });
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

  /** Its name in the ledger. */
  private get key(): string {
    return `${this.chatUrl ?? this.provider.type} ${this.provider.model}`;
  }

  private get chatUrl(): string | undefined {
    const { provider } = this;
    if (provider.type !== 'workers-ai') return `${provider.url}/chat/completions`;
    return (
      provider.account && `${provider.url}/accounts/${encodeURIComponent(provider.account)}/ai/v1/chat/completions`
    );
  }
}
