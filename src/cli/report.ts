import type { Command } from 'commander';
import { readInput } from '../import/files.ts';
import { readLog, type LogEvent } from '../report/log.ts';
import { summarise, type Summary } from '../report/summary.ts';
import { openScout, type OpenOptions } from './open.ts';

const MOST_SHOWN = 20;
const EXAMPLES = 3;

export async function loadLog(path: string): Promise<LogEvent[]> {
  const { events, skipped } = readLog(await readInput(path));
  for (const line of skipped.slice(0, EXAMPLES)) console.error(line);
  if (skipped.length > 0) console.error(`Lines passed over: ${skipped.length}.`);
  return events;
}

function section(title: string, entries: [heading: string, questions: string[]][]): string[] {
  const lines = entries
    .slice(0, MOST_SHOWN)
    .flatMap(([heading, questions]) => [
      `  ${heading}`,
      ...questions.slice(0, EXAMPLES).map((question) => `      ${question}`),
    ]);
  if (entries.length > MOST_SHOWN) lines.push(`  …and ${entries.length - MOST_SHOWN} more, which --json lists`);
  return lines.length > 0 ? ['', title, ...lines] : [];
}

function describe({ events, topics, disliked, answeredSince }: Summary): string[] {
  return [
    `Events: ${events}.`,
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

export function registerReport(program: Command): void {
  program
    .command('report')
    .description('group a log of unanswered questions and votes into the topics that a package lacks')
    .argument('<package>', 'the package’s folder')
    .argument('<log>', 'the element’s events, as JSON Lines')
    .option('--lexical', 'do without the encoder')
    .option('--json', 'print everything, as JSON')
    .action(async (folder: string, log: string, options: OpenOptions & { json?: boolean }) => {
      const summary = await summarise(await loadLog(log), await openScout(folder, options));
      console.log(options.json ? JSON.stringify(summary) : describe(summary).join('\n'));
    });
}
