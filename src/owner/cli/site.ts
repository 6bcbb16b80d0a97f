import type { Command } from 'commander';
import { Scout } from '../../core/engine/scout.ts';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import type { Fault } from '../../core/knowledge/package-error.ts';
import { hostModel } from '../build/self-hosting.ts';
import { checkPackage } from '../check/check.ts';
import { readInput } from '../files/files.ts';
import { CATALOGUE } from '../models/add-model.ts';
import { loadPackage } from '../package/load-package.ts';
import { readLog, type LogEvent } from '../report/log.ts';
import { parsePort } from './input.ts';

const MAX_SHOWN = 50;

function print(faults: Fault[], level: string): void {
  for (const { file, line, cause } of faults.slice(0, MAX_SHOWN)) console.log(`${file}:${line}: ${level}: ${cause}`);
  if (faults.length > MAX_SHOWN) console.log(`…and ${faults.length - MAX_SHOWN} more`);
}

async function check(folder: string, { strict }: { strict?: boolean }): Promise<void> {
  const loaded = await loadPackage(folder);
  for (const note of loaded.notes) console.error(note);
  // Checks without the encoder, since that is how a visitor who has downloaded no model is answered.
  const { errors, warnings } = await checkPackage(loaded, new Scout(await openKnowledge(loaded.bundle)));
  print(errors, 'error');
  print(warnings, 'warning');
  const { entities, passages } = loaded.bundle;
  console.log(
    `Entities: ${entities.length}. Passages: ${passages.length}. Errors: ${errors.length}. Warnings: ${warnings.length}.`,
  );
  if (errors.length > 0 || (strict && warnings.length > 0)) process.exitCode = 1;
}

export function registerCheck(program: Command): void {
  program
    .command('check')
    .description('report errors, contradictions, likely secrets and weak spots')
    .argument('<package>', 'the package’s folder')
    .option('--strict', 'fail on warnings too')
    .action(check);
}

interface DevOptions {
  port?: number;
  ledger?: string;
  log?: string;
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
}

export function registerModels(program: Command): void {
  program
    .command('models')
    .description('Manage self-hosted models')
    .command('add')
    .description('Download or convert a model, so that visitors get it from your own origin')
    .argument('<name>', `${CATALOGUE.join(', ')}, a hub repository, or a folder of safetensors`)
    .requiredOption('--out <dir>', "the site's models folder")
    .option('--whole', 'do not split files above 25 MiB, which some static hosts refuse')
    .action(hostModel);
}

export function registerDeploy(program: Command): void {
  program
    .command('deploy')
    .description('check, evaluate and build; then publish to staging, the gateway and the site, as .deploy.yaml says')
    .argument('<package...>', 'the package’s folder; or one for each language, the main one first')
    .requiredOption('--out <dir>', 'the folder to build in')
    .option('--staging', 'stop once staging has the build')
    .action(async (folders: [string, ...string[]], options: { out: string; staging?: boolean }) => {
      const { deploy } = await import('../deploy/deploy.ts');
      await deploy(folders, { ...options, cli: process.argv[1] ?? '' });
    });
}
