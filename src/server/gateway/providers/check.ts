import { withTimeout } from '../../../core/engine/abort/timeout.ts';
import { ServiceError } from '../../../core/openai/reply.ts';
import type { Config, Provider, Service } from '../config.ts';
import { decide } from './decide.ts';
import type { MeteredClient } from './metered.ts';
import { Model } from './model.ts';
import english from './prompts.ts';
import { ProviderError } from './provider-error.ts';

const PURPOSE = 'check';
const BAD_REQUEST = 'The request was refused. If a field is the cause, set it to null under "fields".';

interface ProbeResult {
  works: boolean;
  detail: string;
}

/** One real call to a service, for `scout serve --check`. `run` resolves to a short description of the reply. */
export interface Probe {
  name: string;
  service: Service;
  run(signal: AbortSignal): Promise<string>;
}

function adviceFor({ kind, code }: ProviderError, service: Service): string {
  const advice: Record<string | number, string | undefined> = {
    400: BAD_REQUEST,
    401: service.key ? `The key in ${service.key} was refused.` : 'It wants a key: name its variable under "key".',
    403: 'Access was refused. Check what the key may do.',
    404: 'There is no such model or address. Check "model" and "url".',
    422: BAD_REQUEST,
    connection: `Nothing answers at ${service.url}.`,
    cancelled: `There was no reply in ${service.timeout} s. Raise "timeout", or choose a faster model.`,
    'not-json': 'The reply is not JSON. Check "url".',
    empty: 'The reply has no text. If the model reasons, raise "reasoningTokens".',
    digest: 'Ollama has other weights under this name than "digest" says.',
    'no-verdict': 'The reply has no probability, so this is not a decision model.',
    ledger: 'The configured limits do not allow even one call.',
    quota: 'Its quota or credit is used up.',
    busy: 'It has had too many calls. Try again in a minute.',
  };
  return advice[code] ?? advice[kind] ?? `The call failed (${code}).`;
}

async function chat(model: Model, client: MeteredClient, signal: AbortSignal): Promise<string> {
  await model.checkDigest(client, signal);
  const messages = [{ role: 'user' as const, content: 'Say hello.' }];
  const reply = await model.chat({ messages, maxTokens: 16, temperature: 0, purpose: PURPOSE, signal }, client);
  return `${reply.model} answered.`;
}

export function modelProbes({ providers, judge, gate, cascade }: Config, client: MeteredClient): Probe[] {
  const probe = (role: string, provider: Provider, run: Probe['run']): Probe => ({
    name: `${role} ${provider.model} (${provider.type})`,
    service: provider,
    run,
  });
  const { teacher, student, fallback } = cascade;
  const chatModels = [
    ...providers.map((each) => ['provider', each] as const),
    ...Object.entries({ teacher, student, fallback }),
  ];
  return [
    ...chatModels.flatMap(([role, provider]) =>
      provider ? probe(role, provider, (signal) => chat(new Model(provider), client, signal)) : [],
    ),
    ...Object.entries({ judge, gate }).flatMap(([role, decider]) => {
      if (!decider) return [];
      return probe(role, decider.provider, async (signal) => {
        const call = { provider: decider.provider, purpose: PURPOSE, signal };
        await decide({ ...english.judge, state: 'Hello.' }, call, client);
        return 'It gave a probability.';
      });
    }),
  ];
}

/** The provider's error text is safe to show here, since the call holds no visitor's question. */
export async function runProbe(probe: Probe): Promise<ProbeResult> {
  const { service } = probe;
  try {
    const detail = await withTimeout(new AbortController().signal, service.timeout * 1000, (own) => probe.run(own));
    return { works: true, detail };
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    const explanation = error.cause instanceof ServiceError ? ` It said: ${error.cause.explanation}` : '';
    return { works: false, detail: adviceFor(error, service) + explanation };
  }
}
