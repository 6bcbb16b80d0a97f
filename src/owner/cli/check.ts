import type { Command } from 'commander';
import { Scout } from '../../core/engine/scout.ts';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import type { Fault } from '../../core/knowledge/package-error.ts';
import { checkPackage } from '../check/check.ts';
import { loadPackage } from '../package/load-package.ts';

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
