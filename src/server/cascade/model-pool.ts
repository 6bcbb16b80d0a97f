import { estimateTokens } from '../../core/engine/compose/prompt.ts';
import { withTimeout } from '../../core/engine/hosted/timeout.ts';
import { teachersOf, type Config, type Provider } from '../gateway/config.ts';
import { costOf } from '../gateway/ledger/price.ts';
import type { Fund } from '../gateway/ledger/usage.ts';
import { FallbackChain, Exhausted, type Link } from '../gateway/providers/chain.ts';
import type { MeteredClient } from '../gateway/providers/metered.ts';
import { Model } from '../gateway/providers/model.ts';
import { Refusal } from '../gateway/refusal.ts';
import { MINUTE } from '../gateway/time.ts';
import type { CallBudget } from './call-budget.ts';
import { tokensIn, type CascadeModels, type ChatModel, type Student } from './chat-model.ts';

const SAMPLE_TEMPERATURE = 0.7;
/** For one reply, failures included. A student has the teacher behind it. */
const MOST_CALLS = { teacher: 3, student: 2 };
/** The ledger takes a longer call for one whose process has died. */
const LONGEST_MS = 10 * MINUTE;

/** Who pays for a request, and where its providers' failures are noted. */
export interface Billing {
  fund: Fund;
  /** The whole request's. */
  tab: CallBudget;
  faults: string[];
}

export function clientFor(client: MeteredClient, fund: Fund, tab: CallBudget): MeteredClient {
  return client.paidBy({ fund, mayCall: () => tab.mayCall(), charge: (micros) => tab.charge(micros) });
}

/** The configured teacher and students, behind the metered client. */
export class ModelPool {
  private readonly models = new Map<string, Model>();

  constructor(
    private readonly config: Config,
    private readonly client: MeteredClient,
  ) {}

  /** Throws a Refusal if there is no teacher. */
  cast(hire: Billing): CascadeModels {
    const { student, fallback } = this.config.cascade;
    const [first, ...others] = teachersOf(this.config);
    if (!first) throw new Refusal('unavailable');
    const studentOf = (provider: Provider): Student => ({
      ...this.speaker([provider], hire, 'student'),
      server: provider.type === 'workers-ai' ? provider.type : provider.url,
    });
    const own = student && studentOf(student);
    return {
      teacher: this.speaker([first, ...others], hire, 'teacher'),
      fallback: fallback && studentOf(fallback),
      // The digest that pins the configured model is not another's.
      student: (model = student?.model) =>
        !student || !model || model === student.model
          ? own
          : studentOf({ ...student, model, ...('digest' in student && { digest: undefined }) }),
    };
  }

  /** A digest is looked up once in a request at most, on a call that is set aside for it now. */
  private link(provider: Provider, { fund, tab }: Billing): Link {
    const key = JSON.stringify(provider);
    const model = this.models.get(key) ?? new Model(provider);
    this.models.set(key, model);
    const lookUp = clientFor(this.client, fund, ('digest' in provider && provider.digest && tab.branch(1)) || tab);
    let checked: Promise<void> | undefined;
    return {
      provider,
      chat: (chat, client) => model.chat(chat, client),
      checkDigest: (_, signal) => (checked ??= model.checkDigest(lookUp, signal)),
    };
  }

  private speaker(providers: [Provider, ...Provider[]], hire: Billing, role: keyof typeof MOST_CALLS): ChatModel {
    const [first] = providers;
    const links = providers.map((provider) => this.link(provider, hire));
    const ms = role === 'student' ? first.timeout * 1000 : LONGEST_MS;
    return {
      model: first.model,
      price: (tokens) => costOf(first, tokens).micros,
      speak: async ({ task, isSample, signal, ...prompt }, tab) => {
        const options = { purpose: task, mostCalls: MOST_CALLS[role], deadline: Infinity, leastMs: 0 };
        const chain = new FallbackChain(links, clientFor(this.client, hire.fund, tab), options);
        const chat = { ...prompt, temperature: isSample ? SAMPLE_TEMPERATURE : 0, scored: isSample };
        const reply = await withTimeout(signal, ms, (own) => chain.chat({ ...chat, signal: own })).catch(
          (error: unknown) => {
            if (!(error instanceof Exhausted)) throw error;
          },
        );
        hire.faults.push(...chain.faults.map(({ model, fault }) => `${model}: ${fault.message}`));
        if (!reply || reply.finish === 'abort') throw chain.limit ?? new Refusal('upstream');
        const { text, model, logProbability, finish } = reply;
        const tokens = {
          input: reply.promptTokens ?? tokensIn(prompt),
          output: reply.completionTokens ?? estimateTokens(text),
        };
        return { text, model, tokens, logProbability, cut: finish === 'length' };
      },
    };
  }
}
