import type { Command } from 'commander';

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
