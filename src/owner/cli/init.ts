import { InvalidArgumentError, type Command } from 'commander';
import type { StartOptions } from '../import/start-package.ts';

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function registerInit(program: Command): void {
  program
    .command('init')
    .description('start a package from your files or site, or bring its imports up to date')
    .argument('<package>', 'the package’s folder')
    .option('--from <source>', 'a file, a folder or a web address; may be repeated', collect)
    .option('--base <url>', 'where the imported files are published (default: /)')
    .option('--exclude <pattern>', 'files, pages or a column to leave out; may be repeated', collect)
    .option('--limit <pages>', 'the most pages to fetch from a site (default: 200)', wholeNumber)
    .option('--render', 'read each page in a real browser, which is installed on first use')
    .option('--no-render', 'go back to reading pages without one')
    .option('--force', 'import again though most of the last import would go')
    .option('--name <name>', 'the name of the business or person')
    .option('--language <code>', 'the language of the content, such as en or pt-BR')
    .action(async (folder: string, options: StartOptions) => {
      const { startPackage } = await import('../import/start-package.ts');
      await startPackage(folder, options, console.log);
      console.log(`Next: scout check ${folder}`);
    });
}
