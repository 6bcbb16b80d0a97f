import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { SETTINGS_FILE } from '../../core/knowledge/compile.ts';
import { PackageError } from '../../core/knowledge/package-error.ts';
import { describePublic, findUnsettled } from '../check/publishing.ts';
import { findSecrets } from '../check/secrets.ts';
import { addToSettings, startPackage, type StartOptions } from '../import/start-package.ts';
import { writeCard } from '../package/card.ts';
import { readFolder, translationsOf } from '../package/load-package.ts';
import { collect, wholeNumber } from './input.ts';

/** Says what one package will publish, and what will stop its build. */
async function review(folder: string, accepts = false): Promise<void> {
  let read = await readFolder(folder, { accepts });
  const secrets = findSecrets(read);
  if (accepts && secrets.length > 0) {
    await addToSettings(
      folder,
      'public',
      secrets.map(({ id }) => id),
    );
    console.log(`Added to "public" in ${join(folder, SETTINGS_FILE)}: ${secrets.map(({ id }) => id).join(', ')}.`);
    read = await readFolder(folder);
  }
  const faults = [...findUnsettled(read), ...read.lapsed];
  if (faults.length > 0) console.log(new PackageError(faults).message);
  if (secrets.length > 0 && !accepts)
    console.log(`If those keys are only examples, accept them all with: scout init ${folder} --accept`);
  console.log(describePublic(read).join('\n'));
}

async function init(folder: string, options: StartOptions & { accept?: boolean }): Promise<void> {
  const packages = async (): Promise<string[]> => [folder, ...(await translationsOf(folder))];
  const earlier = (await packages()).filter((each) => existsSync(join(each, SETTINGS_FILE)));
  await startPackage(folder, options, console.log);
  for (const each of await packages()) {
    try {
      if (options.from && !earlier.includes(each)) console.log(await writeCard(each));
      await review(each, options.accept);
    } catch (error) {
      console.log((error as Error).message);
    }
  }
  console.log(`Next: scout check ${folder}`);
}

export function registerInit(program: Command): void {
  program
    .command('init')
    .description('start a package from your files or site, or bring its imports up to date')
    .argument('<package>', 'the package’s folder')
    .option('--from <source>', 'a file, a folder or a web address; may be repeated', collect)
    .option('--base <url>', 'where the imported files are published (default: /)')
    .option('--exclude <pattern>', 'files, pages or a column to leave out; may be repeated', collect)
    .option('--include <pattern>', 'files to publish although the site does not; may be repeated', collect)
    .option('--accept', 'publish the new columns, and the example keys, that were reported')
    .option('--limit <pages>', 'the most pages to fetch from a site (default: 200)', wholeNumber(1))
    .option('--render', 'read each page in a real browser, which is installed on first use')
    .option('--no-render', 'go back to reading pages without one')
    .option('--force', 'import a web site again though it seems to be down')
    .option('--name <name>', 'the name of the business or person')
    .option('--language <code>', 'the language of the content, such as en or pt-BR')
    .action(init);
}
