import { expect, it, vi } from 'vitest';
import { convert } from '../convert.ts';
import { Exclusions } from './exclusions.ts';
import { ReadingCache, type SourceFile } from './reading.ts';

const page = (path: string, html: string): SourceFile => ({ path, format: 'html', bytes: Buffer.from(html) });

it('parses a file again only when its bytes or its style sheets have changed', async () => {
  const [cache, parse] = [new ReadingCache(), vi.fn(() => Promise.resolve({ title: 'Hours' }))];
  const file = page('a.html', 'one');
  const counts = [];
  for (const each of [file, { ...file }, page('a.html', 'two'), { ...page('a.html', 'two'), stylesheets: { a: '' } }]) {
    await cache.read(each, () => {}, parse);
    counts.push(parse.mock.calls.length);
  }
  expect(counts).toEqual([1, 1, 2, 3]);
});

it('gives the same documents and notes as a fresh reading', async () => {
  const files = [
    page('index.html', '<h1>Kiln Yard</h1><p>We fire pots on Fridays.</p><p hidden>An old offer.</p>'),
    page('classes.html', '<h1>Classes</h1><p>A class takes two hours.</p>'),
  ];
  const run = (readings?: ReadingCache) => convert(files, { exclusions: new Exclusions([]), readings });
  const [fresh, readings] = [await run(), new ReadingCache()];
  expect(fresh.notes.join()).toContain('Hidden text');
  expect([await run(readings), await run(readings)]).toEqual([fresh, fresh]);
});
