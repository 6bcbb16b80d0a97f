import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { scout } from './cli.ts';
import { expect, test } from './fixtures.ts';
import { staticFiles, type Script } from './servers.ts';
import type { Workshop } from './workshop.ts';

interface Scene {
  model?: Script;
  gateway?: object;
  cases?: object[];
  /** Hooks that answer with an error, and hooks that succeed but do nothing. */
  failing?: string;
  idle?: string;
  /** Runs once the gateway has read the package. */
  afterwards?: () => Promise<void>;
  args?: string[];
}

/** Deploys to folders and a real gateway. Each of the owner's commands calls a hook here, which records it. */
async function deploy(workshop: Workshop, scene: Scene = {}): Promise<{ steps: string[]; output: string }> {
  const { knowledge, root, out } = workshop;
  const { model = { text: 'Hello.' }, cases = [{ question: 'Do you deliver?', expect: { stance: 'yes' } }] } = scene;
  await writeFile(join(knowledge, 'cases.yaml'), stringify({ cases }));
  const { endpoint } = await workshop.gateway(model, scene.gateway);
  await scene.afterwards?.();

  const steps: string[] = [];
  const hooks = await workshop.serve(async ({ url }, response) => {
    const name = url!.slice(1);
    steps.push(name);
    if (name !== scene.idle) await cp(out, join(root, 'hosts', name), { recursive: true });
    response.writeHead(name === scene.failing ? 500 : 200).end();
  });
  const hosts = await workshop.serve(staticFiles(join(root, 'hosts')));
  const hook = (name: string): string =>
    `node -e "fetch('${hooks}${name}').then(({ ok }) => process.exit(ok ? 0 : 3))"`;
  const host = (name: string): object => ({ publish: hook(name), url: hosts + name });
  const gateway = { publish: hook('gateway'), rollback: hook('rollback'), url: endpoint };
  const config = { format: 1, wait: 0, staging: host('staging'), gateway, site: host('site') };
  await writeFile(join(knowledge, '.deploy.yaml'), stringify(config));

  const output = await scout(['deploy', knowledge, '--out', out, ...(scene.args ?? [])]).then(
    ({ stdout }) => stdout,
    ({ stderr }) => `Failed: ${stderr}`,
  );
  return { steps, output };
}

const ROLLED_BACK = ['staging', 'gateway', 'rollback'];
const SCENES: [name: string, scene: Scene, steps: string[], output: RegExp][] = [
  ['publishes staging, the gateway and then the site', {}, ['staging', 'gateway', 'site'], /Deployed to/],
  ['can stop at staging', { args: ['--staging'] }, ['staging'], /Staged at/],
  [
    'publishes nothing if a case fails',
    { cases: [{ question: 'Do you deliver?', expect: { mentions: 'zeppelin' } }] },
    [],
    /^Failed.*scout eval failed.*Nothing was published/s,
  ],
  ['stops if staging lacks the build', { idle: 'staging' }, ['staging'], /^Failed.*scout\.json answered 404/s],
  ['undoes no gateway that was not published', { failing: 'gateway' }, ['staging', 'gateway'], /^Failed.*status 3/s],
  ['rolls back if the model is down', { model: { status: 500 } }, ROLLED_BACK, /^Failed.*503.*was rolled back/s],
  [
    "says so if the gateway refuses the site's origin and cannot be rolled back",
    { gateway: { origins: ['https://other.test'] }, failing: 'rollback' },
    ROLLED_BACK,
    /^Failed.*403.*by hand/s,
  ],
];

for (const [name, scene, steps, output] of SCENES) {
  test(`scout deploy ${name}`, async ({ workshop }) => {
    expect(await deploy(workshop, scene)).toEqual({ steps, output: expect.stringMatching(output) });
  });
}

test('scout deploy rolls back a gateway that has another build', async ({ workshop }) => {
  const afterwards = (): Promise<void> => workshop.addPassages({ id: 'new', text: 'We now bake bagels.' });
  expect(await deploy(workshop, { afterwards })).toEqual({
    steps: ROLLED_BACK,
    output: expect.stringMatching(/^Failed.*serves another build/s),
  });
});

test('scout deploy publishes nothing if the check finds an error', async ({ workshop }) => {
  const afterwards = (): Promise<void> => workshop.addPassages({ id: 'lost', about: 'nobody', text: 'It is free.' });
  expect(await deploy(workshop, { afterwards })).toEqual({
    steps: [],
    output: expect.stringMatching(/^Failed.*scout check failed/s),
  });
});
