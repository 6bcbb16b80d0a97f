import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { folderOf, SETTINGS } from '../../../../test/support/documents.ts';
import { fake } from '../../../../test/support/gateway/harness.ts';
import { TrainingRows } from '../../../server/cascade/training-rows.ts';
import { Ledger } from '../../../server/gateway/ledger/ledger.ts';
import { openStore } from '../../../server/node/sqlite.ts';
import { exportRows, forget, register, status } from './cascade.ts';

it('exports the training rows, registers a tuned model over many requests, and forgets', async () => {
  const server = await fake(['good']);
  const config = { format: 1, providers: [server.entry], cascade: { student: server.entry } };
  const folder = await folderOf({ 'scout.yaml': SETTINGS, '.gateway.yaml': stringify(config) });
  const options = { package: folder, ledger: join(await folderOf(), 'ledger.sqlite') };
  await expect(status(options)).rejects.toThrow('There is no ledger');

  const store = await openStore(options.ledger);
  const trainingRows = new TrainingRows(new Ledger(store), 5000);
  const provenance = { teacher: 'large', why: 'asked' as const, at: '' };
  for (let row = 0; trainingRows.numbers('api:mood', 'measure', 59).length < 59; row++) {
    const example = { messages: [{ role: 'user' as const, content: `review ${row}` }], maxTokens: 5, answer: 'good' };
    await trainingRows.add('api:mood', { ...example, provenance }, { group: String(row), isUnbiased: true }, 'public');
  }
  const [{ rows, heldOut } = { rows: 0, heldOut: 0 }] = trainingRows.counts();
  await store.close();

  const output: string[] = [];
  vi.spyOn(console, 'log').mockImplementation((line) => output.push(line));
  vi.spyOn(console, 'error').mockImplementation(() => {});
  vi.spyOn(process.stdout, 'write').mockImplementation((text) => output.push(String(text)) > 0);
  onTestFinished(() => void vi.restoreAllMocks());

  await exportRows(options);
  expect(output.pop()?.trim().split('\n')).toHaveLength(rows - heldOut);
  await register('tuned', options);
  expect(output.pop()).toMatch(/^api:mood v1, tuned: certified; .* agreed on 59, so its agreement is at least 95\.0%/);
  expect(server.seen.map(({ body }) => body.model)).toEqual(Array(heldOut * 3).fill('tuned'));
  await expect(exportRows({ ...options, task: 'other' })).rejects.toThrow('These have: api:mood');
  await forget(options);
  await status(options);
  expect(output.pop()).toContain('No rows are stored');
});
