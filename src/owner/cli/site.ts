import { InvalidArgumentError, type Command } from 'commander';
import { listAddedModels } from '../build/self-hosting.ts';
import { readInput } from '../files/files.ts';
import { readLog, type LogEvent } from '../report/log.ts';

interface DevOptions {
  port?: number;
  ledger?: string;
  log?: string;
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(text);
}

async function visitorsEvents(folder: string, options: DevOptions): Promise<LogEvent[]> {
  const { hasLedger, readLedger } = await import('./gateway/read-ledger.ts');
  const logs = [
    ...(options.log ? [await readInput(options.log)] : []),
    ...(hasLedger(folder, options) ? [(await readLedger(folder, options)).inbox] : []),
  ];
  return logs.flatMap((log) => readLog(log).events);
}

export function registerSite(program: Command): void {
  program
    .command('dev')
    .description('Serve a page with the element on this machine, reloading on change')
    .argument('<package>', "the knowledge package's folder")
    .option('--port <number>', 'the port to listen on; 0 takes any free one', parsePort)
    .option('--ledger <file or url>', 'a gateway whose unanswered questions to list; by default, that of "scout serve"')
    .option('--log <file>', 'a log of the element’s reports, for the same list')
    .action(async (folder: string, options: DevOptions) => {
      const { serveDev } = await import('../dev/server.ts');
      await serveDev(folder, options.port, () => visitorsEvents(folder, options));
    });

  program
    .command('build')
    .description('Write a static folder with the element, the bundle and an installable page')
    .argument('<package...>', "the knowledge package's folder; or one for each language, the main one first")
    .requiredOption('--out <dir>', 'the folder to write to')
    .action(async (folders: [string, ...string[]], { out }: { out: string }) => {
      const { buildSite } = await import('../build/build.ts');
      await buildSite(folders, out);
    });

  listAddedModels(program);
}
