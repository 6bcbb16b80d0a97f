import { Readable } from 'node:stream';
import { Command } from 'commander';
import { afterEach, expect, it, vi } from 'vitest';
import { serveModel } from '../../../test/support/documents.ts';
import { folderOfExample } from '../../../test/support/packages.ts';
import { registerAsk } from './ask.ts';

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

async function run([command, ...options]: string[], input: (object | string)[] = []) {
  const lines: string[] = [];
  const text = input.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\r\n');
  vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([text]) as typeof process.stdin);
  vi.spyOn(console, 'log').mockImplementation((line: string) => lines.push(line));
  vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const program = new Command().exitOverride();
  registerAsk(program);
  await program.parseAsync([command!, folderOfExample('shop'), '--lexical', ...options], { from: 'user' });
  return lines;
}

const runJson = async (...args: Parameters<typeof run>) => (await run(...args)).map((line) => JSON.parse(line));

it('plans each case in a conversation of its own, from its page or its history', async () => {
  const question = 'how much is it?';
  const history = [{ role: 'user', text: 'Tell me about the oil change' }];
  expect(
    await runJson(
      ['plan'],
      [
        { id: 1, question, about: 'battery' },
        { id: 2, question, history },
        { id: 3, question },
      ],
    ),
  ).toMatchObject([
    { id: 1, stance: 'stated', entities: ['battery'], sources: ['battery.price'], ms: expect.any(Number) },
    { id: 2, sources: ['oil-change.price'] },
    { id: 3, stance: 'clarify', sources: [] },
  ]);
});

it('names a bad line, and runs the rest', async () => {
  expect(
    await runJson(['plan'], ['{oops', { id: 2 }, '', { id: 3, question: 'are you open on sunday' }]),
  ).toMatchObject([
    { line: 1, error: 'Line 1: it is not JSON' },
    { line: 2, error: expect.stringContaining('question') },
    { id: 3, stance: 'no' },
  ]);
  expect(process.exitCode).toBe(1);
});

it('verifies drafts against the sources that they name', async () => {
  const drafts = [
    { id: 1, sources: ['battery.price'], draft: 'It costs $140.' },
    { id: 2, sources: ['battery.price'], draft: 'It costs $14.' },
    { id: 3, sources: ['nowhere'], draft: 'It costs $140.' },
  ];
  expect(await runJson(['verify'], drafts)).toMatchObject([
    { ok: true, reasons: [] },
    { ok: false, reasons: [{ code: 'number' }] },
    { ok: false, reasons: [{ code: 'source' }] },
  ]);
});

it('quotes with no server, and has a server word the answer', async () => {
  expect(await run(['ask', 'do you tow?'])).toEqual([
    expect.stringMatching(/^Do you tow\?\nWe do not offer towing.*\n\[stated · quoted · towing]$/),
  ]);
  const server = await serveModel(() => 'Invoices are due within 45 days.');
  expect(
    await runJson(['ask', '--jsonl', '--server', server], [{ id: 1, question: 'when are fleet invoices due?' }]),
  ).toMatchObject([
    {
      kind: 'generated',
      attempts: 1,
      text: 'Invoices are due within 45 days.',
      excerpts: [expect.stringContaining('Marcus')],
    },
  ]);
});
