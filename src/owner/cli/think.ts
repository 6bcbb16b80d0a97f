import type { Command } from 'commander';
import type { Scout } from '../../core/engine/scout.ts';
import type { Runtime } from '../../core/engine/types/runtime.ts';
import { readCases } from '../eval/owner-cases.ts';
import { extractRun } from '../eval/saved-run.ts';
import { readInput } from '../files/files.ts';
import { openScout, type OpenOptions } from '../package/open-scout.ts';
import { MAX_ENTRIES, REVIEWED_FILE } from '../package/reviewed-wording.ts';
import { propose } from '../think/propose.ts';
import { ReviewQueue } from '../think/review-queue.ts';
import { findWeak, type ObservedAnswer } from '../think/weak.ts';
import { wholeNumber } from './input.ts';
import { eventsIn } from './report.ts';

interface ThinkOptions extends OpenOptions {
  approve?: string[];
  reject?: string[];
  limit: number;
  judge: boolean;
}

/** Reads questions and how they were answered from a `scout eval` report, the owner's cases, or the element's log. */
async function readAnswers(path: string, scout: Scout): Promise<ObservedAnswer[]> {
  if (/\.html?$/i.test(path)) return extractRun((await readInput(path)).text, path).cases;
  if (!/\.ya?ml$/i.test(path)) return eventsIn(await readInput(path)).filter(({ type }) => type !== 'message');
  // Cases have no recorded answers, so each counts as quoted, which is what a visitor with no model gets.
  return readCases(await readInput(path), scout.knowledge).flatMap(({ about, turns }) =>
    turns.map(({ question }) => ({ question, about, kind: 'quoted' })),
  );
}

async function proposeAll(
  observed: ObservedAnswer[],
  queue: ReviewQueue,
  scout: Scout,
  runtime: Runtime,
  options: ThinkOptions,
): Promise<void> {
  const { limit } = options;
  const weak = (await findWeak(observed, scout)).filter(
    ({ id, reason }) => !queue.has(id, 'waiting') && (reason === 'voted down' || !queue.has(id, 'approved')),
  );
  console.error(`Weak answers: ${weak.length}${weak.length > limit ? `, of which --limit takes ${limit}` : ''}.`);
  for (const each of weak.slice(0, limit)) {
    if (queue.isFull)
      throw new Error(`The quarantine holds at most ${MAX_ENTRIES} entries. Approve or reject some first.`);
    const result = await propose(each, scout, { runtime, isRefused: (text) => queue.wasReviewed(text) });
    if (typeof result !== 'string') await queue.hold(result);
    console.error(`${each.statement.sources[0]?.id}: ${typeof result === 'string' ? result : 'put in quarantine'}.`);
  }
}

function list(queue: ReviewQueue, folder: string): void {
  for (const entry of queue.waiting) {
    const { id, reason, model, sources, replaces, text } = entry;
    const heading = [id, reason, model, ...(queue.hasLapsed(entry) ? ['lapsed'] : [])].join(' · ');
    console.log(`${heading}\n  Source:   ${replaces} [${sources.join(', ')}]\n  Proposed: ${text}\n`);
  }
  console.log(
    queue.waiting.length > 0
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
  const scout = await openScout(folder, { ...options, reads: options.judge && undefined });
  const queue = await ReviewQueue.open(folder, scout);
  if (approve) await queue.approve(approve);
  if (approve) console.log(`Added to ${REVIEWED_FILE}. Visitors get it with your next build.`);
  if (reject) await queue.reject(reject);
  if (scout.runtime) {
    const suggested = scout.knowledge.settings.suggestions.map((question) => ({ question, kind: 'quoted' }));
    const observed =
      files.length > 0 ? (await Promise.all(files.map((path) => readAnswers(path, scout)))).flat() : suggested;
    await proposeAll(observed, queue, scout, scout.runtime, options);
  }
  list(queue, folder);
}

export function registerThink(program: Command): void {
  program
    .command('think')
    .description('have a stronger model propose short answers for weak answers; list, approve or reject its proposals')
    .argument('<package>', 'the package’s folder')
    .argument('[files...]', 'logs, cases or reports to find weak answers in (default: the suggested questions)')
    .option('--server <url>', 'an OpenAI-compatible server that proposes the wording')
    .option('--model <name>', 'the model to ask that server for')
    .option('--limit <answers>', 'the most answers to work on', wholeNumber(1), 20)
    .option('--lexical', 'do without the search models')
    .option('--no-judge', 'give no second reading, so that the model may add no word of its own')
    .option('--approve <ids...>', 'move these from the quarantine into the package')
    .option('--reject <ids...>', 'drop these, from the quarantine or the package')
    .action(think);
}
