import type { ReplyReader } from '../../../core/openai/reply.ts';
import type { Provider } from '../config.ts';
import type { MeteredClient } from './metered.ts';
import { ProviderError } from './provider-error.ts';

/** A decision model writes no text, but some report a token or two. */
const DECISION_TOKENS = 16;

export interface Decision {
  state: string;
  instructions: string;
  criteria: { true: string; false: string };
}

function urlOf(provider: Provider): string | undefined {
  if (provider.type !== 'workers-ai') return `${provider.url}/systemone`;
  const { url, account, model } = provider;
  return account && `${url}/accounts/${encodeURIComponent(account)}/ai/run/${model}`;
}

function probabilityIn({ body }: ReplyReader): number {
  const probability = body.answers?.q?.noul;
  if (typeof probability === 'number' && probability >= 0 && probability <= 1) return probability;
  throw new ProviderError('transient', 'no-verdict');
}

/** Asks a System One decision model for the probability of yes. Rejects with a ProviderError. */
export async function decide(
  { state, ...question }: Decision,
  call: { provider: Provider; purpose: string; signal: AbortSignal },
  client: MeteredClient,
): Promise<number> {
  // Workers AI takes the model's full path in the URL, and only its last segment in the body.
  const { type, model: path } = call.provider;
  const body = {
    model: type === 'workers-ai' ? path.split('/').at(-1) : path,
    state,
    questions: { q: { type: 'noul', ...question } },
  };
  const url = urlOf(call.provider);
  const prompt = JSON.stringify(body);
  return probabilityIn(
    await client.call({ ...call, url, body, prompt, maxTokens: DECISION_TOKENS, accept: probabilityIn }),
  );
}
