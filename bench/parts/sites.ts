/** What a server's model makes of real sites: its answers, the same model's as plain RAG, and its second reading. */
import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { sum } from '../../src/browser/qualification/results.ts';
import { isDeclined, isRight, shows, type Outcome } from '../../src/core/cases/expectations.ts';
import { spread } from '../../src/core/cases/public-cases.ts';
import { caseSchema, draftSchema, labelsSchema } from '../../src/core/cases/schema.ts';
import { abstains } from '../../src/core/engine/compose/judge.ts';
import type { Scout } from '../../src/core/engine/scout.ts';
import type { Runtime } from '../../src/core/engine/types/runtime.ts';
import { unique } from '../../src/core/language/text/text.ts';
import { measure } from '../../src/owner/eval/figures.ts';
import { askCase, verifyDraft } from '../../src/owner/eval/run-case.ts';
import { openScout } from '../../src/owner/package/open-scout.ts';
import { runCli } from '../../test/support/gateway/cli.ts';
import type { Result, TimedAnswer } from '../answers.ts';
import { askBaseline } from '../baseline.ts';
import { CLI, type Job, type Rig } from '../rig.ts';

/** In seconds. A model on a CPU needs far longer than a visitor's GPU, and no rung may be skipped for time. */
const DEADLINE = 600;

interface Row extends Outcome {
  question: string;
  baseline?: TimedAnswer & { isDeclined: boolean };
}

async function readLines<Line>(file: string, schema: z.ZodType<Line>): Promise<Line[]> {
  return (await readFile(file, 'utf8'))
    .trim()
    .split('\n')
    .map((line) => schema.parse(JSON.parse(line)));
}

function suitesOf({ suites, server }: Job): string {
  if (!suites || !server) throw new Error('The parts "sites" and "drafts" need --suites and --server.');
  return suites;
}

async function importSite(name: string, job: Job, rig: Rig, lexical = false): Promise<Scout> {
  const folder = join(await rig.folder(), name);
  await runCli(CLI, ['init', folder, '--from', join(suitesOf(job), 'sites', name)]);
  await appendFile(join(folder, 'scout.yaml'), `deadline: ${DEADLINE}\n`);
  return openScout(folder, { server: job.server, model: job.model, lexical });
}

function figuresOf(rows: Outcome[], names: string[]): Result['figures'] {
  const figures = measure(rows);
  return Object.fromEntries(
    names.map((name) => [`${name}, % of ${figures[name]?.cases ?? 0}`, figures[name] && 100 * figures[name].value]),
  );
}

/** An answer is wrong if it does not decline, and holds neither a key nor the page's own words. */
function againstBaseline(rows: Row[]): Result['figures'] {
  const pairs = rows.flatMap((row) => (row.baseline ? { ...row, baseline: row.baseline } : []));
  const holds = ({ labels }: Row, text = ''): boolean =>
    labels.expect?.shows !== undefined && (shows(text, [labels.key ?? []]) || isRight({ labels, result: { text } }));
  const sides = {
    scout: pairs.map((row) => ({ row, text: row.result.text, ms: row.result.ms ?? 0, isDeclined: isDeclined(row) })),
    baseline: pairs.map((row) => ({ row, ...row.baseline })),
  };
  const entries = Object.entries(sides).flatMap(([side, answers]): [string, number][] => {
    const given = answers.filter((answer) => !answer.isDeclined);
    const right = given.filter(({ row, text }) => holds(row, text)).length;
    return [
      [`${side}: right of ${pairs.length}`, right],
      [`${side}: wrong of ${pairs.length}`, given.length - right],
      [`${side}: seconds in all`, sum(answers.map(({ ms }) => ms)) / 1000],
    ];
  });
  return Object.fromEntries(entries);
}

/** Asks every question of each site, and `count` of them, evenly spread, of plain RAG too. */
export async function sites(job: Job, rig: Rig): Promise<Result> {
  const { sites: names = [], count = 40 } = job;
  if (names.length === 0) throw new Error('The part "sites" needs --sites, such as --sites handbook,conference.');
  const schema = caseSchema.extend(labelsSchema.shape);
  const cases = await Promise.all(
    names.map((name) => readLines(join(suitesOf(job), 'sites', `${name}.jsonl`), schema)),
  );
  const compared = spread(cases.flat(), count);
  const rows: Row[] = [];
  for (const [at, name] of names.entries()) {
    const scout = await importSite(name, job, rig);
    const { knowledge, runtime } = scout;
    for (const item of cases[at] ?? []) {
      const { question, history } = item;
      const row: Row = { question, labels: labelsSchema.parse(item), result: await askCase(item, scout) };
      if (compared.includes(item)) {
        const earlier = history?.findLast(({ role }) => role === 'user')?.text;
        const plain = await askBaseline(
          { question: [earlier ?? [], question].flat().join(' ') },
          knowledge,
          runtime as Runtime,
        );
        row.baseline = { ...plain, isDeclined: abstains(plain.text, '', knowledge.language) };
      }
      rows.push(row);
      console.error(`${item.id}: ${question}\n  ${row.result.kind}: ${row.result.text?.split('\n')[0]}`);
    }
  }
  const figures = figuresOf(rows, ['told', 'untold', 'right', 'declined']);
  return {
    rows,
    figures: { ...figures, 'calls, where there are any': measure(rows).calls?.value, ...againstBaseline(rows) },
  };
}

/** Checks real models' labelled drafts, with the second reading. */
export async function drafts(job: Job, rig: Rig): Promise<Result> {
  const schema = draftSchema.extend({ site: z.string(), ok: z.boolean() });
  const labelled = await readLines(join(suitesOf(job), 'answers', 'drafts.jsonl'), schema);
  const rows: Outcome[] = [];
  for (const name of unique(labelled.map(({ site }) => site))) {
    const scout = await importSite(name, job, rig, true);
    for (const draft of labelled.filter(({ site }) => site === name))
      rows.push({ labels: { ok: draft.ok }, result: await verifyDraft(draft, scout) });
  }
  return { rows, figures: figuresOf(rows, ['passed', 'caught']) };
}
