/**
 * Fits the verifier's novelty threshold and the entailment threshold on half of the labelled drafts, and reports both
 * on the held-out half.
 */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { draftSchema } from '../../src/core/cases/schema.ts';
import { quote } from '../../src/core/engine/contract/statement.ts';
import { Verifier } from '../../src/core/engine/verify/verifier.ts';
import { unique } from '../../src/core/language/text/text.ts';
import { entailmentOf, premiseOf } from '../../src/owner/entailment/entailment.ts';
import { loadEntailment } from '../../src/owner/entailment/load-entailment.ts';
import { openScout } from '../../src/owner/package/open-scout.ts';

/** The shares of bad drafts to catch and of good ones to pass. */
const TARGETS = { venues: { caught: 0.88, passed: 0.9 }, records: { caught: 0.85, passed: 0.72 } };
const labelledSchema = draftSchema.extend({ ok: z.boolean(), about: z.string().nullish() });

interface ScoredDraft {
  suite: string;
  isTraining: boolean;
  ok: boolean;
  /** Infinite if the verifier rejects the draft for any other reason, so that no threshold passes it. */
  novelty: number;
  entailment: number;
}

interface Figures {
  suite: string;
  caught: number;
  passed: number;
  /** By how much `caught` or `passed`, whichever is closer, exceeds its target. Negative if one misses. */
  margin: number;
}

type Passes = (draft: ScoredDraft, threshold: number) => boolean;

async function scoreDrafts(suites: string): Promise<ScoredDraft[]> {
  const entails = await loadEntailment();
  const scored: ScoredDraft[] = [];
  for (const suite of Object.keys(TARGETS)) {
    const { knowledge, semantics } = await openScout(join(suites, suite, 'knowledge'), {});
    const lines = (await readFile(join(suites, suite, 'drafts.jsonl'), 'utf8')).trim().split('\n');
    const drafts = lines.map((line) => labelledSchema.parse(JSON.parse(line)));
    // Splits by entity, since drafts about one entity share sources and would leak into the held-out half.
    const subjects = unique(drafts.map(({ about }) => about));
    for (const { about, ok, question, draft, sources: ids } of drafts) {
      const sources = ids.flatMap((id) => knowledge.source(id) ?? []);
      const grounds = { question: question ?? '', statements: sources.map((source) => quote(source)) };
      const { reasons, novelty } = await new Verifier(grounds, knowledge, semantics?.encoder, Infinity).check(draft);
      const premises = sources.map((source) => premiseOf(source, knowledge));
      scored.push({
        suite,
        isTraining: subjects.indexOf(about) % 2 === 0,
        ok,
        novelty: reasons.length > 0 ? Infinity : novelty,
        entailment: await entailmentOf(draft, premises, entails, knowledge),
      });
    }
  }
  return scored;
}

function figuresOf(drafts: ScoredDraft[], passes: Passes, threshold: number): Figures[] {
  return Object.entries(TARGETS).map(([suite, target]) => {
    const share = (ok: boolean): number => {
      const own = drafts.filter((draft) => draft.suite === suite && draft.ok === ok);
      return own.filter((draft) => passes(draft, threshold) === ok).length / own.length;
    };
    const [caught, passed] = [share(false), share(true)];
    return { suite, caught, passed, margin: Math.min(caught - target.caught, passed - target.passed) };
  });
}

/** Grid-searches for the threshold that maximises the smallest margin over both suites, and prints its figures. */
function report(name: string, drafts: ScoredDraft[], passes: Passes): void {
  const half = (isTraining: boolean): ScoredDraft[] => drafts.filter((draft) => draft.isTraining === isTraining);
  const marginAt = (at: number): number => Math.min(...figuresOf(half(true), passes, at).map(({ margin }) => margin));
  const steps = Array.from({ length: 101 }, (_, at) => at / 100);
  const threshold = steps.reduce((best, each) => (marginAt(each) > marginAt(best) ? each : best));
  console.log(`${name} = ${threshold}`);
  for (const isTraining of [true, false])
    for (const { suite, caught, passed } of figuresOf(half(isTraining), passes, threshold))
      console.log(
        `  ${isTraining ? 'fitted' : 'held out'}, ${suite}: caught ${caught.toFixed(3)}, passed ${passed.toFixed(3)}`,
      );
}

export async function fitVerifier(suites: string): Promise<void> {
  const drafts = await scoreDrafts(suites);
  report('MAX_NOVELTY', drafts, ({ novelty }, most) => novelty <= most);
  report('ENTAILMENT_THRESHOLD', drafts, ({ entailment }, least) => entailment >= least);
}
