import type { Command } from 'commander';
import type { Folders, ServeOptions } from './gateway/serve-gateway.ts';
import { parsePort } from './site.ts';

/** The gateway, and SQLite with it, is imported lazily, so that other commands do not load it. */
export function registerServe(program: Command): void {
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .argument('<package...>', 'the package’s folder; or one for each language, the main one first')
      .option('--config <file>', 'the gateway’s configuration, instead of the package’s .gateway.yaml')
      .option('--origin <url>', 'a site that may use the gateway; can be repeated', (url, urls: string[] = []) => [
        ...urls,
        url,
      ])
      .option('--server <url>', 'an OpenAI-compatible server, instead of the configured providers')
      .option('--model <name>', 'the model to ask that server for')
      .option('--search <url>', 'a SearXNG server, which turns research on')
      .option('--mock', 'turn research on with simulated results and models');

  command('serve', 'run the gateway, which words answers for visitors who have no WebGPU')
    .option('--port <number>', 'the port to listen on; 0 takes any free one', parsePort, 8787)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--ledger <file>', 'the SQLite file that keeps counters and costs')
    .option('--check', 'make one real call to each configured provider, say what is wrong, and exit')
    .action(async (folders: Folders, options: ServeOptions & { check?: boolean }) =>
      options.check
        ? (await import('./gateway/check-providers.ts')).checkProviders(folders[0], options)
        : (await import('./gateway/serve-gateway.ts')).serve(folders, options),
    );

  command('worker', 'write the gateway as a Cloudflare Worker, ready to deploy')
    .requiredOption('--out <dir>', 'the folder to write to')
    .action(async (folders: Folders, options: { out: string }) =>
      (await import('./gateway/serve-gateway.ts')).buildWorker(folders, options),
    );
}
