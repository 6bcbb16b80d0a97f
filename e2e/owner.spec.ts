import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '../src/owner/files/files.ts';
import { scout } from './cli.ts';
import { expect, test } from './fixtures.ts';

async function writeFiles(folder: string, files: Record<string, string>): Promise<void> {
  for (const [path, text] of Object.entries(files)) await writeAtomically(join(folder, path), text);
}

const QUESTION = 'Where do I chain up my tandem?';

test('an owner sees why an answer went wrong, and mends it with a click', async ({
  page,
  workshop,
  assistant,
}, info) => {
  await workshop.addPassages({ id: 'racks', title: 'Bicycles', text: 'There are racks by the side door.' });
  await page.goto(await workshop.dev());
  const correct = async (question: string, choose: () => Promise<void>): Promise<void> => {
    await assistant.reset();
    await assistant.ask(question);
    const reloaded = page.waitForEvent('load');
    await choose();
    await reloaded;
    await expect(trace.getByRole('status')).toContainText('Saved in corrections.yaml');
    await assistant.reset();
  };
  const trace = page.locator('.owner article').first();
  await page.getByText('Owner’s trace').click();

  await correct(QUESTION, async () => {
    await expect(trace).toContainText(/Declined.*No page has .*“tandem”.*not a follow-up/);
    await trace.getByLabel('Another section').focus();
    await expect(page.locator('datalist option').first()).toBeAttached();
    await trace.getByLabel('Another section').fill('Bicycles (racks)');
    await trace.getByRole('button', { name: 'This is the answer' }).last().click();
  });
  expect((await assistant.ask(QUESTION)).text).toContain('racks by the side door');

  await correct('Is there parking?', async () => {
    await expect(trace.locator('.shown')).toContainText('parking');
    await page.screenshot({ path: info.outputPath('trace.png') });
    await trace.getByRole('button', { name: 'This should be declined' }).click();
  });
  expect((await assistant.ask('is there parking')).stance).toBe('unknown');
  await expect(trace).toContainText('you have said that this question should be');
  expect(await readFile(join(workshop.knowledge, 'cases.yaml'), 'utf8')).toMatch(/tandem\?\s+expect:\s+sources: racks/);

  await page.getByRole('link', { name: 'Test this device' }).click();
  await expect(page.getByRole('button', { name: 'Start' })).toBeEnabled();
});

test('a source’s link leads to what Scout has of that page', async ({ page, workshop, assistant }) => {
  await workshop.addPassages({ id: 'racks', title: 'Bicycles', text: 'Use the `<racks>`.', url: '/visit#bikes' });
  await page.goto(await workshop.dev());
  await assistant.ask('bicycles');
  await assistant.answers.getByRole('link', { name: 'Bicycles' }).click();
  await expect(page.locator('#bikes + p')).toHaveText('Use the <racks>.');
});

test('only the dev page’s own origin may write', async ({ workshop, request }) => {
  const url = await workshop.dev();
  const post = async (headers: Record<string, string>): Promise<number> =>
    (await request.post(`${url}dev-corrections`, { headers, data: { questions: ['Why?'], asked: 'Why' } })).status();
  const renamed = `shop.test:${new URL(url).port}`;
  for (const headers of [{}, { Origin: 'http://127.0.0.1:1' }, { Origin: `http://${renamed}`, Host: renamed }])
    expect(await post(headers as Record<string, string>)).toBe(403);
  await expect(readFile(join(workshop.knowledge, 'corrections.yaml'))).rejects.toThrow('ENOENT');
  expect(await post({ Origin: new URL(url).origin })).toBe(200);
});

test('the dev page shows the errors of check, and says when its server has gone', async ({ page, workshop }) => {
  await workshop.addPassages({ id: 'wifi', text: 'The password is Zx81qT9wLm.' });
  await page.goto(await workshop.dev());
  await expect(page.locator('.fault')).toContainText(/more\.yaml:3.*looks like a secret/);
  workshop.stopServers();
  await expect(page.locator('.fault')).toContainText('The server has gone');
});

test('a site that is drawn by script is read with --render, also when it changes', async ({ workshop }) => {
  const [site, folder] = [join(workshop.root, 'site'), join(workshop.root, 'drawn')];
  const script = (price: string): string => `document.querySelector('main').innerHTML =
    '<h1>Boats</h1><p>A boat is <b>$30</b> ${price} an hour.</p><aside><p>Boats are free.</p></aside>';
    document.querySelector('aside').animate({ opacity: 0 }, { duration: 60000, fill: 'forwards' });
    document.styleSheets[0].insertRule('p { & b { text-decoration: line-through } }');`;
  await writeFiles(site, {
    'index.html': '<style></style><main></main><script src="/app.js"></script>',
    'app.js': script('$20'),
  });
  await expect(scout(['init', folder, '--from', site])).rejects.toThrow('Import with --render');
  await scout(['init', folder, '--from', site, '--render']);
  const ask = async (): Promise<string> => (await scout(['ask', folder, 'How much is a boat?', '--lexical'])).stdout;
  expect(await ask()).toMatch(/^Boats\nA boat is \$20 an hour\.\n\[/);
  await writeFile(join(site, 'app.js'), script('$25'));
  expect(await ask()).toContain('A boat is $25 an hour.');
});

test('a site in two languages gets both from one import and one build', async ({ page, workshop, assistant }) => {
  const site = join(workshop.root, 'site');
  await writeFiles(site, {
    'index.html': '<html lang="en"><h1>Sauna</h1><p>The sauna opens at noon.</p>',
    'de/index.html': '<html lang="de"><h1>Sauna</h1><p>Die Sauna öffnet am Mittag.</p>',
  });
  await rm(workshop.knowledge, { recursive: true });
  await scout(['init', workshop.knowledge, '--from', site]);
  await page.goto(await workshop.page(await workshop.tags('open'), {}, 'lang="de"'));
  expect((await assistant.ask('Wann öffnet die Sauna?')).text).toContain('am Mittag');
});
