import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { folderOf } from '../../../test/support/documents.ts';
import type { Bundle } from '../../core/knowledge/bundle.ts';
import { saveCorrection } from './save-correction.ts';

const bundle = { passages: [{ id: 'courses' }], entities: [] } as unknown as Bundle;

it('replaces a correction that differs in capitals, and keeps one that differs in a symbol', async () => {
  const folder = await folderOf();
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

it('keeps every correction that is saved at the same time', async () => {
  const folder = await folderOf();
  const questions = Array.from({ length: 10 }, (_, at) => `Is room ${at} free?`);
  await Promise.all(questions.map((asked) => saveCorrection(folder, bundle, { questions: [asked], asked })));
  expect(await readdir(folder)).toEqual(['cases.yaml', 'corrections.yaml']);
  for (const key of ['cases', 'corrections'])
    expect(parse(await readFile(join(folder, `${key}.yaml`), 'utf8'))[key]).toHaveLength(10);
});
