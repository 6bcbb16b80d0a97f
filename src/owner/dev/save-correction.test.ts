import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import type { Bundle } from '../../core/knowledge/bundle.ts';
import { saveCorrection } from './save-correction.ts';

it('replaces a correction that differs in capitals, and keeps one that differs in a symbol', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'scout-corrections-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const bundle = { passages: [{ id: 'courses' }], entities: [] } as unknown as Bundle;
  const save = (asked: string, source?: string) =>
    saveCorrection(folder, bundle, { questions: [asked], asked, source });
  await save('Any C# courses?');
  await save('Any C++ courses?');
  await save('any c++ courses?', 'courses');
  expect(parse(await readFile(join(folder, 'corrections.yaml'), 'utf8'))).toMatchObject({
    corrections: [
      { question: 'Any C# courses?', decline: true },
      { question: 'any c++ courses?', source: 'courses' },
    ],
  });
});
