import { withTimeout } from '../../../core/engine/abort/timeout.ts';
import { taskFor, WIDE_READING } from '../../../core/engine/compose/tasks.ts';
import { contractFor } from '../../../core/engine/hosted/outline.ts';
import type { AnswerRequest, AnswerResponse } from '../../../core/engine/hosted/protocol.ts';
import { needsWholeSite } from '../../../core/engine/hosted/remote.ts';
import type { DraftTrace } from '../../../core/engine/types/answer.ts';
import type { Knowledge } from '../../../core/knowledge/knowledge.ts';
import { unique } from '../../../core/language/text/text.ts';
import type { Config } from '../config.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { FallbackChain } from '../providers/chain.ts';
import { usageKeyOf } from '../providers/metered.ts';
import type { Model } from '../providers/model.ts';
import { Refusal } from '../refusal.ts';
import { isFinished, isOnTopic, type DeciderContext } from './deciders.ts';
import type { PackageStore } from './packages.ts';
import { contractWriter, wholeSiteWriter, type Writer, type WriterOutput } from './writers.ts';

const PURPOSE = 'answer';
const MAX_CALLS = 3;
/** No call starts in this last share of the deadline. */
const MIN_DEADLINE_SHARE = 0.1;

interface AnswerContext extends DeciderContext {
  config: Config;
  packageStore: PackageStore;
  models: Model[];
  ledger: Ledger;
  /** How providers failed, for the log. */
  faults: string[];
}

async function chooseWriter(
  request: AnswerRequest,
  { config, packageStore }: AnswerContext,
): Promise<[Writer, Knowledge]> {
  const knowledge = packageStore.find(request.build);
  const contract = await contractFor(request, knowledge);
  if (!contract) throw new Refusal('plan');
  if (contract.stance === 'refused') throw new Refusal('refused');
  if (config.wholeSite && needsWholeSite(contract, knowledge)) return [wholeSiteWriter(request.question), knowledge];
  if (!taskFor(contract, knowledge, WIDE_READING))
    throw new Refusal(contract.stance === request.stance ? 'refused' : 'plan');
  return [contractWriter(contract), knowledge];
}

const hasWords = ({ wordings, whole }: WriterOutput): boolean => wordings.length > 0 || whole !== undefined;

async function write(
  request: AnswerRequest,
  chain: FallbackChain,
  deadline: number,
  context: AnswerContext,
): Promise<WriterOutput> {
  const { config, signal, checks } = context;
  const [writer, knowledge] = await chooseWriter(request, context);
  if (config.gate && !(await isOnTopic(request, knowledge, config.gate, context))) throw new Refusal('off-topic');
  await chain.findReader(signal);
  for (;;) {
    const drafts: DraftTrace[] = [];
    const output = await writer({ knowledge, runtime: chain, signal, deadline, drafts });
    for (const { reasons } of drafts.filter(({ text, rung }) => text !== '' && rung !== 'second reading')) {
      const codes = unique(reasons.map(({ code }) => code));
      checks.push(codes.length > 0 ? `verifier=reject;why=${codes.join('+')}` : 'verifier=pass');
    }
    if (!config.judge || !hasWords(output)) return output;
    if (await isFinished(request.question, output, config.judge, context)) return output;
    chain.varyNextReply();
  }
}

/** Answers a question that has passed the rate limits. Throws a Refusal if no model was reached. */
export async function answer(request: AnswerRequest, context: AnswerContext): Promise<AnswerResponse> {
  const { config, models, client, ledger, signal } = context;
  const ms = config.deadline * 1000;
  const deadline = performance.now() + ms;
  const chain = new FallbackChain(models, client, {
    purpose: PURPOSE,
    maxCalls: MAX_CALLS,
    deadline,
    minMs: ms * MIN_DEADLINE_SHARE,
  });
  const [output, aborted] = await withTimeout(signal, ms, async (own) => {
    const result = await write(request, chain, deadline, { ...context, signal: own });
    await chain.dispose();
    return [result, own.aborted] as const;
  });
  context.faults.push(...chain.faults.map(({ model, fault }) => `${model}: ${fault.message}`));
  // A model that may not read can be left with nothing to do.
  if (!chain.provider && !aborted && !chain.outOfTime && (chain.faults.length > 0 || models.length === 0))
    throw chain.limit ?? new Refusal('unavailable');
  if (chain.provider && hasWords(output) && !signal.aborted) ledger.countShown(usageKeyOf(chain.provider, PURPOSE));
  return { ...output, attempts: chain.calls, model: chain.model || undefined, late: aborted || chain.outOfTime };
}
