import type { Command } from 'commander';
import type { Plan } from '../../server/research/simulated/days.ts';
import type { OwnerOptions } from './gateway/owner-client.ts';
import type { Folders, ServeOptions } from './gateway/serve-gateway.ts';
import { collect, parsePort, wholeNumber } from './input.ts';

/** The gateway, and SQLite with it, is imported lazily, so that other commands do not load it. */
export function registerServe(program: Command): void {
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument('<package...>', 'the package’s folder; or one for each language, the main one first')
      .option('--config <file>', 'the gateway’s configuration, instead of the package’s .gateway.yaml')
      .option('--origin <url>', 'a site that may use the gateway; can be repeated', collect)
      .option('--server <url>', 'an OpenAI-compatible server, instead of the configured providers')
      .option('--model <name>', 'the model to ask that server for')
      .option('--search <url>', 'a SearXNG server, which turns research on')
      .option('--mock', 'turn research on with simulated results and models');

  command('serve', 'run the gateway, which words answers for visitors who have no WebGPU')
    .option('--port <number>', 'the port to listen on; 0 takes any free one', parsePort, 8787)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--ledger <file>', 'the SQLite file that keeps counters and costs')
    .option('--check', 'make one real call to each configured provider, say what is wrong, and exit')
    .action(async (folders: Folders, options: ServeOptions & { check?: boolean }) => {
      const { checkProviders, serve } = await import('./gateway/serve-gateway.ts');
      await (options.check ? checkProviders(folders[0], options) : serve(folders, options));
    });

  command('worker', 'write the gateway as a Cloudflare Worker, ready to deploy')
    .requiredOption('--out <dir>', 'the folder to write to')
    .action(async (folders: Folders, options: { out: string }) =>
      (await import('./gateway/serve-gateway.ts')).buildWorker(folders, options),
    );
}

const withGatewayOptions = (command: Command): Command =>
  command
    .option('--package <folder>', 'the package whose gateway it is', '.')
    .option('--config <file>', 'the gateway’s configuration, instead of the package’s .gateway.yaml')
    .option('--ledger <file or url>', 'the gateway’s ledger, or the address of one that is running');

/** Research and the cascade are imported lazily, so that other commands do not load them. */
export function registerResearch(program: Command): void {
  withGatewayOptions(program.command('research'))
    .description('answer a question from the web, with citations')
    .argument('<question>', 'at most 300 characters')
    .option('--search <url>', 'a SearXNG server, instead of the configured search')
    .option('--server <url>', 'an OpenAI-compatible server, instead of the configured providers')
    .option('--model <name>', 'the model to ask that server for')
    .option('--mock', 'run an example question on simulated results and models')
    .option('--json', 'print one event a line')
    .action(async (question: string, options: OwnerOptions) =>
      (await import('./gateway/run-research.ts')).research(question, options),
    );

  const cascade = program.command('cascade').description('look after the student that does most of research’s calls');
  const actions = (): Promise<typeof import('./gateway/cascade.ts')> => import('./gateway/cascade.ts');

  withGatewayOptions(cascade.command('status'))
    .description('list each task’s stored rows and student versions')
    .option('--json', 'print them as JSON')
    .action(async (options: OwnerOptions) => (await actions()).status(options));

  withGatewayOptions(cascade.command('register'))
    .description('try a student on held-out rows, and make it live for each task that it earns a certificate for')
    .argument('[model]', 'another model on the student’s server, such as a fine-tuned one')
    .option('--task <name>', 'only this task')
    .action(async (model: string | undefined, options: OwnerOptions) => (await actions()).register(model, options));

  withGatewayOptions(cascade.command('export'))
    .description('print the training rows as JSON Lines, for fine-tuning')
    .option('--task <name>', 'only this task')
    .action(async (options: OwnerOptions) => (await actions()).exportRows(options));

  withGatewayOptions(cascade.command('forget'))
    .description('delete every stored row, and the versions that rest on them')
    .action(async (options: OwnerOptions) => (await actions()).forget(options));

  cascade
    .command('simulate')
    .description('run the cascade on simulated models, and give the last day’s figures')
    .option('--days <number>', 'how many days', wholeNumber(1, 365), 8)
    .option('--requests <number>', 'calls a day', wholeNumber(1, 20_000), 1500)
    .option('--seed <number>', 'the same seed gives the same figures', wholeNumber(0, 2 ** 32 - 1), 1)
    .option('--json', 'print them as JSON')
    .action(async (options: Plan & OwnerOptions) => (await actions()).simulation(options));
}
