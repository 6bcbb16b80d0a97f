import { withTimeout } from '../../../core/engine/hosted/timeout.ts';
import type { Done, Sentence, Step } from '../../../core/gateway/research-protocol.ts';
import { unique } from '../../../core/language/text/text.ts';
import type { CallBudget } from '../../cascade/call-budget.ts';
import type { Cascade, RequestContext } from '../../cascade/cascade.ts';
import { Refusal } from '../../gateway/refusal.ts';
import type { Checker, Ground } from './checker.ts';
import { checkDraft, isEnough, writerPrompt, type Draft } from './draft.ts';
import { reportOf } from './final-answer.ts';
import { lettersOf, pageOf, QUERIES, type Result } from './results.ts';
import type { Searcher } from './search.ts';
import { Steps } from './steps.ts';
import { planner, reader, triage, writer } from './tasks.ts';

const MOST_READ = 6;
/** A Worker may wait on six connections. */
const AT_ONCE = 6;
/** Of the deadline. The rest is the writer's, so that slow reading costs some facts and not the answer. */
const GATHERING_SHARE = 0.8;

/** Who does a run, real or simulated. The tab is the whole run's. */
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

/** Results come in the items' order. An item whose turn comes after the signal has none. */
async function inParallel<Item, Outcome>(
  items: Item[],
  signal: AbortSignal,
  work: (item: Item) => Promise<Outcome | undefined>,
): Promise<Outcome[]> {
  const [queue, outcomes] = [items.entries(), [] as (Outcome | undefined)[]];
  const lane = async (): Promise<void> => {
    for (const [at, item] of queue) if (!signal.aborted) outcomes[at] = await work(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  return outcomes.filter((outcome) => outcome !== undefined);
}

/** One question's way through the five agents. */
export class Pipeline {
  private readonly steps: Steps;
  private searchFailed = false;

  constructor(
    private readonly question: string,
    private readonly crew: PipelineDependencies,
    tell: (step: Step) => void,
  ) {
    this.steps = new Steps(crew.cascade, crew, tell);
  }

  /** Rejects with a Refusal where a model's failure has left nothing to say. */
  async finish(stop: AbortSignal, ms: number): Promise<Done> {
    const { checker, simulated } = this.crew;
    const writing = this.setAside(1);
    return withTimeout(stop, ms, async (signal) => {
      const { results, facts } = await withTimeout(signal, ms * GATHERING_SHARE, (own) => this.gather(own, writing));
      const written = facts.length > 0 ? await this.write(facts, writing, signal) : [];
      if (stop.aborted) throw new Refusal('upstream');
      const findings = { facts, written, results: results.length, searchFailed: this.searchFailed, simulated };
      return { ...reportOf(findings, checker), totals: this.steps.totals };
    });
  }

  /** A tab for each of so many calls, as far as the limit allows. */
  private setAside(calls: number): CallBudget[] {
    return Array.from({ length: calls }, () => this.crew.tab.branch(1)).filter((tab) => tab !== undefined);
  }

  private async gather(signal: AbortSignal, writing: CallBudget[]): Promise<{ results: Result[]; facts: Ground[] }> {
    const results = await this.search(await this.plan(signal), signal);
    // Every call that the teacher may have to make is set aside before a student's sample can have it.
    const sorting: [Result, CallBudget][] = [];
    const reading: CallBudget[] = [];
    for (const result of results) {
      if (reading.length < MOST_READ) reading.push(...this.setAside(1));
      for (const tab of this.setAside(1)) sorting.push([result, tab]);
    }
    writing.push(...this.setAside(1));

    const relevant = await inParallel(sorting, signal, ([result, tab]) => this.sort(result, tab, signal));
    for (const tab of reading.splice(relevant.length)) tab.close();
    const toRead = reading.map((tab, at) => [relevant[at] as Result, tab] as const);
    const read = await inParallel(toRead, signal, ([result, tab]) => this.read(result, tab, signal));
    // "The facts do not answer" would be untrue of results that nobody could read.
    if (results.length > 0) this.steps.require(relevant.length > 0 ? 'reader' : 'triage');
    return { results, facts: distinct(read, ({ text }) => text) };
  }

  private async plan(signal: AbortSignal): Promise<string[]> {
    const { question, steps } = this;
    const [tab = this.crew.tab] = this.setAside(1);
    const queries = await steps.ask({ task: planner, prompt: planner.prompt(question) }, { tab, signal }, (value) => {
      // The question itself makes up for a query that is missing.
      const planned = distinct([...(value?.queries ?? []), question], lettersOf).slice(0, QUERIES);
      return [planned, { queries: planned }];
    });
    if (steps.failure) throw steps.failure;
    return queries;
  }

  private async search(queries: string[], signal: AbortSignal): Promise<Result[]> {
    const { searcher, searches, checker } = this.crew;
    const pages: Result[] = [];
    for (const query of queries.slice(0, searches)) {
      const [tab] = this.setAside(1);
      if (!tab || signal.aborted) break;
      const found = await this.steps.record('searcher', tab, async () => {
        const results = await searcher.search(query, tab, signal);
        const detail = { query, results: results?.length };
        return [results, { servedBy: 'tool', model: searcher.name, failed: !results, detail }];
      });
      if ((this.searchFailed = !found)) break;
      pages.push(...found.map((result) => checker.disarm(result)).filter(({ text }) => text));
    }
    return distinct(pages, ({ url }) => pageOf(url));
  }

  private sort(result: Result, tab: CallBudget, signal: AbortSignal): Promise<Result | undefined> {
    const { question } = this;
    const call = { task: triage, prompt: triage.prompt({ question, result }), group: question };
    return this.steps.ask(call, { tab, signal }, (value) => [
      value?.relevant ? result : undefined,
      { title: result.title, url: result.url, ...value },
    ]);
  }

  private read(result: Result, tab: CallBudget, signal: AbortSignal): Promise<Ground | undefined> {
    const { question } = this;
    const { checker } = this.crew;
    const faultsIn = async (fact: string): Promise<string[]> =>
      unique((await checker.check(fact, [{ result, text: result.text }])).map(({ code }) => code));
    const accepts = async (value: { answers_question: boolean; key_fact: string }): Promise<boolean> =>
      !value.answers_question || (await faultsIn(value.key_fact)).length === 0;
    const call = { task: reader, prompt: reader.prompt({ question, result }), group: question, accepts };
    return this.steps.ask(call, { tab, signal }, async (value) => {
      const detail = { title: result.title, url: result.url, ...value, key_fact: undefined };
      if (!value?.answers_question) return [undefined, detail];
      const rejected = await faultsIn(value.key_fact);
      if (rejected.length === 0)
        return [
          { result, text: value.key_fact },
          { ...detail, key_fact: value.key_fact },
        ];
      // As on the ladder, the last rung is the source's own words.
      const quoted = checker.sourceOf(value.key_fact, result);
      const text = quoted && (await faultsIn(quoted)).length === 0 ? quoted : undefined;
      return [text ? { result, text } : undefined, { ...detail, key_fact: text, rejected }];
    });
  }

  /** A draft, and one repair if there is a call for it. Gives nothing if neither was enough. */
  private async write(facts: Ground[], tabs: CallBudget[], signal: AbortSignal): Promise<Sentence[] | undefined> {
    let rejected: Draft | undefined;
    for (const tab of tabs) {
      const call = { task: writer, prompt: writerPrompt(this.question, facts, rejected) };
      const draft = await this.steps.ask(call, { tab, signal }, async (reply) => {
        const checked = reply === undefined ? undefined : await checkDraft(reply, facts, this.crew.checker);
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
