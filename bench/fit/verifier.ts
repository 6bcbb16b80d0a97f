/** Fits how many words of its own a draft may have on half of the labelled drafts, and reports the other half too. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { draftSchema } from '../../src/core/cases/schema.ts';
import { stripFraming } from '../../src/core/engine/compose/framing.ts';
import { quoteWhole } from '../../src/core/engine/decide/excerpt.ts';
import { OWN_WORDS, Verifier } from '../../src/core/engine/verify/verifier.ts';
import { unique } from '../../src/core/language/text/text.ts';
import { openScout } from '../../src/owner/package/open-scout.ts';

/** The shares of bad drafts to catch and of good ones to pass. */
const TARGETS = { venues: { caught: 0.78, passed: 0.92 }, records: { caught: 0.75, passed: 0.75 } };
const GRID = [0.25, 0.3, 0.35, 0.4, 0.45, 0.5].map((share) => ({ ...OWN_WORDS, share }));
const labelledSchema = draftSchema.extend({ ok: z.boolean(), about: z.string().nullish() });

type Limits = typeof OWN_WORDS;

interface LabelledDraft {
  suite: string;
  isTraining: boolean;
  ok: boolean;
  passes: (limits: Limits) => boolean;
}

async function readDrafts(suites: string, suite: string): Promise<LabelledDraft[]> {
  const { knowledge } = await openScout(join(suites, suite, 'knowledge'), { lexical: true });
  const lines = (await readFile(join(suites, suite, 'drafts.jsonl'), 'utf8')).trim().split('\n');
  const drafts = lines.map((line) => labelledSchema.parse(JSON.parse(line)));
  // Splits by entity, since drafts about one entity share sources and would leak into the held-out half.
  const subjects = unique(drafts.map(({ about }) => about));
  return drafts.map(({ about, ok, question, draft, sources }) => {
    const evidence = sources.flatMap((id) => knowledge.source(id) ?? []).map((source) => quoteWhole(source, knowledge));
    const text = stripFraming(draft, knowledge.language);
    const passes = (limits: Limits): boolean =>
      new Verifier({ question: question ?? '', evidence }, knowledge, limits).check(text).reasons.length === 0;
    return { suite, isTraining: subjects.indexOf(about) % 2 === 0, ok, passes };
  });
}

function figuresOf(
  drafts: LabelledDraft[],
  limits: Limits,
): { suite: string; caught: number; passed: number; margin: number }[] {
  return Object.entries(TARGETS).map(([suite, target]) => {
    const share = (ok: boolean): number => {
      const own = drafts.filter((draft) => draft.suite === suite && draft.ok === ok);
      return own.filter((draft) => draft.passes(limits) === ok).length / own.length;
    };
    const caught = share(false);
    const passed = share(true);
    return { suite, caught, passed, margin: Math.min(caught - target.caught, passed - target.passed) };
  });
}

/** Of the limits that meet every target, takes the loosest: a second reading can still stop what they let through. */
export async function fitVerifier(suites: string): Promise<void> {
  const drafts = (await Promise.all(Object.keys(TARGETS).map((suite) => readDrafts(suites, suite)))).flat();
  const half = (isTraining: boolean): LabelledDraft[] => drafts.filter((draft) => draft.isTraining === isTraining);
  const limits = GRID.findLast((each) => figuresOf(half(true), each).every(({ margin }) => margin >= 0));
  if (!limits) throw new Error('No limits meet the targets.');
  console.log(`OWN_WORDS = ${JSON.stringify(limits)}`);
  for (const isTraining of [true, false])
    for (const { suite, caught, passed } of figuresOf(half(isTraining), limits))
      console.log(
        `  ${isTraining ? 'fitted' : 'held out'}, ${suite}: caught ${caught.toFixed(3)}, passed ${passed.toFixed(3)}`,
      );
}
