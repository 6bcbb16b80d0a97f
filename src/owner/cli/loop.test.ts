import { cp, mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { expect, it, onTestFinished, vi } from 'vitest';
import { folderOf, serveModel, writeFiles } from '../../../test/support/documents.ts';
import { Scout } from '../../core/engine/scout.ts';
import { openKnowledge } from '../../core/knowledge/knowledge.ts';
import { registerEval } from './eval.ts';
import { registerInit } from './init.ts';
import { registerReport } from './report.ts';
import { registerCheck, registerSite } from './site.ts';
import { registerThink } from './think.ts';

// The element's built files and its page are mocked here. The browser tests cover them.
const browser = vi.hoisted(() => ({ folder: '' }));
vi.mock('../files/browser-folder.ts', () => ({ browserFolder: () => browser.folder }));
vi.mock('../build/app.ts', () => ({ APP_FILES: [], writeApp: async () => {} }));

async function scout(...args: string[]): Promise<string> {
  const lines: string[] = [];
  for (const method of ['log', 'warn', 'error'] as const)
    vi.spyOn(console, method).mockImplementation((line: string) => lines.push(line));
  onTestFinished(() => void vi.restoreAllMocks());
  const program = new Command().exitOverride();
  for (const register of [registerInit, registerCheck, registerSite, registerEval, registerReport, registerThink])
    register(program);
  await program.parseAsync(args, { from: 'user' });
  return lines.join('\n');
}

const CASES = `cases:
  - { question: What is the delivery fee?, expect: { mentions: $5, avoids: $7, link: /help/delivery#fee } }
  - { question: Can I bring my dog?, expect: { link: /faq.html#dogs } }
  - { question: What is your phone number?, expect: { mentions: 555-0177 } }
  - { question: Is there parking?, expect: { mentions: behind } }
  - conversation:
      - { question: How much is the rye loaf?, expect: { mentions: $7.50 } }
      - { question: What is its weight?, expect: { mentions: 800 g } }
`;
const keeping = (days: number) => ({
  'keeping.md': `# Keeping bread\n\nWrap it in linen, and leave it on a shelf. A loaf keeps for ${days} days. The fridge dries the crumb, so freeze in slices what you cannot finish.`,
});
const LOG = [
  { type: 'unanswered', question: 'Is there parking?' },
  { type: 'unanswered', question: 'Where can I park? Ring me on 555 010 9988' },
  {
    type: 'feedback',
    question: 'How long does a loaf keep?',
    kind: 'quoted',
    sources: ['keeping/keeping-bread'],
    vote: 'down',
  },
].map((event) => JSON.stringify({ format: 1, ...event }));

it('takes an owner from a site to a published assistant, and round the loop again', async () => {
  const root = await folderOf({ 'browser/scout.js': '', 'log.jsonl': LOG.join('\n') });
  const [site, k, out, log] = ['site', 'k', 'out', 'log.jsonl'].map((name) => join(root, name)) as [
    string,
    string,
    string,
    string,
  ];
  await mkdir(join((browser.folder = join(root, 'browser')), 'scout-assets'));
  await writeFiles(browser.folder, { 'scout-licenses.md': '' });
  await cp(new URL('../../../fixtures/site', import.meta.url), site, { recursive: true });
  await writeFiles(site, keeping(4));
  const published = async () => {
    const name = (await readdir(join(out, 'scout-assets'))).find((file) => file.startsWith('bundle-'));
    return readFile(join(out, 'scout-assets', name!), 'utf8');
  };
  const visitorAsks = async (question: string) =>
    (await new Scout(await openKnowledge(JSON.parse(await published()))).ask(question)).answer;

  expect(await scout('init', k, '--from', site, '--exclude', 'supplier cost')).toContain(
    'the name is "Larkspur Bakery"',
  );
  await writeFiles(k, {
    'cases.yaml': CASES,
    'scout.yaml': `${await readFile(join(k, 'scout.yaml'), 'utf8')}models: { encoder: none }\n`,
  });
  expect(await scout('check', k)).toContain('Errors: 0.');
  const report = join(k, 'report.html');
  expect(await scout('eval', k, '--report', report)).toMatch(/^✗ Is there parking\?[^✗]*correct +0\.833/);

  expect(await scout('build', k, '--out', out)).toContain('Public (en): ');
  const first = await published();
  expect(first).not.toMatch(/supplier|2\.10|midnight|Noor|count visits|autumn|parking|©/i);

  await writeFiles(site, { 'ops.md': `Deploy with ghp_${'a1B2'.repeat(9)}.` });
  await expect(scout('build', k, '--out', out)).rejects.toThrow('looks like a secret');
  await writeFiles(site, { 'ops.md': '[Menu](menu.pdf)', 'menu.pdf': 'broken' });
  await expect(scout('build', k, '--out', out)).rejects.toThrow('menu.pdf:1: is corrupt');
  expect(await published()).toBe(first);
  await writeFiles(k, {
    'scout.yaml': (await readFile(join(k, 'scout.yaml'), 'utf8')).replace('exclude:', 'exclude:\n  - menu.pdf'),
  });

  expect(await scout('report', k, log)).toMatch(/2 × parking[^]*Ring me on \[phone\][^]*keeping-bread: 1 down/);
  await writeFiles(site, { 'parking.md': '# Parking\n\nThere is parking behind the bakery.' });
  expect(await scout('eval', k, '--report', report, '--gate', 'correct=1')).toContain('1 fixed');

  const server = await serveModel(() => 'A loaf will keep for 4 days.');
  const [, id] = /^(\w{8}) · voted down/m.exec(
    await scout('think', k, log, '--server', server, '--model', 'fake', '--no-judge'),
  )!;
  await scout('build', k, '--out', out);
  expect(await published()).not.toContain('will keep');
  await scout('think', k, '--approve', id!);
  await scout('build', k, '--out', out);
  expect(await visitorAsks('How long does a loaf keep?')).toMatchObject({
    kind: 'reviewed',
    text: 'A loaf will keep for 4 days.',
  });

  await writeFiles(site, keeping(5));
  await scout('build', k, '--out', out);
  expect(await visitorAsks('How long does a loaf keep?')).toMatchObject({
    kind: 'quoted',
    text: expect.stringContaining('5 days'),
  });
  expect(await scout('check', k)).toContain('has lapsed');
});
