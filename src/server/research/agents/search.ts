import { withTimeout } from '../../../core/engine/abort/timeout.ts';
import type { ReplyReader } from '../../../core/openai/reply.ts';
import type { CallBudget } from '../../cascade/call-budget.ts';
import { clientFor, type Billing } from '../../cascade/model-pool.ts';
import type { Search } from '../../gateway/config.ts';
import type { Probe } from '../../gateway/providers/check.ts';
import type { MeteredClient } from '../../gateway/providers/metered.ts';
import { ProviderError } from '../../gateway/providers/provider-error.ts';
import { readResults, RESULTS_PER_QUERY, type Result } from './results.ts';

export interface Searcher {
  readonly name: string;
  /** The search credits used so far. */
  readonly used: number;
  /** Resolves to `undefined` if the search failed. */
  search(query: string, budget: CallBudget, signal: AbortSignal): Promise<Result[] | undefined>;
}

function requestFor({ type, url }: Search, query: string, language: string): { url: string; body?: object } {
  if (type === 'tavily')
    return { url: `${url}/search`, body: { query, search_depth: 'basic', max_results: RESULTS_PER_QUERY } };
  // To SearXNG, a word that starts with one of these picks an engine, a language or a timeout, or redirects.
  const q = query.replace(/(?<!\S)[!:<]+/g, '');
  return { url: `${url}/search?${new URLSearchParams({ q, format: 'json', language }).toString()}` };
}

function entriesIn({ body: { results, unresponsive_engines: down } }: ReplyReader): unknown[] {
  if (!Array.isArray(results)) throw new ProviderError('transient', 'no-results');
  // SearXNG answers 200 even when its engines have failed.
  if (results.length === 0 && down?.length) throw new ProviderError('transient', 'engines');
  return results;
}

/** One search, for `scout serve --check`. */
export function searchProbe(service: Search, client: MeteredClient): Probe {
  const call = {
    provider: service,
    purpose: 'check',
    prompt: '',
    maxTokens: 0,
    ...requestFor(service, 'weather', 'en'),
  };
  return {
    name: `search (${service.type})`,
    service,
    run: async (signal) => `It gave ${entriesIn(await client.call({ ...call, signal })).length} results.`,
  };
}

/** Tavily or SearXNG, for one run. */
export class WebSearcher implements Searcher {
  readonly name: string;
  used = 0;

  constructor(
    private readonly service: Search,
    private readonly language: string,
    private readonly client: MeteredClient,
    private readonly billing: Billing,
  ) {
    this.name = service.type;
  }

  async search(query: string, budget: CallBudget, stop: AbortSignal): Promise<Result[] | undefined> {
    const { service, billing } = this;
    const call = { provider: service, purpose: 'search', prompt: '', maxTokens: 0, accept: entriesIn };
    try {
      const received = await withTimeout(stop, service.timeout * 1000, (signal) =>
        clientFor(this.client, billing.fund, budget).call({
          ...call,
          ...requestFor(service, query, this.language),
          signal,
        }),
      );
      this.used++;
      return readResults(entriesIn(received));
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      // A rejected search costs no credit, but an interrupted one may.
      if (error.kind === 'transient') this.used++;
      billing.faults.push(`${service.type}: ${error.message}`);
      return undefined;
    }
  }
}
