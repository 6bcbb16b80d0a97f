import type { Command } from 'commander';
import type { Scout } from '../../core/engine/scout.ts';
import type { Runtime } from '../../core/engine/types/runtime.ts';
import { baseLanguage } from '../../core/language/language.ts';
import type { Entailment } from '../entailment/entailment.ts';
import { loadEntailment } from '../entailment/load-entailment.ts';
import { readCases } from '../eval/owner-cases.ts';
import { extractRun } from '../eval/saved-run.ts';
import { readInput } from '../files/files.ts';
import { openScout, type OpenOptions } from '../package/open-scout.ts';
import { MOST_ENTRIES, REVIEWED_FILE } from '../package/reviewed-wording.ts';
import { ReviewQueue } from '../think/gate.ts';
import { propose } from '../think/propose.ts';
import { findWeak, type Observed } from '../think/weak.ts';
import { wholeNumber } from './init.ts';
import { loadLog } from './report.ts';

interface ThinkOptions extends OpenOptions {
  approve?: string[];
  reject?: string[];
  limit: number;
  judge: boolean;
}

/** From a report of `scout eval`, the owner's cases, or the element's log. */
async function observe(path: string, scout: Scout): Promise<Observed[]> {
  if (/\.html?$/i.test(path)) return extractRun((await readInput(path)).text, path).cases;
  if (!/\.ya?ml$/i.test(path)) return loadLog(path);
  // With no model in the visitor's browser, each of these is answered by quoting.
  return readCases(await readInput(path), scout.knowledge).flatMap(({ about, turns }) =>
    turns.map(({ question }) => ({ question, about, kind: 'quoted' })),
  );
}

/** The entailment model reads only English, and proposals are worth having without it. */
async function judgeIn({ knowledge }: Scout, { lexical, judge }: ThinkOptions): Promise<Entailment | undefined> {
  if (lexical || !judge || baseLanguage(knowledge.settings.language) !== 'en') return undefined;
  return loadEntailment().catch((error: Error) => {
    console.error(`The entailment model could not be had, so only the verifier checks: ${error.message}`);
    return undefined;
  });
}

async function improve(
  observed: Observed[],
  gate: ReviewQueue,
  scout: Scout,
  runtime: Runtime,
  options: ThinkOptions,
): Promise<void> {
  const { limit } = options;
  const weak = (await findWeak(observed, scout)).filter(
    ({ id, reason }) => !gate.has(id, 'waiting') && (reason === 'voted down' || !gate.has(id, 'approved')),
  );
  console.error(`Weak answers: ${weak.length}${weak.length > limit ? `, of which --limit takes ${limit}` : ''}.`);
  const entails = weak.length > 0 ? await judgeIn(scout, options) : undefined;
  for (const each of weak.slice(0, limit)) {
    if (gate.isFull)
      throw new Error(`The quarantine holds at most ${MOST_ENTRIES} entries. Approve or reject some first.`);
    const result = await propose(each, scout, { runtime, entails, isRefused: (text) => gate.hasJudged(text) });
    if (typeof result !== 'string') await gate.hold(result);
    console.error(`${each.statement.sources[0]?.id}: ${typeof result === 'string' ? result : 'put in quarantine'}.`);
  }
}

function list(gate: ReviewQueue, folder: string): void {
  for (const entry of gate.waiting) {
    const { id, reason, model, sources, replaces, text, entailment } = entry;
    const heading = [
      id,
      reason,
      model,
      ...(entailment === undefined ? [] : [`entailment ${entailment}`]),
      ...(gate.hasLapsed(entry) ? ['lapsed'] : []),
    ].join(' · ');
    console.log(`${heading}\n  Source:   ${replaces} [${sources.join(', ')}]\n  Proposed: ${text}\n`);
  }
  console.log(
    gate.waiting.length > 0
      ? `To serve one: scout think ${folder} --approve ID. To drop one: --reject ID.`
      : 'The quarantine is empty.',
  );
}

async function think(folder: string, files: string[], options: ThinkOptions): Promise<void> {
  const { approve, reject, server } = options;
  if (files.length > 0 && !server)
    throw new Error('Proposing wording needs --server, the address of an OpenAI-compatible server.');
  if (server && (approve ?? reject))
    throw new Error('Propose first, read the proposals, and then approve or reject them in a second command.');
  const scout = await openScout(folder, options);
  const gate = await ReviewQueue.open(folder, scout);
  if (approve) await gate.approve(approve);
  if (approve) console.log(`Added to ${REVIEWED_FILE}. Visitors get it with your next build.`);
  if (reject) await gate.reject(reject);
  if (scout.runtime) {
    const suggested = scout.knowledge.settings.suggestions.map((question) => ({ question, kind: 'quoted' }));
    const observed =
      files.length > 0 ? (await Promise.all(files.map((path) => observe(path, scout)))).flat() : suggested;
    await improve(observed, gate, scout, scout.runtime, options);
  }
  list(gate, folder);
}

export function registerThink(program: Command): void {
  program
    .command('think')
    .description('have a stronger model propose short answers for weak answers; list, approve or reject its proposals')
    .argument('<package>', 'the package’s folder')
    .argument('[files...]', 'logs, cases or reports to find weak answers in (default: the suggested questions)')
    .option('--server <url>', 'an OpenAI-compatible server that proposes the wording')
    .option('--model <name>', 'the model to ask that server for')
    .option('--limit <answers>', 'the most answers to work on', wholeNumber, 20)
    .option('--lexical', 'do without the search models and the entailment model')
    .option('--no-judge', 'do without the entailment model, a download of 290 MB')
    .option('--approve <ids...>', 'move these from the quarantine into the package')
    .option('--reject <ids...>', 'drop these, from the quarantine or the package')
    .action(think);
}
