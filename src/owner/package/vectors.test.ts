import { cp, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { folderOf } from '../../../test/support/documents.ts';
import type { Bundle } from '../../core/knowledge/bundle.ts';
import { DEFAULT_ENCODER } from '../../core/models/catalogue.ts';
import { cacheDir } from '../files/cache-folder.ts';
import { readSearchModel } from '../models/search-models.ts';
import { cachedPackage, cachedVectors } from './package-cache.ts';
import { wholeVectors } from './vectors.ts';

/** A package, with a cache of its own that holds only the encoder. */
async function setUp(): Promise<{ folder: string; bundle: Bundle }> {
  await readSearchModel(DEFAULT_ENCODER, 'encoder');
  const model = cacheDir('models', DEFAULT_ENCODER);
  vi.stubEnv('SCOUT_CACHE', await folderOf());
  onTestFinished(() => void vi.unstubAllEnvs());
  await cp(model, cacheDir('models', DEFAULT_ENCODER), { recursive: true });
  const folder = await folderOf({
    'scout.yaml': 'format: 1\nname: Test\nlanguage: en\n',
    'a.md': '# Tea\n\nTea is $3.\n\n# Buns\n\nBuns are baked daily.\n\n# Dogs\n\nDogs may come in.',
  });
  return { folder, bundle: await cachedPackage(folder) };
}

async function onlyFile(folder: string, ending: string): Promise<string> {
  return join(
    cacheDir(folder),
    (await readdir(cacheDir(folder))).find((name) => name.endsWith(ending))!,
  );
}

it('makes a package’s cached vectors again if they are cut short or changed', async () => {
  const { folder, bundle } = await setUp();
  const vectors = Buffer.from((await cachedVectors(folder, bundle, 0))!);
  const file = await onlyFile('packages', '.vectors');
  const whole = await readFile(file);
  for (const damaged of [
    whole.subarray(0, -100),
    whole.subarray(0, 40),
    Buffer.from(whole).fill(0, whole.length - 50),
  ]) {
    await writeFile(file, damaged);
    expect(Buffer.from((await cachedVectors(folder, bundle, 0))!)).toEqual(vectors);
    expect(await readFile(file)).toEqual(whole);
  }
});

it('encodes again only the texts whose cached lines are damaged', async () => {
  const { bundle } = await setUp();
  const vectors = await wholeVectors(bundle);
  const file = await onlyFile('vectors', '.v1');
  const whole = await readFile(file, 'latin1');
  for (const damaged of [whole.slice(0, -20), whole.slice(0, 100) + whole.slice(140), `\n\0\0${whole.slice(3)}`]) {
    await writeFile(file, damaged, 'latin1');
    expect(await wholeVectors(bundle)).toEqual(vectors);
    expect(await wholeVectors(bundle)).toEqual(vectors);
    expect((await readFile(file, 'latin1')).split('\n')).toHaveLength(whole.split('\n').length + 1);
  }
});
