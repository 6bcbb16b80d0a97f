import { InvalidArgumentError, type Command } from 'commander';
import type { Plan } from '../../server/research/simulated/days.ts';
import type { OwnerOptions } from './gateway/owner-client.ts';

const between =
  (least: number, most: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most)
      throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
    return Number(text);
  };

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
    .option('--days <number>', 'how many days', between(1, 365), 8)
    .option('--requests <number>', 'calls a day', between(1, 20_000), 1500)
    .option('--seed <number>', 'the same seed gives the same figures', between(0, 2 ** 32 - 1), 1)
    .option('--json', 'print them as JSON')
    .action(async (options: Plan & OwnerOptions) => (await actions()).simulation(options));
}
