import { withTimeout } from '../../../core/engine/abort/timeout.ts';
import type { Done, Sentence, Step } from '../../../core/gateway/research-protocol.ts';
import { unique } from '../../../core/language/text/text.ts';
import type { CallBudget } from '../../cascade/call-budget.ts';
import type { Cascade, RequestContext } from '../../cascade/cascade.ts';
import { Refusal } from '../../gateway/refusal.ts';
import type { Checker, Evidence } from './checker.ts';
import { checkDraft, isEnough, writerPrompt, type Draft } from './draft.ts';
import { reportOf } from './final-answer.ts';
import { lettersOf, pageOf, QUERIES, type Result } from './results.ts';
import type { Searcher } from './search.ts';
import { Steps } from './steps.ts';
import { planner, reader, triage, writer } from './tasks.ts';

const MAX_READ = 6;
/** A Cloudflare Worker allows six open connections at a time. */
const CONCURRENCY = 6;
/** The share of the deadline for searching and reading. The rest is the writer's, so a slow run still answers. */
const GATHERING_SHARE = 0.8;

/** The models, search and checks of a run, real or simulated. `budget` covers the whole run. */
export interface PipelineDependencies extends Omit<RequestContext, 'signal'> {
  cascade: Cascade;
  searcher: Searcher;
  checker: Checker;
  /** The searches that its credits allow. */
  searches: number;
  simulated: boolean;
}

function distinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const keys = items.map(keyOf);
  return items.filter((item, at) => keys.indexOf(keyOf(item)) === at);
}

/** Maps with limited concurrency, keeping the items' order. Items not started when the signal aborts are skipped. */
async function inParallel<Item, Outcome>(
  items: Item[],
  signal: AbortSignal,
  work: (item: Item) => Promise<Outcome | undefined>,
): Promise<Outcome[]> {
  const queue = items.entries();
  const outcomes: (Outcome | undefined)[] = [];
  const worker = async (): Promise<void> => {
    for (const [at, item] of queue) if (!signal.aborted) outcomes[at] = await work(item);
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, worker));
  return outcomes.filter((outcome) => outcome !== undefined);
}

/** Runs one question through the five agents: planner, searcher, triage, reader and writer. */
export class Pipeline {
  private readonly steps: Steps;
  private searchFailed = false;

  constructor(
    private readonly question: string,
    private readonly dependencies: PipelineDependencies,
    onStep: (step: Step) => void,
  ) {
    this.steps = new Steps(dependencies.cascade, dependencies, onStep);
  }

  /** Rejects with a Refusal where a model's failure has left nothing to say. */
  async finish(stop: AbortSignal, ms: number): Promise<Done> {
    const { checker, simulated } = this.dependencies;
    const writerBudgets = this.reserveCalls(1);
    return withTimeout(stop, ms, async (signal) => {
      const { results, facts } = await withTimeout(signal, ms * GATHERING_SHARE, (own) =>
        this.gather(own, writerBudgets),
      );
      const written = facts.length > 0 ? await this.write(facts, writerBudgets, signal) : [];
      if (stop.aborted) throw new Refusal('upstream');
      const findings = { facts, written, results: results.length, searchFailed: this.searchFailed, simulated };
      return { ...reportOf(findings, checker), totals: this.steps.totals };
    });
  }

  /** Reserves up to `calls` calls, as far as the limit allows, and returns a one-call budget for each. */
  private reserveCalls(calls: number): CallBudget[] {
    return Array.from({ length: calls }, () => this.dependencies.budget.branch(1)).filter(
      (budget) => budget !== undefined,
    );
  }

  private async gather(
    signal: AbortSignal,
    writerBudgets: CallBudget[],
  ): Promise<{ results: Result[]; facts: Evidence[] }> {
    const results = await this.search(await this.plan(signal), signal);
    // Reserve every call that the teacher may need first, so that the students' samples cannot use up the limit.
    const toTriage: [Result, CallBudget][] = [];
    const readerBudgets: CallBudget[] = [];
    for (const result of results) {
      if (readerBudgets.length < MAX_READ) readerBudgets.push(...this.reserveCalls(1));
      for (const budget of this.reserveCalls(1)) toTriage.push([result, budget]);
    }
    writerBudgets.push(...this.reserveCalls(1));

    const relevant = await inParallel(toTriage, signal, ([result, budget]) =>
      this.triageResult(result, budget, signal),
    );
    for (const budget of readerBudgets.splice(relevant.length)) budget.close();
    const toRead = readerBudgets.map((budget, at) => [relevant[at] as Result, budget] as const);
    const read = await inParallel(toRead, signal, ([result, budget]) => this.read(result, budget, signal));
    // If every triage or reader call failed, report an error instead of "the facts do not answer".
    if (results.length > 0) this.steps.require(relevant.length > 0 ? 'reader' : 'triage');
    return { results, facts: distinct(read, ({ text }) => text) };
  }

