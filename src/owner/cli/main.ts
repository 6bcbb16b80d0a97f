#!/usr/bin/env node
import { Command } from 'commander';
import { registerAsk } from './ask.ts';
import { registerEval } from './eval.ts';
import { registerResearch, registerServe } from './gateway-commands.ts';
import { registerInit } from './init.ts';
import { registerReport } from './report.ts';
import { registerCheck, registerDeploy, registerModels, registerSite } from './site.ts';
import { registerThink } from './think.ts';

const program = new Command('scout').description('A site assistant that answers from the owner’s facts alone.');
for (const register of [
  registerInit,
  registerCheck,
  registerSite,
  registerAsk,
  registerEval,
  registerReport,
  registerThink,
  registerModels,
  registerServe,
  registerResearch,
  registerDeploy,
]) {
  register(program);
}

// A reader such as `head` may close the pipe early, which is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

await program.parseAsync().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
