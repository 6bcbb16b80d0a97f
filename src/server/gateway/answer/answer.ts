import { contractFor } from '../../../core/engine/hosted/outline.ts';
import type { AnswerRequest, AnswerResponse } from '../../../core/engine/hosted/protocol.ts';
import { needsWholeSite } from '../../../core/engine/hosted/route.ts';
import { withTimeout } from '../../../core/engine/hosted/timeout.ts';
import type { DraftTrace } from '../../../core/engine/types/answer.ts';
import type { Knowledge } from '../../../core/knowledge/knowledge.ts';
import { unique } from '../../../core/language/text/text.ts';
import type { Config } from '../config.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { FallbackChain } from '../providers/chain.ts';
import { headingOf } from '../providers/metered.ts';
import type { Model } from '../providers/model.ts';
import { Refusal } from '../refusal.ts';
import { isFinished, isOnTopic, type Asking } from './deciders.ts';
import type { PackageStore } from './packages.ts';
import { wholeSiteWriter } from './whole-site.ts';
import { contractWriter, type Writer, type Written } from './writer.ts';

const PURPOSE = 'answer';
const MOST_CALLS = 3;
/** No call starts in this last share of the deadline. */
const TOO_LATE = 0.1;

export interface Answering extends Asking {
  config: Config;
  library: PackageStore;
  models: Model[];
  ledger: Ledger;
  /** How providers failed, for the log. */
  faults: string[];
}

async function chooseWriter(ask: AnswerRequest, { config, library, ledger }: Answering): Promise<[Writer, Knowledge]> {
  const knowledge = await library.find(ask.build, ledger);
  const contract = await contractFor(ask, knowledge);
  if (!contract) throw new Refusal('plan');
  if (contract.stance === 'refused') throw new Refusal('refused');
  // The reply brings its own sources, so nothing that the owner has withdrawn need be in the prompt.
  if (config.wholeSite && needsWholeSite(contract, knowledge))
    return [wholeSiteWriter(ask.question), library.latest(knowledge)];
  if (ask.sources.length === 0 && contract.stance !== ask.stance) throw new Refusal('plan');
  if (ask.sources.length === 0 || contract.statements.length === 0) throw new Refusal('refused');
  return [contractWriter(contract), knowledge];
}

const hasWords = ({ wordings, whole }: Written): boolean => wordings.length > 0 || whole !== undefined;

async function write(
  ask: AnswerRequest,
  chain: FallbackChain,
  deadline: number,
  answering: Answering,
): Promise<Written> {
  const { config, signal, checks } = answering;
  const [writer, knowledge] = await chooseWriter(ask, answering);
  if (config.gate && !(await isOnTopic(ask, knowledge, config.gate, answering))) throw new Refusal('off-topic');
  for (;;) {
    const drafts: DraftTrace[] = [];
    const written = await writer({ knowledge, runtime: chain, signal, deadline, drafts });
    for (const { reasons } of drafts.filter(({ text }) => text !== '')) {
      const codes = unique(reasons.map(({ code }) => code));
      checks.push(codes.length > 0 ? `verifier=reject;why=${codes.join('+')}` : 'verifier=pass');
    }
    if (!config.judge || !hasWords(written)) return written;
    if (await isFinished(ask.question, written, config.judge, answering)) return written;
    chain.vary();
  }
}

/** Answers a question that has been admitted. Throws a Refusal where no model was reached. */
export async function answer(ask: AnswerRequest, answering: Answering): Promise<AnswerResponse> {
  const { config, models, client, ledger, signal } = answering;
  const ms = config.deadline * 1000;
  const deadline = performance.now() + ms;
  const chain = new FallbackChain(models, client, {
    purpose: PURPOSE,
    mostCalls: MOST_CALLS,
    deadline,
    leastMs: ms * TOO_LATE,
  });
  const [written, aborted] = await withTimeout(signal, ms, async (own) => {
    const result = await write(ask, chain, deadline, { ...answering, signal: own });
    await chain.dispose();
    return [result, own.aborted] as const;
  });
  answering.faults.push(...chain.faults.map(({ model, fault }) => `${model}: ${fault.message}`));
  if (!chain.provider && !aborted && !chain.outOfTime) throw chain.limit ?? new Refusal('unavailable');
  if (chain.provider && hasWords(written) && !signal.aborted) ledger.countShown(headingOf(chain.provider, PURPOSE));
  return { ...written, attempts: chain.calls, model: chain.model || undefined, late: aborted || chain.outOfTime };
}
