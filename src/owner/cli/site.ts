import { InvalidArgumentError, type Command } from 'commander';
import { listAddedModels } from '../build/self-hosting.ts';

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(text);
}

export function registerSite(program: Command): void {
  program
    .command('dev')
    .description('Serve a page with the element on this machine, reloading on change')
    .argument('<package>', "the knowledge package's folder")
    .option('--port <number>', 'the port to listen on; 0 takes any free one', parsePort)
    .action(async (folder: string, { port }: { port?: number }) => {
      const { serveDev } = await import('../dev/server.ts');
      await serveDev(folder, port);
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
