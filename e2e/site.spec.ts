import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DEFAULT_ENCODER } from '../src/core/models/catalogue.ts';
import { scout } from './cli.ts';
import { expect, test } from './fixtures.ts';

const wifi = (text: string): string => `passages:\n  - id: wifi\n    title: Is there wifi?\n    text: ${text}\n`;
const PARAPHRASES = [
  'Where can I leave my car?',
  'Can I get a marriage cake?',
  'Do you sell presents?',
  'Do you ship?',
];
const FAULTY = 'passages:\n  - id: wifi\n    text: The wifi is free.\n    colour: red\n';

async function contents(folder: string): Promise<Record<string, string>> {
  const names = (await readdir(folder, { recursive: true })).filter((name) => /\.(json|html)$/.test(name));
  return Object.fromEntries(
    await Promise.all(names.map(async (name) => [name, await readFile(join(folder, name), 'utf8')])),
  );
}

test('dev reloads on change, and shows a fault without dying', async ({ page, workshop, assistant }) => {
  const file = join(workshop.knowledge, 'wifi.yaml');
  await writeFile(file, FAULTY);
  await page.goto(await workshop.dev());
  await expect(page.locator('.fault')).toContainText(/wifi\.yaml:4.*colour/);

  await writeFile(file, wifi('The wifi is free.'));
  await expect(page).toHaveTitle('Crumb Street Bakery');
  // The title comes before the element's script.
  await page.waitForLoadState();
  expect((await assistant.ask('Is there wifi?')).text).toContain('free');

  await writeFile(file, FAULTY);
  await expect(page.locator('.fault')).toBeVisible();
  const reloaded = page.waitForEvent('load');
  await writeFile(file, wifi('The wifi costs $2.'));
  await reloaded;
  await expect(page.locator('.fault')).toHaveCount(0);
  expect((await assistant.ask('Is there wifi?')).text).toContain('$2');
});

test('dev refuses a busy port and a missing folder', async ({ workshop }) => {
  const { port } = new URL(await workshop.dev());
  await expect(scout(['dev', workshop.knowledge, '--port', port])).rejects.toThrow(`Port ${port} is in use`);
  await expect(scout(['dev', join(workshop.root, 'absent')])).rejects.toThrow('is not a folder');
});

test('a failed build leaves the last one whole, and a good one removes withdrawn facts', async ({ workshop }) => {
  const file = join(workshop.knowledge, 'wifi.yaml');
  await writeFile(file, wifi('The wifi password is marzipan.'));
  expect((await workshop.build()).stdout).toContain('Anyone can download');
  const built = await contents(workshop.out);
  expect(JSON.stringify(built)).toContain('marzipan');

  await writeFile(file, FAULTY);
  await expect(workshop.build()).rejects.toThrow(/wifi\.yaml:4/);
  expect(await contents(workshop.out)).toEqual(built);

  await rm(file);
  await workshop.build();
  expect(JSON.stringify(await contents(workshop.out))).not.toContain('marzipan');
});

test('a large bundle is gzipped, whatever the host does, and answers', async ({ page, workshop, assistant }) => {
  const text = 'Every loaf is mixed, shaped and baked by hand in the early morning. '.repeat(8);
  await workshop.addPassages(...Array.from({ length: 500 }, (_, at) => ({ id: `loaf-${at}`, text })));
  for (const url of [await workshop.dev(), await workshop.site()]) {
    const bundle = page.context().waitForEvent('response', (response) => response.url().includes('/bundle-'));
    await page.goto(url);
    expect((await assistant.ask('Is there parking?')).text).toContain('free parking');
    expect(Number((await bundle).headers()['content-length'])).toBeLessThan(50_000);
  }
});

test('a build keeps the owner’s own page, and stays out of the package', async ({ workshop }) => {
  await mkdir(workshop.out, { recursive: true });
  await writeFile(join(workshop.out, 'index.html'), 'mine');
  expect((await workshop.build()).stderr).toContain('left as it is');
  expect(await readFile(join(workshop.out, 'index.html'), 'utf8')).toBe('mine');
  const inside = ['build', workshop.knowledge, '--out', join(workshop.knowledge, 'site')];
  await expect(scout(inside)).rejects.toThrow('inside the package');
});

test('a build neither deletes nor overwrites a file that no build wrote', async ({ workshop }) => {
  const [asset, script] = [join(workshop.out, 'scout-assets/logo-original.js'), join(workshop.out, 'scout.js')];
  await mkdir(join(workshop.out, 'scout-assets'), { recursive: true });
  for (const file of [asset, script]) await writeFile(file, 'mine');
  await expect(workshop.build()).rejects.toThrow('holds scout.js, which no build of Scout wrote');
  expect(await readFile(script, 'utf8')).toBe('mine');
  await rm(script);
  await workshop.build();
  await workshop.build();
  expect(await readFile(asset, 'utf8')).toBe('mine');
});

test('a build goes on without vectors when the encoder cannot be had', async ({ workshop }) => {
  await workshop.configure({ models: { encoder: DEFAULT_ENCODER } });
  // A cache that is a file can hold no model.
  const { stderr } = await workshop.build({ SCOUT_CACHE: join(workshop.knowledge, 'scout.yaml') });
  expect(stderr).toContain('Building without vectors');
  expect(JSON.parse(await readFile(join(workshop.out, 'scout.json'), 'utf8'))).not.toHaveProperty('vectors');
});

test('an encoder added after the build is offered alone, and works from another origin', async ({
  page,
  context,
  workshop,
  assistant,
}) => {
  await workshop.configure({ models: { encoder: DEFAULT_ENCODER } });
  const url = await workshop.embed('open');
  // A copy spares the command a download.
  await workshop.selfHost(DEFAULT_ENCODER);
  await scout(['models', 'add', DEFAULT_ENCODER, '--out', workshop.out]);

  const weights = context.waitForEvent('request', (request) => request.url().includes('.onnx'));
  await page.goto(url);
  await expect(assistant.element).toContainText('Want better search?');
  const outcomes = async (): Promise<unknown[]> => {
    const found = [];
    for (const question of PARAPHRASES) {
      await assistant.reset();
      const { stance, sources } = await assistant.ask(question);
      found.push([stance, sources]);
    }
    return found;
  };
  const byWords = await outcomes();
  await assistant.button(/^Download 2\d MB$/).click();
  expect((await weights).url()).toContain('/help/scout/models/');
  await assistant.prepare();
  expect(await outcomes()).not.toEqual(byWords);
});