  private async plan(signal: AbortSignal): Promise<string[]> {
    const { question, steps } = this;
    const [budget = this.dependencies.budget] = this.reserveCalls(1);
    const queries = await steps.ask(
      { task: planner, prompt: planner.prompt(question) },
      { budget, signal },
      (value) => {
        // If the planner gave too few queries, the question itself is added.
        const planned = distinct([...(value?.queries ?? []), question], lettersOf).slice(0, QUERIES);
        return [planned, { queries: planned }];
      },
    );
    if (steps.failure) throw steps.failure;
    return queries;
  }

  private async search(queries: string[], signal: AbortSignal): Promise<Result[]> {
    const { searcher, searches, checker } = this.dependencies;
    const pages: Result[] = [];
    for (const query of queries.slice(0, searches)) {
      const [budget] = this.reserveCalls(1);
      if (!budget || signal.aborted) break;
      const found = await this.steps.record('searcher', budget, async () => {
        const results = await searcher.search(query, budget, signal);
        const detail = { query, results: results?.length };
        return [results, { servedBy: 'tool', model: searcher.name, failed: !results, detail }];
      });
      if ((this.searchFailed = !found)) break;
      pages.push(...found.map((result) => checker.stripInjections(result)).filter(({ text }) => text));
    }
    return distinct(pages, ({ url }) => pageOf(url));
  }

  private triageResult(result: Result, budget: CallBudget, signal: AbortSignal): Promise<Result | undefined> {
    const { question } = this;
    const call = { task: triage, prompt: triage.prompt({ question, result }), group: question };
    return this.steps.ask(call, { budget, signal }, (value) => [
      value?.relevant ? result : undefined,
      { title: result.title, url: result.url, ...value },
    ]);
  }

  private read(result: Result, budget: CallBudget, signal: AbortSignal): Promise<Evidence | undefined> {
    const { question } = this;
    const { checker } = this.dependencies;
    const faultsIn = (fact: string): string[] =>
      unique(checker.check(fact, [{ result, text: result.text }]).map(({ code }) => code));
    const accepts = (value: { answers_question: boolean; key_fact: string }): boolean =>
      !value.answers_question || faultsIn(value.key_fact).length === 0;
    const call = { task: reader, prompt: reader.prompt({ question, result }), group: question, accepts };
    return this.steps.ask(call, { budget, signal }, (value) => {
      const detail = { title: result.title, url: result.url, ...value, key_fact: undefined };
      if (!value?.answers_question) return [undefined, detail];
      const rejected = faultsIn(value.key_fact);
      if (rejected.length === 0)
        return [
          { result, text: value.key_fact },
          { ...detail, key_fact: value.key_fact },
        ];
      // The extracted fact failed verification, so fall back to quoting the sentence that it came from.
      const quoted = checker.sourceOf(value.key_fact, result);
      const text = quoted && faultsIn(quoted).length === 0 ? quoted : undefined;
      return [text ? { result, text } : undefined, { ...detail, key_fact: text, rejected }];
    });
  }

  /** Writes a draft, and one repair if the budget allows. Resolves to `undefined` if neither passes. */
  private async write(facts: Evidence[], budgets: CallBudget[], signal: AbortSignal): Promise<Sentence[] | undefined> {
    let rejected: Draft | undefined;
    for (const budget of budgets) {
      const call = { task: writer, prompt: writerPrompt(this.question, facts, rejected) };
      const draft = await this.steps.ask(call, { budget, signal }, (reply) => {
        const checked = reply === undefined ? undefined : checkDraft(reply, facts, this.dependencies.checker);
        const codes = unique(checked?.reasons.map(({ code }) => code) ?? []);
        return [checked, codes.length > 0 ? { rejected: codes } : {}];
      });
      if (!draft) break;
      if (draft.declines || isEnough(draft, facts)) return draft.sentences;
      rejected = draft;
    }
    return undefined;
  }
}
