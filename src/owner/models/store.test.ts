import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf } from '../../../test/support/documents.ts';
import { splitFiles, completeModel, copyModel, writeManifest } from './store.ts';

it('splits only the large files, once, and is whole only with every piece', async () => {
  const folder = await folderOf({ 'model.gguf': 'abcdefghij', 'small.json': '{}' });
  await writeManifest(folder, { kind: 'cpu', paths: ['model.gguf', 'small.json'] });
  const [before] = (await completeModel(folder))!.files;
  await splitFiles(folder, 4);
  await splitFiles(folder, 3);
  const pieces = ['model.gguf.1.bin', 'model.gguf.2.bin', 'model.gguf.3.bin'];
  expect(await readdir(folder)).toEqual([...pieces, 'scout-model.json', 'small.json']);
  expect(await Promise.all(pieces.map((piece) => readFile(join(folder, piece), 'utf8')))).toEqual([
    'abcd',
    'efgh',
    'ij',
  ]);
  expect(await completeModel(folder)).toMatchObject({ format: 2, files: [{ ...before, pieceBytes: 4 }, {}] });
  const copy = await folderOf();
  await copyModel(folder, copy);
  expect(await readFile(join(copy, 'model.gguf'), 'utf8')).toBe('abcdefghij');
  await rm(join(folder, pieces[1]!));
  expect(await completeModel(folder)).toBeUndefined();
});
