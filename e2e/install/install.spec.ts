import { execFile } from 'node:child_process';
import { cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { ROOT } from '../../scripts/run.js';
import { startDev } from '../cli.ts';
import { expect, test } from '../fixtures.ts';
import { staticFiles } from '../servers.ts';

const QUESTION = 'How much is the rye loaf?';
const PRICE = '7.50';

/** `npm run` passes this checkout's settings on, and an owner's shell has none of them. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(config_(ignore_scripts|local_prefix)|package_)/.test(name)),
);

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd, env })).stdout;
}

const SOURCES: Record<string, (folder: string) => Promise<string>> = {
  async 'the tarball'(folder) {
    const packed = await run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', folder);
    return join(folder, packed.trim());
  },
  /** A repository of the working tree, so that uncommitted changes are tested too. */
  async 'a Git URL'(folder) {
    const repository = join(folder, 'scout.git');
    const git = (...args: string[]): Promise<string> =>
      run(ROOT, 'git', `--git-dir=${repository}`, `--work-tree=${ROOT}`, ...args);
    await run(folder, 'git', 'init', '--bare', repository);
    await git('add', '--all');
    await git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '-m', 'Test');
    return `git+${pathToFileURL(repository).href}`;
  },
};

for (const [name, makeSource] of Object.entries(SOURCES)) {
  test(`installed from ${name}, Scout imports, builds and answers`, async ({ page, workshop, assistant }) => {
    const project = join(workshop.root, 'project');
    const scout = (...args: string[]): Promise<string> => run(project, 'npx', '--no', '--', 'scout', ...args);
    await mkdir(project);
    await writeFile(join(project, 'package.json'), '{ "type": "module" }');
    await run(project, 'npm', 'install', '--no-audit', '--no-fund', await makeSource(workshop.root));

    await test.step('no package compiles or downloads anything as it installs', async () => {
      const { packages } = JSON.parse(await readFile(join(project, 'package-lock.json'), 'utf8'));
      const scripted = Object.keys(packages).filter((path) => packages[path].hasInstallScript);
      expect(scripted).toEqual([]);
    });

    await test.step('it is light', async () => {
      const megabytes = parseInt(await run(project, 'du', '-sk', 'node_modules')) / 1000;
      console.log(`Installed from ${name}, it takes ${megabytes} MB.`);
      expect(megabytes).toBeLessThan(110);
    });

    await test.step('init and build', async () => {
      await cp(join(ROOT, 'fixtures/site'), join(project, 'site'), { recursive: true });
      await scout('init', 'knowledge', '--from', 'site', '--exclude', 'supplier cost');
      await scout('build', 'knowledge', '--out', 'built');
      await page.goto(await workshop.serve(staticFiles(join(project, 'built'))));
      expect((await assistant.ask(QUESTION)).text).toContain(PRICE);
    });

    await test.step('dev', async () => {
      const dev = await startDev(join(project, 'knowledge'), join(project, 'node_modules/.bin/scout'));
      try {
        await page.goto(dev.url);
        expect((await assistant.ask(QUESTION)).text).toContain(PRICE);
      } finally {
        dev.stop();
      }
    });

    await test.step('the element, the engine and the Vite plugin have types, and run', async () => {
      await cp(new URL('consumer.ts', import.meta.url), join(project, 'consumer.ts'));
      const { devDependencies } = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
      const tools = ['vite', '@types/node'].map((tool) => `${tool}@${devDependencies[tool]}`);
      await run(project, 'npm', 'install', '--no-audit', '--no-fund', ...tools);
      const options = ['--strict', '--module', 'nodenext', '--target', 'esnext', '--types', 'node'];
      await run(project, process.execPath, join(ROOT, 'node_modules/typescript/bin/tsc'), ...options, 'consumer.ts');
      expect(JSON.parse(await run(project, process.execPath, 'consumer.js'))).toEqual({
        element: 'function',
        plugin: 'scout',
        answer: 'When do you deliver?\nWe deliver on Fridays.',
      });
    });
  });
}
