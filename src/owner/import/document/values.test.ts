import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderOf, importOf, writeFiles } from '../../../../test/support/documents.ts';
import { contentSchema } from '../../../core/knowledge/schema.ts';
import { mergeBaseOf, mergeFields } from '../snapshot/merge.ts';
import { startPackage } from '../start-package.ts';

const DAY = '2021-03-04';
const TEXT = '<p>We fired the new kiln for the first time, and nothing cracked.</p><h2>Next</h2><p>Glazes.</p>';
const TIME = `<time datetime="${DAY}T23:30-08:00">4 March</time>`;
const LATER = '<time datetime="2022-01-01">1 January</time>';
const matter = (line: string): string => `---\n${line}\n---\nWe fired it.\n\n## Next\n\nGlazes.`;
const linked = (data: unknown): string => `<script type="application/ld+json">${JSON.stringify(data)}</script>${TEXT}`;
const article = (header: string, title = 'h1'): string =>
  `<article><header><${title}>Kiln updated</${title}>${header}</header>${TEXT}</article>`;

async function datesOf(path: string, contents: string): Promise<unknown[]> {
  return [...new Set((await importOf({ [path]: contents })).passages.map(({ date }) => date))];
}

it.each([
  ['front matter', 'a.md', matter(`date: ${DAY} 23:30:00 -0800`)],
  ['front matter in words', 'a.md', matter('date: March 4, 2021')],
  ['TOML', 'a.md', `+++\ndate = ${DAY}T23:30:00-08:00\n+++\nWe fired it.`],
  ['front matter before the name', '2020-01-01-a.md', matter(`date: ${DAY}`)],
  ['the file’s name', `_posts/${DAY}-a.md`, matter('updated: 2022-01-01')],
  ['its own folder’s name', `${DAY}-a/index.html`, TEXT],
  ['a meta tag', 'a.html', `<meta property="article:published_time" content="${DAY}T10:00:00Z">${TEXT}`],
  ['JSON-LD', 'a.html', linked({ '@graph': [{ '@type': ['BlogPosting'], datePublished: DAY }] })],
  ['the header', 'a.html', article(TIME + LATER)],
  ['the header, after an update', 'a.html', article(`Updated ${LATER}, written ${TIME}`)],
  ['the header, beside teasers', 'a.html', article(TIME) + article(LATER, 'h2')],
])('dates every passage by %s', async (_, path, contents) => expect(await datesOf(path, contents)).toEqual([DAY]));

it.each([
  ['a change', 'a.md', matter(`lastmod: ${DAY}`)],
  ['a day that does not exist', 'a.md', matter('date: 2021-02-30')],
  ['such a day in words', 'a.md', matter('date: 30 February 2021')],
  ['the home page', 'index.md', matter(`date: ${DAY}`)],
  ['a section’s index', 'blog/_index.md', matter(`date: ${DAY}`)],
  ['a page that is no article', 'a.html', linked({ '@type': 'WebPage', datePublished: DAY })],
  ['a time marked as a change', 'a.html', article(`<span class="post-modified">${TIME}</span>`)],
  ['a list of articles', 'a.html', article(TIME, 'h2') + article(LATER, 'h2')],
  ['a comment', 'a.html', `<article><h1>Kiln</h1>${TEXT}${article(TIME, 'h3')}</article>`],
  ['a time in the text', 'a.html', `<article><h1>Kiln</h1><p>Come on ${TIME}.</p></article>`],
])('takes no date from %s', async (_, path, contents) => expect(await datesOf(path, contents)).toEqual([undefined]));

it('does not date the site’s footer', async () => {
  const { passages } = await importOf({ 'a.html': `${article(TIME)}<footer><p>Call 555 0100.</p></footer>` });
  expect(passages.at(-1)).toMatchObject({ text: 'Call 555 0100.' });
  expect(passages.at(-1)?.date).toBeUndefined();
});

it.each(['4 March 2021', '2021-02-30', '2021-03'])('refuses the date %s in a passage', (date) =>
  expect(contentSchema.safeParse({ passages: [{ id: 'a', text: 'A', date }] }).error?.message).toContain('YYYY-MM-DD'),
);

it('adds the date to an edited snapshot, follows it, and keeps the owner’s', async () => {
  const root = await folderOf({ 'site/a.md': matter('title: Kiln') });
  const path = join(root, 'k/imported/from-site.yaml');
  const imported = async (date?: string): Promise<string> => {
    if (date) await writeFiles(root, { 'site/a.md': matter(`title: Kiln\ndate: ${date}`) });
    await startPackage(join(root, 'k'), { from: [join(root, 'site')] }, () => {});
    return readFile(path, 'utf8');
  };
  await writeFile(path, (await imported()).replace('Glazes.', 'Slips.'));
  const dated = await imported(DAY);
  expect(dated.match(/date: .*|Slips|conflicts/g)).toEqual([`date: ${DAY}`, 'Slips', `date: ${DAY}`]);
  await writeFile(path, (await imported('2021-03-05')).replace('2021-03-05', '2020-01-01'));
  expect((await imported()).match(/date: .*|conflicts/g)).toEqual(['date: 2020-01-01', 'date: 2021-03-05']);
});

it('adds the date to an edited entry of which a snapshot has only the digest', () => {
  const base = { id: 'a', text: 'Glazes.' };
  const [digest = ''] = mergeBaseOf(base).split(' ');
  expect(mergeFields({ ...base, text: 'Slips.' }, { ...base, date: DAY }, digest)).toEqual({
    updates: new Map([['date', DAY]]),
    conflicts: [],
  });
});
