import { PATH_SEPARATOR } from '../../knowledge/blocks.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import { numbersOf, segmentsOf, withContext, type Unit } from '../../knowledge/units.ts';
import { readWords, writeWords, type Word } from '../../language/words.ts';
import { byScore, type Candidate } from '../find/retriever.ts';
import { TOP_K, type Search } from '../find/search.ts';
import { scoreOf } from '../find/weights.ts';
import type { Reranker } from '../types/runtime.ts';

/** At least this many are reranked, since this many are listed as related when Scout is unsure. */
const MIN_RERANKED = 3;
/** A candidate this far behind the best first-stage score hardly ever wins, so it is not worth reranking. */
const MAX_SCORE_GAP = 4;

/** What the reranker reads of a unit: its entity's name, its headings and its text. */
function textOf(unit: Unit, { language }: Knowledge): string {
  const { entity, fact, title } = unit.source;
  const segments = segmentsOf(unit.source, language);
  const body = withContext(numbersOf(unit, language), segments).map((number) => segments[number]?.text);
  const path = [fact || title === entity?.name ? '' : entity?.name, ...(title?.split(PATH_SEPARATOR) ?? [])];
  const heading = path.filter(Boolean).join(' - ');
  return [heading.replace(/(?<=[^?])$/, '.'), ...body].join(' ').trim();
}

/** The question in the text's own words, where the site has only a related one: "pet" for "dog". */
function restated(question: string, { terms }: Candidate, text: string, { language, index }: Knowledge): string {
  const lacking = terms.filter(
    ({ light, aspect, words }) => !light && !aspect && words.length === 1 && !words.some(({ stem }) => index.has(stem)),
  );
  if (lacking.length === 0) return question;
  const own = readWords(text, language);
  const inItsWords = (word: Word): Word => {
    const term = lacking.find(({ words }) => words[0]?.stem === word.stem);
    const related = term && own.find(({ stem }) => term.forms.has(stem));
    return related ? { ...word, text: related.norm } : word;
  };
  const words = readWords(question, language);
  const changed = words.map(inItsWords);
  return changed.some((word, at) => word !== words[at]) ? writeWords(changed) : question;
}

/** The second stage of search, for one message. */
export class Reranking {
  /** The time that it has taken. */
  ms = 0;

  /** `deadline` is on the clock of `performance.now`. */
  constructor(
    private readonly reranker: Reranker,
    private readonly knowledge: Knowledge,
    private readonly deadline = Infinity,
    private readonly signal?: AbortSignal,
  ) {}

  /** The search in the reranker's order; or as it was, if the reranker fails, is stopped or would be late. */
  async rerank(search: Search): Promise<Search> {
    const best = search.candidates[0]?.score ?? 0;
    const proposed = search.candidates
      .slice(0, TOP_K)
      .filter(({ score }, at) => at < MIN_RERANKED || score > best - MAX_SCORE_GAP);
    const startedAt = performance.now();
    const candidates: Candidate[] = [];
    for (const candidate of proposed) {
      // A model's run cannot be interrupted, so each starts only if the pace so far leaves time for all.
      const pace = candidates.length > 0 ? (performance.now() - startedAt) / candidates.length : 0;
      const isInTime = startedAt + pace * proposed.length < this.deadline && !this.signal?.aborted;
      const text = textOf(candidate.unit, this.knowledge);
      const question = restated(search.text, candidate, text, this.knowledge);
      const logit = isInTime ? await this.logitOf(question, text) : undefined;
      if (logit === undefined) return search;
      const signals = { ...candidate.signals, logit };
      candidates.push({ ...candidate, signals, score: scoreOf(signals, 'reranker') });
    }
    return { ...search, candidates: candidates.sort(byScore), ranker: 'reranker' };
  }

  private async logitOf(question: string, text: string): Promise<number | undefined> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const late = new Promise<undefined>((resolve) => {
      if (this.deadline < Infinity) timer = setTimeout(() => resolve(undefined), this.deadline - performance.now());
    });
    const startedAt = performance.now();
    const logit = await Promise.race([this.reranker.score(question, text), late]).catch(() => undefined);
    this.ms += performance.now() - startedAt;
    clearTimeout(timer);
    return logit;
  }
}
