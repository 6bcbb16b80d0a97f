import { spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { z } from 'zod';
import { buildOf } from '../../core/engine/hosted/protocol.ts';
import { DataFile, type PackageFile } from '../../core/knowledge/data-file.ts';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import { formatSchema, text, texts } from '../../core/knowledge/schema.ts';
import type { SiteManifest } from '../../core/site/site-manifest.ts';
import { readManifest } from '../build/folder.ts';
import { readInput } from '../files/files.ts';
import { readPackage, translationsOf } from '../package/load-package.ts';
import { checkAnswer, checkSite, checkStatus, retryFor, smokeTestRequest } from './health.ts';

/** A dotfile, since any other file in a package is published. */
export const CONFIG_FILE = '.deploy.yaml';
const CONFIG_FORMAT = 1;

const address = text
  .refine((url) => /^https?:\/\//.test(url) && URL.canParse(url), 'needs an http or https address')
  .transform((url) => url.replace(/\/*$/, '/'));
const target = z.strictObject({ publish: text, url: address });

const schema = z.strictObject({
  format: formatSchema(CONFIG_FORMAT),
  gates: texts.default(['correct=1']),
  wait: text
    .refine((seconds) => /^\d+$/.test(seconds), 'needs a whole number of seconds')
    .transform(Number)
    .default(60),
  staging: target,
  gateway: target.extend({ rollback: text }).optional(),
  site: target,
});

type DeployConfig = z.output<typeof schema>;

export function readDeployConfig(file: PackageFile): DeployConfig {
  return new DataFile(file).read(schema);
}

interface DeployOptions {
  /** The path of the CLI's script, which is run again for `check`, `eval` and `build`. */
  cli: string;
  out: string;
  /** Stops once staging has the build. */
  staging?: boolean;
}

async function run(command: string, args: string[], options?: SpawnOptions): Promise<void> {
  const [status] = (await once(spawn(command, args, { stdio: 'inherit', ...options }), 'exit')) as [number | null];
  if (status !== 0) throw new Error(`Its command ended with status ${status ?? 'killed'}.`);
}

const shell = (command: string): Promise<void> => run(command, [], { shell: true });

/** `outcome` says what visitors are left with if the step fails. */
async function step(name: string, outcome: string, work: () => Promise<void>): Promise<void> {
  console.log(`\n> ${name}`);
  await work().catch((error: Error) => {
    throw new Error(`${name} failed. ${error.message}\n${outcome}`);
  });
}

async function releaseGateway(
  { gateway, site, wait }: DeployConfig,
  folder: string,
  built: SiteManifest,
): Promise<void> {
  if (!gateway) return;
  const [{ bundle }] = built.packages;
  const ask = await smokeTestRequest(await openKnowledge(await readPackage(folder)), buildOf(bundle));
  // Outside the `try`: if publishing fails, the last good version is still live, and a rollback would undo it.
  await step('Publishing the gateway', 'The site is unchanged.', () => shell(gateway.publish));
  try {
    await step("The gateway's health check", 'The site is unchanged.', async () => {
      await retryFor(wait, () => checkStatus(gateway.url, built));
      await checkAnswer(gateway.url, site.url, ask);
    });
  } catch (error) {
    const { message } = error as Error;
    await step('Rolling the gateway back', `${message}\nRoll the gateway back by hand.`, () => shell(gateway.rollback));
    throw new Error(`${message} The gateway was rolled back.`, { cause: error });
  }
}

/**
 * Checks, evaluates, builds and publishes. The gateway is published before the site, since it can be rolled back if it
 * fails. In between, visitors get quoted answers.
 */
export async function deploy(folders: [string, ...string[]], { cli, out, staging }: DeployOptions): Promise<void> {
  const config = readDeployConfig(await readInput(join(folders[0], CONFIG_FILE)));
  const scout = (name: string, ...args: string[]): Promise<void> =>
    step(`scout ${name}`, 'Nothing was published.', () => run(process.execPath, [cli, name, ...args]));
  for (const folder of folders) {
    await scout('check', folder);
    await scout('eval', folder, ...config.gates.flatMap((gate) => ['--gate', gate]));
  }
  for (const folder of await translationsOf(folders[0])) await scout('check', folder);
  await scout('build', ...folders, '--out', out);
  const built = (await readManifest(out)) as SiteManifest;
  const publish = (target: DeployConfig['site']) => async (): Promise<void> => {
    await shell(target.publish);
    await retryFor(config.wait, () => checkSite(target.url, built));
  };

  await step('Publishing to staging', 'Production is unchanged.', publish(config.staging));
  if (staging) return console.log(`\nStaged at ${config.staging.url}`);
  await releaseGateway(config, folders[0], built);
  await step('Publishing the site', 'Run this again once that is mended.', publish(config.site));
  console.log(`\nDeployed to ${config.site.url}`);
}
