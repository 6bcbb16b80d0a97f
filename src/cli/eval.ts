import { open } from 'node:fs/promises';
import type { Command } from 'commander';
import { z } from 'zod';
import { caseSchema, draftSchema, labelsSchema } from '../eval/cases.ts';
import { fails, figureNamed, measure, missedGates, type Outcome } from '../eval/figures.ts';
import { askCase, planCase, verifyDraft } from '../eval/run.ts';
import { parseLine, readLines } from './lines.ts';
import { openScout, type OpenOptions } from './open.ts';

interface EvalOptions extends OpenOptions {
  gate: string[];
  failures?: string;
  json?: boolean;
}

async function evaluate(folder: string, file: string, options: EvalOptions): Promise<void> {
  const { gate, failures, json } = options;
  // A mistyped option should not cost a whole run.
  missedGates(gate, {});
  if (failures) figureNamed(failures);
  const handle = await open(file).catch(() => Promise.reject(new Error(`The cases in ${file} cannot be read.`)));
  const scout = await openScout(folder, options);

  const outcomes: Outcome[] = [];
  for await (const line of readLines(handle.createReadStream())) {
    const written = parseLine(line, z.looseObject({}));
    const result =
      'draft' in written
        ? await verifyDraft(parseLine(line, draftSchema), scout)
        : await (failures || scout.runtime ? askCase : planCase)(parseLine(line, caseSchema), scout);
    const outcome = { labels: parseLine(line, labelsSchema), result };
    outcomes.push(outcome);
    if (failures && fails(failures, outcome))
      console.log(JSON.stringify({ ...written, got: { ...result, trace: undefined } }));
  }
  if (outcomes.length === 0) throw new Error(`${file} holds no cases.`);

  const figures = measure(outcomes);
  const rows = Object.entries(figures).map(
    ([name, { value, cases }]) => `${name.padEnd(13)} ${value.toFixed(3)}  of ${cases}`,
  );
  const values = Object.fromEntries(Object.entries(figures).map(([name, { value }]) => [name, value]));
  (failures ? console.error : console.log)(json ? JSON.stringify(values) : rows.join('\n'));
  const missed = missedGates(gate, figures);
  if (missed.length > 0) throw new Error(`Below the gate:\n${missed.join('\n')}`);
}

export function registerEval(program: Command): void {
  program
    .command('eval')
    .description('measure a package on labelled cases or drafts')
    .argument('<package>', 'the package’s folder')
    .argument('<cases>', 'a JSON Lines file')
    .option('--lexical', 'do without the encoder')
    .option('--server <url>', 'an OpenAI-compatible server that words the answers')
    .option('--model <name>', 'the model to ask that server for')
    .option('--failures <figure>', 'list the cases that fail this figure, as JSON Lines')
    .option(
      '--gate <limits>',
      'fail unless figures reach these limits, such as r1=0.85,reversed=0.05',
      (value, all: string[]) => [...all, ...value.split(',')],
      [],
    )
    .option('--json', 'print the figures as JSON')
    .action(evaluate);
}
