import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { expect, it, onTestFinished, vi } from 'vitest';
import { folderOf, serve, serveModel, writeFiles } from '../../../test/support/documents.ts';
import { registerEval } from './eval.ts';

/** Returns a function that runs one case on the bakery, each time with the same report. */
async function evaluator() {
  const folder = await folderOf();
  const report = join(folder, 'report.html');
  const said = vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => void vi.restoreAllMocks());
  const run = async (test: string, ...options: string[]) => {
    said.mockClear();
    await writeFiles(folder, { 'cases.yaml': `cases: [{ ${test} }]` });
    const program = new Command();
    registerEval(program);
    const args = ['eval', 'e2e/packages/bakery', join(folder, 'cases.yaml'), '--lexical', '--report', report];
    await program.parseAsync([...args, ...options], { from: 'user' });
    return said.mock.calls.join('\n');
  };
  return { run, report };
}

it.each(['Do you deliver?', 'Hello'])('fails, and writes no report, if no call is answered (%s)', async (question) => {
  const { run, report } = await evaluator();
  const server = await serve((_, response) => response.writeHead(500).end('No such model'));
  await expect(run(`question: "${question}"`, '--server', server)).rejects.toThrow(/(\d) of \1 calls.*No such model/);
  expect(existsSync(report)).toBe(false);
});

it('credits a model only if it worded an answer', async () => {
  const { run } = await evaluator();
  const through = async (reply: string) =>
    run('question: "Do you deliver?"', '--server', await serveModel(() => reply));
  expect(await through('Yes, we deliver within 5 miles of the bakery.')).toContain('Worded by');
  expect(await through('Yes, by zeppelin within 900 miles.')).toContain('worded no answer');
});

it.each(['', ', expect: { mentions: miles }'])('does not count a changed expectation as a fix (%j)', async (now) => {
  const { run } = await evaluator();
  await run('question: "Do you deliver?", expect: { mentions: zeppelin }');
  expect(await run(`question: "Do you deliver?"${now}`)).toContain(': 1 edited.');
});
