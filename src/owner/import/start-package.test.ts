import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { folderOf, serve, writeFiles, type Files } from '../../../test/support/documents.ts';
import { loadPackage, translationsOf } from '../package/load-package.ts';
import { startPackage, type StartOptions } from './start-package.ts';

const PAGE =
  '## Hours\n\nWe open every day at 8.\n\n## Dogs\n\nDogs are welcome here on a lead.\n\n## Fee\n\nThe entry fee is $5.\n';

async function started(files: Files, options: StartOptions = {}) {
  const root = await folderOf();
  const [site, folder] = [join(root, 'site'), join(root, 'k')];
  await writeFiles(site, files);
  const told: string[] = [];
  const start = (more: StartOptions = {}) => startPackage(folder, more, (line) => told.push(line));
  await start({ from: [site], include: ['p.csv'], ...options });
  const snapshot = join(folder, 'imported/from-site.yaml');
  const edit = async (change: (text: string) => string) =>
    writeFile(snapshot, change(await readFile(snapshot, 'utf8')));
  const texts = async () => (await loadPackage(folder)).bundle.passages.map(({ text }) => text);
  return { site, folder, snapshot, told, start, edit, texts };
}

describe('importing again', () => {
  it('changes nothing when nothing has changed', async () => {
    const { snapshot, start } = await started({ 'a.md': PAGE, 'p.csv': 'Name,Price,2024,Sizes\nRye,1.50,yes,S|M' });
    const before = await readFile(snapshot, 'utf8');
    await start();
    expect(await readFile(snapshot, 'utf8')).toBe(before);
  });

  it('follows the source, and keeps what the owner edited, added, deleted and noted', async () => {
    const { site, folder, snapshot, told, start, edit, texts } = await started({ 'a.md': PAGE });
    await writeFiles(folder, { 'scout.yaml': 'format: 1\nname: Mine\nlanguage: en\n' });
    await edit((text) =>
      text
        .replace('at 8.', 'at 8 sharp. # checked')
        .replace(/ {2}- id: a\/dogs[^]*?#dogs\n/, '  - id: mine\n    text: My own.\n'),
    );
    await writeFiles(site, { 'a.md': PAGE.replace('at 8', 'at 9').replace('$5', '$6'), 'b.md': 'A new page.' });
    await start({ from: [site] });
    expect((await texts()).sort()).toEqual([
      'A new page.',
      'My own.',
      'The entry fee is $6.',
      'We open every day at 8 sharp.',
    ]);
    expect(told.join()).toContain('1 added, 1 changed, 0 removed');
    expect(await unsettled(folder)).toMatch(/text of "a\/hours" to "[^"]*at 8 sharp."[^]*now says "[^"]*at 9."/);
    expect(await readFile(snapshot, 'utf8')).toContain('# checked');
    expect((await loadPackage(folder)).bundle.settings.name).toBe('Mine');
  });

  const [RYE, DEARER] = ['Name,Price,Size\nRye,$4,large', 'Name,Price,Size\nRye,$5,large'];
  const rye = async (folder: string) => (await loadPackage(folder)).bundle.entities[0];
  const unsettled = async (folder: string) => (await loadPackage(folder)).unsettled.map(({ cause }) => cause).join();

  it.each([
    ['today', (text: string) => text],
    [
      'with one digest for each entry',
      (text: string) => text.replace('format: 3', 'format: 2').replace(/(=rye: \w+) .*/, '$1'),
    ],
  ])('follows a price past the owner’s alias, in a snapshot of %s', async (_, written) => {
    const { site, folder, edit } = await started({ 'p.csv': RYE });
    await edit((text) => written(text).replace('name: Rye', 'name: Rye\n    aliases: [black bread]'));
    await writeFiles(site, { 'p.csv': DEARER });
    expect(await rye(folder)).toMatchObject({ aliases: ['black bread'], facts: { price: ['$5'] } });
    expect(await unsettled(folder)).toBe('');
  });

  it('merges one fact of the owner’s with another of the source’s', async () => {
    const { site, folder, edit } = await started({ 'p.csv': RYE });
    await edit((text) => text.replace('large', 'huge'));
    await writeFiles(site, { 'p.csv': DEARER });
    expect((await rye(folder))?.facts).toEqual({ price: ['$5'], size: ['huge'] });
  });

  it.each([
    ['taking the source’s value', (text: string) => text.replace('$3', '$$5'), '$5'],
    ['deleting the conflict', (text: string) => text.replace(/^conflicts:[^]*?(?=^imported)/m, ''), '$3'],
  ])('reports a conflict until it is settled by %s', async (_, settle, price) => {
    const { site, folder, edit, start } = await started({ 'p.csv': RYE });
    await edit((text) => text.replace('$4', '$$3'));
    await writeFiles(site, { 'p.csv': DEARER });
    await start();
    await start();
    expect(await unsettled(folder)).toMatch(/the price of "rye" to "\$3".* now says "\$5"/);
    await edit(settle);
    await start();
    expect([await unsettled(folder), (await rye(folder))?.facts?.price]).toEqual(['', [price]]);
  });

  it('reports a conflict on an entity that shares its id with a passage', async () => {
    const { site, folder, edit } = await started({ 'p.csv': RYE });
    await edit((text) =>
      text.replace('$4', '$$3').replace(/^passages:.*/m, 'passages:\n  - id: rye\n    text: It keeps for a week.'),
    );
    await writeFiles(site, { 'p.csv': DEARER });
    expect(await unsettled(folder)).toContain('the price of "rye"');
  });

  it('drops a conflict once the source has come round', async () => {
    const { site, folder, edit } = await started({ 'p.csv': RYE });
    await edit((text) => text.replace('$4', '$$3'));
    await writeFiles(site, { 'p.csv': DEARER });
    expect(await unsettled(folder)).toContain('conflict');
    await writeFiles(site, { 'p.csv': RYE.replace('4', '3') });
    expect(await unsettled(folder)).toBe('');
  });

  it('gives a phrasing to the section that takes its own’s place, and publishes only that', async () => {
    const { site, folder, edit } = await started({ 'a.md': PAGE });
    await edit((text) => text.replace('title: Fee', 'title: Fee\n    phrasings: [is it dear]'));
    await writeFiles(site, { 'a.md': PAGE.replace('$5', '$6') });
    await loadPackage(folder);
    await writeFiles(site, { 'a.md': PAGE.replace('$5', '$6').replace('## Fee', '## Tickets') });
    expect((await loadPackage(folder)).bundle.passages.slice(2)).toMatchObject([
      { title: 'Tickets', text: 'The entry fee is $6.', phrasings: ['is it dear'] },
    ]);
  });

  it.each(['<h1>Back soon</h1><p>Down for maintenance.</p>', ''])(
    'keeps an import when its site answers "%s"',
    async (outage) => {
      let page = '<h2>Hours</h2><p>We open at 8.</p><h2>Dogs</h2><p>Dogs may come in.</p>';
      const origin = await serve(({ url }, response) =>
        response.writeHead(url === '/' ? 200 : 404, { 'Content-Type': 'text/html' }).end(page),
      );
      const { start, texts } = await started({}, { from: [origin] });
      page = outage;
      await expect(start()).rejects.toThrow(/2 of the 2 entries .* --force/);
      expect(await texts()).toEqual(['We open at 8.', 'Dogs may come in.']);
      await start({ force: true });
      expect(await texts()).toEqual(outage ? ['Down for maintenance.'] : []);
    },
  );

  it('names the files that have vanished', async () => {
    const { site, folder } = await started({ 'a.md': PAGE, 'b.md': 'It stays.' });
    await rm(join(site, 'a.md'));
    const { bundle, notes } = await loadPackage(folder);
    expect([bundle.passages.length, notes.join()]).toEqual([1, expect.stringContaining('with their entries: a.md')]);
  });

  it('takes pages that have moved for no loss', async () => {
    const { site, folder } = await started({ 'a.md': PAGE });
    await rm(join(site, 'a.md'));
    await writeFiles(site, { 'visit/b.md': PAGE });
    expect((await loadPackage(folder)).bundle.passages[0]?.url).toBe('/visit/b#hours');
  });

  it('follows a change to a style sheet', async () => {
    const page = '<link rel="stylesheet" href="/_assets/a.css?v=1"><p class="offer">Tea is free.</p><p>We bake.</p>';
    const { site, texts } = await started({ 'shop/a.html': page, '_assets/a.css': '.offer{color:red}' });
    expect(await texts()).toEqual(['Tea is free.\n\nWe bake.']);
    await writeFiles(site, { '_assets/a.css': '.offer{display:none}' });
    expect(await texts()).toEqual(['We bake.']);
  });

  it('reads a style sheet whose name has accents', async () => {
    const page = '<link rel="stylesheet" href="diseño.css"><p class="offer">Tea is free.</p><p>We bake.</p>';
    const { texts } = await started({
      'a.html': `<meta charset="utf-8">${page}`,
      'diseño.css': '.offer{display:none}',
    });
    expect(await texts()).toEqual(['We bake.']);
  });

  it('clears away what a killed import left', async () => {
    const { folder, start } = await started({ 'a.md': PAGE });
    await writeFiles(folder, { [`imported/.from-site.yaml.${spawnSync(process.execPath, ['-v']).pid}`]: 'passa' });
    await start();
    expect(await readdir(join(folder, 'imported'))).toEqual(['from-site.yaml']);
  });

  it('happens by itself when a package is read', async () => {
    const { site, texts } = await started({ 'a.md': 'The old text.', 'b.md': 'A page that goes.' });
    await writeFiles(site, { 'a.md': 'The new text.' });
    await rm(join(site, 'b.md'));
    expect(await texts()).toEqual(['The new text.']);
  });

  it('uses the last import where the source is not there', async () => {
    const { site, folder } = await started({ 'a.md': 'The text.' });
    await rm(site, { recursive: true });
    expect(await loadPackage(folder)).toMatchObject({
      bundle: { passages: [{ text: 'The text.' }] },
      missing: [{ cause: expect.stringContaining('nothing to read') }],
    });
  });

  it('leaves the package whole when a file is corrupt', async () => {
    const { site, snapshot, start } = await started({ 'a.md': PAGE });
    const before = await readFile(snapshot, 'utf8');
    await writeFiles(site, { 'a.md': '[Changed](b.docx).', 'b.docx': 'broken' });
    await expect(start()).rejects.toThrow('b.docx:1: is corrupt');
    expect(await readFile(snapshot, 'utf8')).toBe(before);
  });

  it('keeps a page that fails on a second crawl, and excludes one without a crawl', async () => {
    let status = 200;
    const origin = await serve(({ url }, response) => {
      const page = { '/': '<p>The <a href="/b">home</a> page.</p>', '/b': '<p>The other page.</p>' }[url!];
      response.writeHead(!page ? 404 : url === '/b' ? status : 200, { 'Content-Type': 'text/html' }).end(page);
    });
    const { folder, start, texts } = await started({}, { from: [origin] });
    status = 500;
    await start();
    expect((await loadPackage(folder)).bundle.passages[1]).toMatchObject({
      text: 'The other page.',
      url: `${origin}/b`,
    });
    await writeFiles(folder, { 'scout.yaml': 'format: 1\nname: A\nlanguage: en\nexclude: /b\n' });
    expect(await texts()).toEqual([expect.stringMatching(/^The \[home]\(.*\) page\.$/)]);
  });
});

describe('starting a package', () => {
  it('passes over drafts, dotfiles, configuration and excluded files', async () => {
    const hidden = [
      'drafts/a.md',
      '.notes.md',
      '_layout.html',
      'node_modules/x/a.md',
      'robots.txt',
      'README.md',
      'old/a.md',
    ];
    const files = {
      ...Object.fromEntries(hidden.map((path) => [path, 'Hidden.'])),
      'package.json': '{}',
      'docs/_index.md': 'Shown.',
    };
    const { folder } = await started(files, { exclude: ['old/'], base: 'https://site.example/v2' });
    expect((await loadPackage(folder)).bundle.passages).toMatchObject([
      { text: 'Shown.', url: 'https://site.example/v2/docs/' },
    ]);
  });

  it('passes over a repository’s papers, and not a site’s own page on conduct', async () => {
    const files = {
      'README.md': 'Run it.',
      'CODE_OF_CONDUCT.md': 'Be kind.',
      'code-of-conduct.md': 'No shouting.',
      'old.odt': '',
    };
    const { texts, told } = await started(files);
    expect(await texts()).toEqual(['No shouting.']);
    expect(told.join()).toMatch(/developers: CODE_OF_CONDUCT.md, README.md.*does not read: old.odt/);
  });

  it.each([
    [['versioned_docs/version-1.9/a.md', 'docs/a.md'], 'versioned_docs/version-1.10/a.md', '/docs/a'],
    [['v9/a.md', 'next/a.md', 'v11-beta/a.md'], 'v10/a.md', '/v10/a'],
    [['docs/2.x/a.md', 'docs/next/a.md'], 'docs/a.md', '/docs/a'],
    [['en/3.1/a.md', 'en/latest/a.md'], 'en/stable/a.md', '/en/stable/a'],
  ])('takes none of %s, but %s', async (others, current, url) => {
    const files = Object.fromEntries(
      [...others, current].map((path) => [
        path,
        `# Limits\n\nAs of ${path.length}, ${path === current ? 'ten' : 'two'}.`,
      ]),
    );
    const { folder } = await started({ ...files, 'versions.json': '["1.10", "1.9"]' });
    expect((await loadPackage(folder)).bundle.passages).toMatchObject([{ url, text: expect.stringContaining('ten') }]);
  });

  it('keeps the notes of every release', async () =>
    expect(
      await (
        await started({ 'notes/1.0/index.md': '# One\n\nFirst.', 'notes/2.0/index.md': '# Two\n\nSecond.' })
      ).texts(),
    ).toHaveLength(2));

  const alternates =
    '<link rel="alternate" hreflang="x-default" href="/fr/"><link rel="alternate" hreflang="fr" href="/fr/">';
  it.each([
    [
      {
        'de/index.html': `<html lang="de">${alternates}<p>Hallo.</p>`,
        'fr/index.html': `<html lang="fr">${alternates}<p>Salut.</p>`,
      },
      'fr',
      'Salut.',
    ],
    [{ 'about.md': 'Hello.', 'about.de.md': 'Hallo.' }, 'en', 'Hello.'],
    [{ 'docs/a.md': 'Hello.', 'de/docs/a.md': 'Hallo.' }, 'en', 'Hello.'],
  ])('makes a package for each language (%#)', async (files, language, text) => {
    const { folder, start } = await started(files);
    await start();
    const bundles = await Promise.all(
      [folder, ...(await translationsOf(folder))].map(async (each) => (await loadPackage(each)).bundle),
    );
    expect(bundles).toMatchObject([
      { settings: { language }, passages: [{ text }] },
      { settings: { language: 'de' }, passages: [{ text: 'Hallo.' }] },
    ]);
  });

  it('takes a department’s folder for no language', async () =>
    expect(await (await started({ 'a.md': 'We bake.', 'it/laptops.md': 'Ask for one.' })).texts()).toHaveLength(2));

  it('counts what it leaves out, and says when a site needs a browser', async () => {
    const { told } = await started({
      'a.html': '<p hidden>Old.</p><p hidden>Older.</p><p>Now <s>$9</s> $5.</p>',
      'b.html': '<div id="app"></div><script src="app.js"></script>',
    });
    expect(told).toEqual(
      expect.arrayContaining([
        'Hidden text: 2 left out, in a.html (2).',
        'Struck-out text: 1 left out, in a.html (1).',
        expect.stringMatching(/^b.html: drawn by script.*--render/),
      ]),
    );
  });

  it('takes the language from the text', async () => {
    const text =
      'Nuestra panadería abre todos los días por la mañana y cierra a las tres de la tarde. Los perros son bienvenidos en la terraza. ';
    expect((await loadPackage((await started({ 'a.md': text.repeat(3) })).folder)).bundle.settings.language).toBe('es');
  });

  it('makes a CV’s person the subject', async () => {
    const { folder } = await started({ 'resume.json': '{"basics": {"name": "Ada Example"}}' });
    expect((await loadPackage(folder)).bundle.settings).toMatchObject({
      name: 'Ada Example',
      persona: { voice: 'third', subject: 'ada-example' },
    });
  });

  it('makes an empty package that compiles', async () => {
    expect(await (await started({}, { from: undefined })).texts()).toEqual([]);
  });

  it.each([
    ['nowhere', 'There is no file or folder'],
    ['a.odt', 'is of a type that Scout does not read'],
    ['empty.md', 'has nothing to import'],
  ])('writes nothing for %s', async (name, message) => {
    const root = await folderOf({ 'a.odt': 'x', 'empty.md': '' });
    await expect(startPackage(join(root, 'k'), { from: [join(root, name)] }, () => {})).rejects.toThrow(message);
    expect(existsSync(join(root, 'k'))).toBe(false);
  });

  it.each([
    ['shop.example/about.html', /A web address starts with/],
    ['missing-menu.pdf', /missing-menu\.pdf\.$/],
  ])('tells a bare host from a missing file: %s', async (from, message) => {
    await expect(startPackage(await folderOf(), { from: [from] }, () => {})).rejects.toThrow(message);
  });
});
