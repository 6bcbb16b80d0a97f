import type { Command } from 'commander';
import type { PackageFile } from '../../core/knowledge/data-file.ts';
import { readInput } from '../files/files.ts';
import { openScout, type OpenOptions } from '../package/open-scout.ts';
import { readLog, type LogEvent } from '../report/log.ts';
import { summarise, type Summary } from '../report/summary.ts';
import type { LedgerOptions } from './gateway/read-ledger.ts';

const MAX_SHOWN = 20;
const EXAMPLES = 3;

export function eventsIn(log: PackageFile): LogEvent[] {
  const { events, skipped } = readLog(log);
  for (const line of skipped.slice(0, EXAMPLES)) console.error(line);
  if (skipped.length > 0) console.error(`Lines passed over: ${skipped.length}.`);
  return events;
}

function section(title: string, entries: [heading: string, questions: string[]][]): string[] {
  const lines = entries
    .slice(0, MAX_SHOWN)
    .flatMap(([heading, questions]) => [
      `  ${heading}`,
      ...questions.slice(0, EXAMPLES).map((question) => `      ${question}`),
    ]);
  if (entries.length > MAX_SHOWN) lines.push(`  …and ${entries.length - MAX_SHOWN} more, which --json lists`);
  return lines.length > 0 ? ['', title, ...lines] : [];
}

function describe({ events, messages, topics, disliked, answeredSince }: Summary): string[] {
  return [
    `Events: ${events}.`,
    ...(messages.length > 0 ? ['', 'Messages'] : []),
    ...messages.flatMap(({ at, email, message = '' }) => [
      `  ${[at, email].filter(Boolean).join(' from ')}`,
      ...message.split('\n').map((line) => `      ${line}`),
    ]),
    ...section(
      'Topics that the package lacks',
      topics.map(({ name, count, questions }) => [`${count} × ${name}`, questions]),
    ),
    ...section(
      'Answers that were voted down',
      disliked.map(({ source, down, up, questions }) => [`${source}: ${down} down, ${up} up`, questions]),
    ),
    ...section(
      'Unanswered then, and answered now',
      answeredSince.map(({ question, answer }) => [question, [answer]]),
    ),
  ];
}

async function report(
  folder: string,
  log: string | undefined,
  options: OpenOptions & LedgerOptions & { json?: boolean },
): Promise<void> {
  const logged = log ? eventsIn(await readInput(log)) : [];
  const gateway =
    options.ledger || !log ? await (await import('./gateway/read-ledger.ts')).readLedger(folder, options) : undefined;
  const events = [...logged, ...(gateway ? eventsIn(gateway.inbox) : [])];
  const summary = log || events.length > 0 ? await summarise(events, await openScout(folder, options)) : undefined;
  const sections = [summary && describe(summary), gateway?.lines].flatMap((lines) => lines?.join('\n') ?? []);
  console.log(options.json ? JSON.stringify({ ...summary, costs: gateway?.costs }) : sections.join('\n\n'));
}

export function registerReport(program: Command): void {
  program
    .command('report')
    .description('list visitors’ messages and the topics that a package lacks, from a log or a gateway, with its costs')
    .argument('<package>', 'the package’s folder')
    .argument('[log]', 'the element’s events, as JSON Lines')
    .option('--ledger <file or url>', 'a gateway’s ledger; with no log, that of "scout serve" by default')
    .option('--config <file>', 'the configuration that goes with a ledger’s file')
    .option('--lexical', 'do without the search models')
    .option('--json', 'print everything, as JSON')
    .action(report);
}
