import { withTimeout } from '../../core/engine/abort/timeout.ts';
import { estimateTokens } from '../../core/engine/compose/prompt.ts';
import { teachersOf, type Config, type Provider } from '../gateway/config.ts';
import { costOf, type Fund } from '../gateway/ledger/usage.ts';
import { CallsExhausted, FallbackChain, type ChainModel } from '../gateway/providers/chain.ts';
import type { MeteredClient } from '../gateway/providers/metered.ts';
import { Model } from '../gateway/providers/model.ts';
import { Refusal } from '../gateway/refusal.ts';
import type { GatewayServices } from '../gateway/routes/routes.ts';
import { MINUTE } from '../gateway/time.ts';
import type { CallBudget } from './call-budget.ts';
import type { Cascade } from './cascade.ts';
import { tokensIn, type CascadeModels, type ChatModel, type Student } from './chat-model.ts';

const SAMPLE_TEMPERATURE = 0.7;
/** Calls for one reply, including failures. A student gets fewer, since it can escalate to the teacher. */
const MAX_CALLS = { teacher: 3, student: 2 };
/** Shorter than the age at which the ledger treats a call's hold as abandoned. */
const MAX_CALL_MS = 10 * MINUTE;

/** The fund and budget that a request is charged to, and a list of its providers' failures for the log. */
export interface Billing {
  fund: Fund;
  /** The budget of the whole request. */
  budget: CallBudget;
  faults: string[];
}

export function clientFor(client: MeteredClient, fund: Fund, budget: CallBudget): MeteredClient {
  return client.paidBy({ fund, mayCall: () => budget.mayCall(), charge: (micros) => budget.charge(micros) });
}

/** The configured teacher and students, behind the metered client. */
export class ModelPool {
  private readonly models = new Map<string, Model>();

  constructor(
    private readonly config: Config,
    private readonly client: MeteredClient,
  ) {}

  /** Throws a Refusal if there is no teacher. */
  modelsFor(billing: Billing): CascadeModels {
    const { student, fallback } = this.config.cascade;
    const [first, ...others] = teachersOf(this.config);
    if (!first) throw new Refusal('unavailable');
    const studentOf = (provider: Provider): Student => ({
      ...this.chatModel([provider], billing, 'student'),
      server: provider.type === 'workers-ai' ? provider.type : provider.url,
    });
    const own = student && studentOf(student);
    return {
      teacher: this.chatModel([first, ...others], billing, 'teacher'),
      fallback: fallback && studentOf(fallback),
      // A pinned digest belongs to the configured model, so it is dropped for any other model on that server.
      student: (model = student?.model) =>
        !student || !model || model === student.model
          ? own
          : studentOf({ ...student, model, ...('digest' in student && { digest: undefined }) }),
    };
  }

  /** Looks up a pinned digest at most once per request, with a call that is reserved here in advance. */
  private chainModel(provider: Provider, { fund, budget }: Billing): ChainModel {
    const key = JSON.stringify(provider);
    const model = this.models.get(key) ?? new Model(provider);
    this.models.set(key, model);
    const digestClient = clientFor(
      this.client,
      fund,
      ('digest' in provider && provider.digest && budget.branch(1)) || budget,
    );
    let checked: Promise<void> | undefined;
    return {
      provider,
      chat: (chat, client) => model.chat(chat, client),
      checkDigest: (_, signal) => (checked ??= model.checkDigest(digestClient, signal)),
    };
  }

  private chatModel(providers: [Provider, ...Provider[]], billing: Billing, role: keyof typeof MAX_CALLS): ChatModel {
    const [first] = providers;
    const chainModels = providers.map((provider) => this.chainModel(provider, billing));
    const ms = role === 'student' ? first.timeout * 1000 : MAX_CALL_MS;
    return {
      model: first.model,
      price: (tokens) => costOf(first, tokens).micros,
      complete: async ({ task, isSample, signal, ...prompt }, budget) => {
        const options = { purpose: task, maxCalls: MAX_CALLS[role], deadline: Infinity, minMs: 0 };
        const chain = new FallbackChain(chainModels, clientFor(this.client, billing.fund, budget), options);
        const chat = { ...prompt, temperature: isSample ? SAMPLE_TEMPERATURE : 0, scored: isSample };
        const reply = await withTimeout(signal, ms, (own) => chain.chat({ ...chat, signal: own })).catch(
          (error: unknown) => {
            if (!(error instanceof CallsExhausted)) throw error;
          },
        );
        billing.faults.push(...chain.faults.map(({ model, fault }) => `${model}: ${fault.message}`));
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

/** What the routes of the cascade and of research share. */
export interface CascadeServices extends GatewayServices {
  cascade: Cascade;
  modelPool: ModelPool;
}
