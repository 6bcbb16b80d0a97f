import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { z } from 'zod';
import { caseSchema, draftSchema, labelsSchema } from '../../core/cases/schema.ts';
import type { Scout } from '../../core/engine/scout.ts';
import { fails, figureNamed, measure, missedGates } from '../eval/figures.ts';
import { describeChanges, describeModels, renderReport } from '../eval/html-report.ts';
import { readCases, runCases, type Row } from '../eval/owner-cases.ts';
import { askCase, isEntailed, planCase, verifyDraft } from '../eval/run-case.ts';
import { extractRun, faultsOf, saveRun, type SavedRun } from '../eval/saved-run.ts';
import { readInput, writeAtomically } from '../files/files.ts';
import { openScout, type OpenOptions } from '../package/open-scout.ts';
import { parseLine } from './input.ts';

interface EvalOptions extends OpenOptions {
  gate: string[];
  failures?: string;
  json?: boolean;
  report?: string;
  against?: string;
  judge?: boolean;
}

/** Runs JSON Lines of drafts or cases. A case is only planned, unless `answer` is set or its labels need the answer. */
async function* runLines(text: string, scout: Scout, answer: boolean): AsyncGenerator<Row & { written: object }> {
  for (const [at, each] of text.split('\n').entries()) {
    const line = { number: at + 1, text: each.trim() };
    if (!line.text) continue;
    const written = parseLine(line, z.looseObject({}));
    const labels = parseLine(line, labelsSchema);
    if ('draft' in written) {
      const draft = parseLine(line, draftSchema);
      yield { written, labels, key: String(draft.id), question: draft.draft, result: await verifyDraft(draft, scout) };
      continue;
    }
    const item = parseLine(line, caseSchema);
    const { link, avoids, kind, shows, says } = labels.expect ?? {};
    const result = await (answer || labels.key || link || avoids || kind || shows || says ? askCase : planCase)(
      item,
      scout,
    );
    yield { written, labels, key: String(item.id), question: item.question, result };
  }
}

/**
 * The run to compare with: `--against`, or else the report about to be overwritten. That file is read in either case,
 * so that one which is not a report throws instead of being lost.
 */
async function earlierRun({ report, against }: EvalOptions): Promise<SavedRun | undefined> {
  const read = async (path: string): Promise<SavedRun> => extractRun((await readInput(path)).text, path);
  const replaced = report && existsSync(report) && (await readFile(report)).length > 0 ? await read(report) : undefined;
  return against ? read(against) : replaced;
}

async function evaluate(folder: string, named: string | undefined, options: EvalOptions): Promise<void> {
  const { gate, failures, json, report } = options;
  // Validates `--gate` and `--failures` first, so that a typo fails before the run and not after it.
  missedGates(gate, {});
  if (failures) figureNamed(failures);
  if (options.judge && !options.server) throw new Error('--judge needs --server, whose model does the judging.');
  const file = await readInput(named ?? join(folder, 'cases.yaml'));
  const earlier = await earlierRun(options);
  const calls: (string | undefined)[] = [];
  const scout = await openScout(folder, { ...options, onCall: (failure) => calls.push(failure) });

  const isOwners = /\.ya?ml$/i.test(file.path);
  const answer = Boolean(failures ?? report ?? earlier ?? scout.runtime);
  const running: AsyncIterable<Row & { written?: object }> = isOwners
    ? runCases(readCases(file, scout.knowledge), scout)
    : runLines(file.text, scout, answer);
  const rows: Row[] = [];
  for await (const { written, ...row } of running) {
    if (options.judge) row.result = { ...row.result, entailed: await isEntailed(row, written, scout) };
    const absent = row.labels.expect?.sources?.filter((id) => !scout.knowledge.source(id));
    if (absent?.length) row.result = { ...row.result, absent };
    rows.push(row);
    const got = { ...row.result, trace: undefined };
    if (failures && fails(failures, row))
      console.log(JSON.stringify({ ...(written ?? { question: row.question, ...row.labels }), got }));
    const faults = isOwners && !failures && !json ? faultsOf(row) : [];
    if (faults.length > 0)
      console.log(`✗ ${row.question}\n  ${faults.join('; ')}\n  ${got.text?.replaceAll('\n', '\n  ')}\n`);
  }
  if (rows.length === 0) throw new Error(`${file.path} holds no cases.`);
  const failed = calls.filter((failure) => failure !== undefined);
  if (failed.length > 0) {
    const message = `${failed.length} of ${calls.length} calls to the model failed. ${failed.at(-1)}`;
    // The figures would be those of quoting, under the model's name.
    if (failed.length === calls.length) throw new Error(message);
    console.error(message);
  }

  const figures = measure(rows);
  const lines = Object.entries(figures).map(
    ([name, { value, cases }]) => `${name.padEnd(17)} ${value.toFixed(3)}  of ${cases}`,
  );
  const values = Object.fromEntries(Object.entries(figures).map(([name, { value }]) => [name, value]));
  (failures ? console.error : console.log)(json ? JSON.stringify(values) : lines.join('\n'));

  const { encoder, reranker } = scout.knowledge.settings.models;
  const run = saveRun(rows, figures, {
    encoder: scout.semantics && encoder,
    reranker: scout.reranker && reranker,
    generator: scout.runtime?.model,
  });
  if (report) console.error(describeModels(run));
  if (earlier) console.error(`Since ${earlier.at}: ${describeChanges(run, earlier)}.`);
  if (report) {
    await writeAtomically(report, renderReport(scout.knowledge.settings.name, rows, run, earlier));
    console.error(`Wrote ${report}`);
  }
  const missed = missedGates(gate, figures);
  if (missed.length > 0) throw new Error(`Below the gate:\n${missed.join('\n')}`);
}

export function registerEval(program: Command): void {
  program
    .command('eval')
    .description('measure a package on your own cases, or on labelled cases or drafts')
    .argument('<package>', 'the package’s folder')
    .argument('[cases]', 'a YAML or JSON Lines file (default: cases.yaml in the package)')
    .option('--lexical', 'do without the search models')
    .option('--server <url>', 'an OpenAI-compatible server whose model reads and answers')
    .option('--model <name>', 'the model to ask that server for')
    .option('--judge', 'have the server’s model judge whether sources support drafts and generated answers')
    .option('--failures <figure>', 'list the cases that fail this figure, as JSON Lines')
    .option(
      '--gate <limits>',
      'fail unless figures reach these limits, such as r1=0.85,reversed=0.05',
      (value, all: string[]) => [...all, ...value.split(',')],
      [],
    )
    .option('--json', 'print the figures as JSON')
    .option('--report <file>', 'write an HTML report, with the change from the one that it replaces')
    .option('--against <file>', 'an earlier report to compare with')
    .action(evaluate);
}
