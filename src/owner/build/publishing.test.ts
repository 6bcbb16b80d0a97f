/** Each case hides a marker word, which must be in no file of the built folder. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { scout } from '../../../test/released/testing.ts';
import { folderOf, serve, SETTINGS, writeFiles, type Files } from '../../../test/support/documents.ts';
import { docx, pdf, xlsx } from '../../../test/support/office.ts';
import { buildSite } from './build.ts';
import { readManifest } from './folder.ts';

// The element's code holds nothing of a package, and copying it for each build would take most of the time.
vi.mock('../files/browser-folder.ts', async () => {
  const [{ mkdtempSync, mkdirSync, writeFileSync }, { tmpdir }] = await Promise.all([
    import('node:fs'),
    import('node:os'),
  ]);
  const folder = mkdtempSync(`${tmpdir()}/scout-browser-`);
  mkdirSync(`${folder}/scout-assets`);
  writeFileSync(`${folder}/scout.js`, '');
  writeFileSync(`${folder}/scout-licenses.md`, '# Licences\n\nThis licence grants no use of a trademark.');
  return { browserFolder: () => folder };
});
vi.mock('./app.ts', () => ({ APP_FILES: [], writeApp: async () => undefined }));

const MARKER = /zebrafish/i;
const SECRET = 'The code word is zebrafish.';
const HOME = '# Shop\n\nWe sell bread in Millbrook.\n';
const page = (matter: string) => `${matter}\n\n${SECRET}\n`;
const fenced = (line: string) => page(`---\n${line}\n---`);

async function project(files: Files, { settings = '', from = '', init = [] as string[] } = {}) {
  const root = await folderOf();
  const [site, folder, out] = ['site', 'k', 'out'].map((name) => join(root, name)) as [string, string, string];
  await writeFiles(site, { 'index.md': HOME, ...files });
  await writeFiles(folder, { 'scout.yaml': SETTINGS + settings });
  const told = await scout('init', folder, '--from', from.startsWith('http') ? from : join(site, from), ...init);
  const built = async (within = out) => {
    const entries = await readdir(within, { recursive: true, withFileTypes: true }).catch(() => []);
    const contents = entries.flatMap((entry) => (entry.isFile() ? readFile(join(entry.parentPath, entry.name)) : []));
    return (await Promise.all(contents))
      .map((bytes) => String(bytes[0] === 0x1f ? gunzipSync(bytes) : bytes))
      .join('\n');
  };
  const build = async (into = out) => {
    await scout('build', folder, '--out', into);
    return built(into);
  };
  const edit = async (path: string, change: (text: string) => string) =>
    writeFile(join(folder, path), change(await readFile(join(folder, path), 'utf8')));
  /** The build and a strict check both fail, and the built folder is as it was. */
  const expectStop = async (message: RegExp) => {
    const before = await built();
    await expect(build()).rejects.toThrow(message);
    expect(await built()).toBe(before);
    onTestFinished(() => void (process.exitCode = undefined));
    expect([await scout('check', folder, '--strict'), process.exitCode]).toEqual([expect.stringMatching(message), 1]);
  };
  return { root, site, folder, out, told, build, built, edit, expectStop };
}

const SNAPSHOT = 'imported/from-site.yaml';
const DEBTS = 'Name,Email,Owes\nZebrafish,z@example.com,$40';
const run = (text: string, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
const STYLES = `<w:styles NS><w:style w:styleId="Note"><w:rPr><w:vanish/></w:rPr></w:style>
  <w:style w:styleId="Aside"><w:basedOn w:val="Note"/></w:style></w:styles>`;
const CV = (details: string) =>
  `# Ada Example\n\n${details}\n\n## Experience\n\nEditor, Fen Press, 2019 to 2021\n\n## Education\n\nHistory at Ely.`;

describe('what the site does not publish', () => {
  it.each<[string, Files]>([
    ['a sheet that no page links to', { 'customers.csv': DEBTS }],
    [
      'a sheet linked only from a comment or a draft',
      { 'c.csv': DEBTS, 'a.md': '<!-- [c](c.csv) -->Hello.', 'b.md': fenced('draft: true') + '[c](c.csv)' },
    ],
    [
      'a sheet whose namesake is linked',
      {
        'c.csv': DEBTS,
        'files/c.csv': 'Name,Price\nRye,$4',
        'a.md': '[One](/files/c.csv), [two](https://other.example/c.csv)',
      },
    ],
    ['a document that no page links to', { 'notes.txt': SECRET, 'plan.docx': 'not even a Word file' }],
    [
      'what git ignores',
      {
        '.gitignore': 'notes/\n*.local.md',
        'notes/a.md': SECRET,
        'b.local.md': SECRET,
        'blog/.gitignore': 'c.md',
        'blog/c.md': SECRET,
      },
    ],
    [
      'what robots.txt disallows',
      {
        'robots.txt': 'User-agent: *\nDisallow: /staff/\nDisallow: /rota',
        'staff/a.html': SECRET,
        'staff.md': SECRET,
        'b.md': fenced('permalink: /rota/'),
      },
    ],
    [
      'what a source folder’s robots.txt disallows',
      { 'static/robots.txt': 'User-agent: *\nDisallow: /staff/', 'content/staff/a.md': SECRET },
    ],
    [
      'what .htaccess protects',
      {
        'members/.htaccess': 'AuthType Basic\nRequire valid-user',
        'members/old/a.html': SECRET,
        '.htaccess': '<Files "b.html">\nDeny from all\n</Files>',
        'b.html': SECRET,
      },
    ],
    ...['private/a.md', 'docs/Internal/a.md', 'vendor/lib/a.md', 'TODO.md', 'AGENTS.md', 'docs/CLAUDE.md'].map(
      (path): [string, Files] => [path, { [path]: SECRET }],
    ),
    ...[
      'status: draft',
      'visibility: private',
      'robots: noindex, follow',
      'publish: false',
      'password: hunter',
      'permalink: false',
      'date: 2999-01-01',
      'publishDate: 2999-01-01T09:00:00Z',
      'expiryDate: 2001-01-01',
      'headless: true',
      '_build:\n  render: never',
    ].map((line): [string, Files] => [line, { 'a.md': fenced(line) }]),
    ['a TOML date that has passed', { 'a.md': page('+++\nexpiryDate = 2001-01-01\n+++') }],
    ['a TOML table', { 'a.md': page('+++\n[build]\nrender = "never"\n+++') }],
    [
      'JSON front matter',
      { 'a.md': page('{\n  "title": "A",\n  "draft": true\n}'), 'b.md': page('---json\n{ "permalink": false }\n---') },
    ],
    [
      'Pelican’s front matter',
      {
        'a.md': page('Title: Soon: a post\nStatus: draft'),
        'b.html': `<meta name="status" content="hidden"><p>${SECRET}`,
      },
    ],
    ['front matter above HTML', { 'a.html': `---\npublished: false\n---\n<p>${SECRET}</p>` }],
    ['a post of the future', { '_posts/2999-01-01-a.md': fenced('title: A') }],
    ['Hugo’s cascade', { 'team/_index.md': '---\ncascade:\n  draft: true\n---', 'team/x/a.md': SECRET }],
    [
      'a cascade in Hugo’s configuration',
      {
        'hugo.toml': '[[cascade]]\n[cascade.build]\nrender = "never"\n[cascade.target]\npath = "/team/**"',
        'content/_index.md': HOME,
        'content/team/a.md': SECRET,
        'archetypes/a.md': SECRET,
      },
    ],
    ['the parts of a headless bundle', { 'bits/index.md': fenced('headless: true'), 'bits/a.md': SECRET }],
    [
      'Jekyll’s exclude and defaults',
      {
        '_config.yml':
          'exclude: [notes, "*.old.md"]\ndefaults:\n- scope: { path: wip }\n  values: { published: false }',
        'notes/a.md': SECRET,
        'x/b.old.md': SECRET,
        'wip/c.md': SECRET,
      },
    ],
    [
      'MkDocs’s drafts',
      {
        'mkdocs.yml': 'site_name: !ENV NAME\ndraft_docs: |\n  later/',
        'docs/index.md': HOME,
        'docs/later/a.md': SECRET,
      },
    ],
    ['what git ignores besides its built pages', { '.gitignore': '*.html\nplan.md', 'plan.md': SECRET }],
    [
      'a template’s comments',
      {
        'a.html': `---\ntitle: A\n---\n{% comment %}<p>${SECRET}</p><a href="c.csv">C</a>{% endcomment %}<p>Hello.`,
        'c.csv': DEBTS,
      },
    ],
    [
      'what is outside a generator’s input',
      {
        'hugo.toml': 'ignoreFiles = ["old"]',
        'content/a.md': HOME,
        'content/old.md': SECRET,
        'NOTES.md': SECRET,
        'docs/a.md': SECRET,
      },
    ],
    [
      'Eleventy’s data files',
      {
        '.eleventyignore': './wip/',
        'wip/a.md': SECRET,
        'm/m.11tydata.js': 'export default { permalink: false };',
        'm/a.md': SECRET,
        'b.md': page('---js\n{ draft: true }\n---'),
      },
    ],
    [
      'Pelican’s default status',
      {
        'pelicanconf.py': "DEFAULT_METADATA = {'status': 'draft'}",
        'content/a.md': SECRET,
        'content/b.md': `Title: B\nStatus: published\n${HOME}`,
      },
    ],
    [
      'what Apache refuses',
      {
        '.htaccess': 'RewriteRule ^staff/ - [F,L]\nRedirect gone /old',
        'staff/a.html': SECRET,
        'old/a.html': SECRET,
        'lan/.htaccess': 'Order allow,deny\nAllow from 10.0.0.0/8',
        'lan/a.html': SECRET,
      },
    ],
    [
      'a CV’s details in other words',
      {
        'a.md': CV('Date of Birth – 14 Zebrafish 1981'),
        'b.md': CV('Am Zebrafishmarkt 5, 53111 Bonn'),
        'c.md': `${CV('Ely')}\n\n## Personal details\n\n1600 Zebrafish Parkway, Ely`,
        'd.md': CV('| Born | Town |\n|-|-|\n| zebrafish | Ely |'),
      },
    ],
    ['a collection that no page shows', { '_leads/a.md': SECRET }],
    ['an old built site', { 'hugo.toml': '', 'public/index.html': `<p>${SECRET}` }],
    [
      'Word text that a style hides',
      {
        'a.md': '[Terms](terms.docx)',
        'terms.docx': docx(
          `<w:p>${run('Pay by Friday.')}${run(SECRET, '<w:rStyle w:val="Note"/>')}</w:p><w:p><w:pPr><w:pStyle w:val="Aside"/></w:pPr>${run(SECRET)}</w:p>`,
          { 'word/styles.xml': STYLES },
        ),
      },
    ],
    [
      'struck cells',
      {
        'a.md': '[Prices](p.xlsx)',
        'p.xlsx': xlsx([
          ['Name', 'Price', 'Size'],
          ['~Old loaf', '$1', 'zebrafish'],
          ['Rye', '$4', '~zebrafish'],
          ['Bun', '$2', 'not ~zebrafish~ small'],
        ]),
      },
    ],
    [
      'a CV’s address',
      {
        'a.md': CV('14 Zebrafish Road, Leeds | ada@example.com'),
        'b.md': CV('Address: Zebrafish House, Leeds'),
        'c.md': CV('3 Zebrafish Rise, Ely'),
      },
    ],
    [
      'a CV’s birthday',
      { 'a.md': CV('Date of birth: 4 Zebrafish 1990'), 'b.md': CV('| | |\n|-|-|\n| Born | zebrafish |') },
    ],
    [
      'the same in PDF and Word',
      {
        'a.md': '[CV](cv.pdf) [Lebenslauf](lebenslauf.docx)',
        'cv.pdf': pdf([
          [18, 50, 700, 'Ada Example'],
          [10, 50, 680, '14 Zebrafish Street, Leeds'],
        ]),
        'lebenslauf.docx': docx(`<w:p>${run('Ada Example, Zebrafishstraße 12, Bonn')}</w:p>`),
      },
    ],
  ])('is not built: %s', async (_, files) => {
    const text = await (await project(files)).build();
    expect(text).toContain('Millbrook');
    expect(text).not.toMatch(MARKER);
  });

  it('is listed, with the way to add it', async () => {
    const { told, folder, build } = await project({
      'customers.csv': DEBTS,
      'bits.md': fenced('headless: true'),
      '_leads/a.md': 'Ring Otto.',
      'private/a.md': 'Tea at four.',
      'private/b.md': 'Cake at five.',
    });
    for (const path of ['customers.csv', 'bits.md', '_leads/', 'private/', '--include']) expect(told).toContain(path);
    expect(
      await scout('init', folder, '--include', 'customers.csv', '--include', '_leads', '--include', 'private/a.md'),
    ).toMatch(/Public \(en\): 3 pages.*\n {2}customers.csv: Name, Email, Owes\n/);
    const text = await build();
    for (const words of ['Zebrafish', 'Otto', 'Tea at four']) expect(text).toContain(words);
    expect(text).not.toMatch(/Cake|code word/);
  });

  it('is not taken along with a namesake, or with a folder that is named', async () => {
    const files = {
      'p.csv': 'Name,Price\nRye,$4',
      'trade/p.csv': DEBTS,
      'internal/a.md': 'Tea at four.',
      'internal/pay.csv': DEBTS,
    };
    const text = await (await project(files, { init: ['--include', 'p.csv', '--include', 'internal'] })).build();
    expect([/Rye.*Tea at four/.test(text), MARKER.test(text)]).toEqual([true, false]);
  });

  it('is not a sheet beside pages that Scout cannot read, or that have gone', async () => {
    await expect(project({ 'shop/index.php': '<?php', 'shop/c.csv': DEBTS }, { from: 'shop' })).rejects.toThrow(
      /no page links to it: c.csv/,
    );
    const { site, build } = await project({ 'memo.txt': SECRET });
    await rm(join(site, 'index.md'));
    await build();
    await writeFiles(site, { 'more.txt': SECRET });
    expect(await build()).not.toMatch(MARKER);
  });

  it('is not a translation that the main package excludes', async () => {
    const { folder, build, edit } = await project({
      'de/index.md': 'Wir backen.',
      'old.md': 'Old.',
      'de/old.md': SECRET,
    });
    await writeFile(join(folder, 'languages/de/scout.yaml'), SETTINGS.replace(': en', ': de'));
    expect(await build()).toMatch(MARKER);
    await edit('scout.yaml', (text) => `${text}exclude: [de/old.md]`);
    expect(await build()).not.toMatch(MARKER);
  });

  it('is not Scout’s own output, at the second build', async () => {
    const { site, build } = await project({});
    await build(join(site, 'scout'));
    expect(await build()).not.toMatch(/"text":"[^"]*trademark/);
  });

  it('is not the list of private topics', async () => {
    const { build, folder } = await project({}, { settings: 'private: [zebrafish lawsuit]' });
    expect(await build()).not.toMatch(/zebrafish|lawsuit/i);
    expect(await scout('ask', folder, 'any news of the lawsuits about zebrafish')).toContain('refused');
  });
});

describe('what the site publishes', () => {
  it.each<[string, Files, string?]>([
    [
      'a sheet linked from a menu',
      { 'a.html': '<nav><a href="/price%20list.csv?v=2">Prices</a></nav><p>Hello.', 'price list.csv': DEBTS },
    ],
    [
      'a file linked through a template',
      { 'x/a.md': '[List]({{ "/files/c.csv" | relative_url }})', 'static/files/c.csv': DEBTS },
    ],
    ['an ignored folder that the owner names', { '.gitignore': 'dist', 'dist/a.html': `<p>${SECRET}` }, 'dist'],
    ['a sheet that the owner names', { 'c.csv': DEBTS }, 'c.csv'],
    [
      'a page that overrides a cascade',
      { 'team/_index.md': '---\ncascade: { draft: true }\n---', 'team/a.md': fenced('draft: false') },
    ],
    [
      'a future post, where the generator shows those',
      { '_config.yml': 'future: true', '_posts/2999-01-01-a.md': SECRET },
    ],
    ['a page whose status is no secret', { 'a.md': fenced('status: new\ndate: 2001-01-01\nvisibility: public') }],
    ['a page that opens with a label', { 'a.md': `Note: ${SECRET}` }],
    [
      'a page beside a protected file',
      { '.htaccess': '<FilesMatch "\\.(env|log)$">\nRequire all denied\n</FilesMatch>', 'a.html': SECRET },
    ],
    ['a collection with pages', { '_config.yml': 'collections: { guides: { output: true } }', '_guides/a.md': SECRET }],
    [
      'a page that only sounds like a CV',
      { 'resume.md': '# Classes resume in May\n\nAll are at 14 Zebrafish Road, Leeds.' },
    ],
    ['a CV’s own achievements', { 'a.md': `${CV('Winner of 3 Zebrafish Awards, speaker')}` }],
    [
      'a folder that Apache opens again',
      {
        '.htaccess': 'Require  all granted',
        'a/.htaccess': 'Require valid-user',
        'a/b/.htaccess': 'Require all granted',
        'a/b/c.html': SECRET,
      },
    ],
    [
      'a file linked from a template',
      { '_includes/nav.html': '<a href="{{ site.baseurl }}{% link files/c.csv %}">C</a>', 'files/c.csv': DEBTS },
    ],
    ['a page that opens with a date', { 'a.md': `Date: 14 June 2999\nVenue: ${SECRET}` }],
    ['a shop’s address', { 'visit.md': 'We are at 14 Zebrafish Road, Leeds.' }],
  ])('is built: %s', async (_, files, from) => expect(await (await project(files, { from })).build()).toMatch(MARKER));

  it('includes a collection that a page shows, with the fields that it shows', async () => {
    const { build } = await project({
      'cv.md': '---\npermalink: /cv/\n---\n{% for job in site.jobs %}{{ job.employer }} {{ job.content }}{% endfor %}',
      '_jobs/a.md': '---\ntitle: Editor\nemployer: Fen Press\nsalary: zebrafish\n---\nCut the backlog.',
    });
    const text = await build();
    expect(text).toMatch(/Employer: Fen Press.*Cut the backlog.*"\/cv\/"/);
    expect(text).not.toMatch(MARKER);
  });

  it('is better known from a built site, if that is there', async () =>
    expect((await project({ '_config.yml': '', '_site/index.html': '<p>Built.' })).told).toMatch(/--from \S+_site/));
});

describe('what is withdrawn', () => {
  const ROWS = ['Name,Price', ...Array.from({ length: 40 }, (_, at) => `Zebrafish ${at},$${at}`)].join('\n');
  const LARGE = Array.from({ length: 9 }, (_, at) => `## Part ${at}\n\n${SECRET} It is number ${at}.`).join('\n\n');

  it.each<[string, (site: string) => Promise<unknown>]>([
    ['a deleted file', (site) => Promise.all(['p.csv', 'a.md'].map((name) => rm(join(site, name))))],
    [
      'a page marked private, with the file that it linked to',
      (site) => writeFiles(site, { 'a.md': `---\nprivate: true\n---\n${LARGE} [p](p.csv)` }),
    ],
    ['a page that git now ignores', (site) => writeFiles(site, { '.gitignore': 'a.md' })],
  ])('is gone at the next build, with the owner’s edits to it: %s', async (_, withdraw) => {
    const { site, folder, build, edit } = await project({ 'p.csv': ROWS, 'a.md': `${LARGE} [Prices](p.csv)` });
    await edit(SNAPSHOT, (text) => text.replace('number 3', 'number three').replace('price: $7', 'price: $8'));
    await writeFiles(folder, {
      'own.yaml': 'entities: [{ id: zebrafish-1, name: Zebrafish 1, aliases: [stripy] }]',
      'corrections.yaml': 'corrections: [{ question: which zebrafish, source: a/part-1 }]',
    });
    expect(await build()).toMatch(/stripy.*number three/);
    // A conflict that is still open goes with its source too.
    await writeFiles(site, { 'p.csv': ROWS.replace('$7', '$$9') });
    await expect(build()).rejects.toThrow('conflict');
    await withdraw(site);
    await writeFiles(site, { 'index.md': HOME.replace('bread', 'rolls') });
    for (const text of [await build(), await build()])
      expect([MARKER.test(text), text.includes('rolls')]).toEqual([false, true]);
    expect(await readFile(join(folder, SNAPSHOT), 'utf8')).toContain('number three');
  });

  it('is gone once its date has passed, though no file has changed', async () => {
    const { build } = await project({ 'a.md': fenced('expiryDate: 2990-01-01') });
    expect(await build()).toMatch(MARKER);
    vi.useFakeTimers({ toFake: ['Date'], now: new Date('2991-01-01') });
    onTestFinished(() => void vi.useRealTimers());
    expect(await build()).not.toMatch(MARKER);
  });

  it.each([401, 403, 302, 200])(
    'is gone when a web page answers %i, even if another fails and nothing links to it',
    async (status) => {
      let isPrivate = false;
      const origin = await serve(({ url }, response) => {
        const send = (code: number, body = '') =>
          response.writeHead(code, { 'Content-Type': 'text/html', Location: '/' }).end(body);
        if (url === '/')
          return send(
            200,
            `<p>We sell bread in Millbrook. <a href="/b">B</a> ${isPrivate ? '' : '<a href="/a">A</a>'}`,
          );
        if (url === '/b') return send(isPrivate ? 500 : 200, '<p>We close at five.');
        if (url !== '/a') return send(404);
        const sections = [1, 2, 3, 4].map((at) => `<h2>Part ${at}</h2><p>${SECRET} It is number ${at}.`).join('');
        return send(isPrivate ? status : 200, (isPrivate ? '<meta name="robots" content="noindex">' : '') + sections);
      });
      const { folder, build } = await project({}, { from: origin });
      expect(await build()).toMatch(MARKER);
      isPrivate = true;
      await scout('init', folder);
      const text = await build();
      expect([MARKER.test(text), text.includes('close at five')]).toEqual([false, true]);
    },
  );

  it('is gone from what a killed build left', async () => {
    const { out, build } = await project({});
    await build();
    await writeFiles(out, {
      [`scout-assets/.bundle-${'0'.repeat(16)}.json.${spawnSync(process.execPath, ['-v']).pid}`]: SECRET,
    });
    await mkdir(join(out, '.scout-lock'));
    await utimes(join(out, '.scout-lock'), 0, 0);
    expect(await build()).not.toMatch(MARKER);
  });

  it('leaves one whole build after several at once', async () => {
    const [{ folder, out }, other] = [await project({}), await project({ 'a.md': 'Another page.' })];
    vi.spyOn(console, 'log').mockImplementation(() => undefined);
    await Promise.all([folder, other.folder, folder].map((each) => buildSite([each], out)));
    const { bundle } = (await readManifest(out))!.packages[0];
    expect((await readdir(join(out, 'scout-assets'))).map((name) => `scout-assets/${name}`)).toEqual([bundle]);
    expect(existsSync(join(out, '.scout-lock'))).toBe(false);
  });
});

describe('where Scout cannot tell, the build stops', () => {
  const COSTS = 'Name,Price,Supplier cost\nRye,$7.50,zebrafish';
  const named = { init: ['--include', 'p.csv'] };

  it('at a misspelt exclusion', async () => {
    const { expectStop, edit, build } = await project(
      { 'p.csv': COSTS },
      { ...named, settings: 'exclude: [suplier cost]' },
    );
    await expectStop(/"suplier cost" under "exclude" matches no/);
    await edit('scout.yaml', (text) => text.replace('suplier', 'supplier'));
    expect(await build()).not.toMatch(MARKER);
  });

  it('but not at one that names a column of a sheet that is left out', async () =>
    expect(
      await (
        await project(
          { 'p.csv': COSTS, 'internal/a.md': SECRET },
          { settings: 'exclude: [supplier cost, internal/**]' },
        )
      ).build(),
    ).not.toMatch(MARKER));

  it.each(['site', 'k'])(
    'at a renamed or new column of a sheet in %s, until it is excluded or accepted',
    async (place) => {
      const { root, folder, expectStop, edit, build } = await project(place === 'site' ? { 'p.csv': COSTS } : {}, {
        ...named,
        settings: 'exclude: [supplier cost]',
      });
      await writeFiles(root, { [`${place}/p.csv`]: COSTS });
      await build();
      await writeFiles(root, { [`${place}/p.csv`]: 'Name,Price,Cost,Flour\nRye,$7.50,zebrafish,spelt' });
      await scout('init', folder);
      await expectStop(/new since the last build: "Cost", "Flour"/);
      await edit('scout.yaml', (text) => text.replace('supplier cost', 'cost'));
      await expectStop(/new since the last build: "Flour"/);
      expect(await scout('init', folder, '--accept')).toContain('p.csv: Name, Price, Flour\n');
      const text = await build();
      expect([MARKER.test(text), text.includes('spelt')]).toEqual([false, true]);
    },
  );

  it('at a new sheet in a folder that has no pages', async () => {
    const { site, expectStop } = await project({ 'data/p.csv': COSTS }, { from: 'data' });
    await writeFiles(site, { 'data/customers.csv': DEBTS });
    await expectStop(/customers.csv:1: .*new since the last build: "Name", "Email", "Owes"/);
  });

  it.each<[string, Files, string, RegExp]>([
    ['an edit', {}, SNAPSHOT, /^conflicts:[^]*?(?=^imported)/m],
    [
      'an entity of the same id',
      { 'own.yaml': 'entities: [{ id: rye, name: Rye, facts: { price: $7.75 } }]' },
      '.published.yaml',
      /^ {4}price:[^]*/m,
    ],
  ])('when the source has changed under %s, until the owner has chosen', async (_, own, record, entry) => {
    const { site, folder, expectStop, edit, build } = await project({ 'p.csv': 'Name,Price\nRye,$7.50' }, named);
    await writeFiles(folder, own);
    if (record === SNAPSHOT) await edit(SNAPSHOT, (text) => text.replace('7.50', '7.75'));
    expect(await build()).toContain('$7.75');
    await writeFiles(site, { 'p.csv': 'Name,Price\nRye,$12' });
    await expectStop(/"\$7.75", but its source now says "\$12"/);
    await expectStop(/conflict/);
    await edit(record, (text) => text.replace(entry, ''));
    expect(await build()).toContain('$7.75');
  });

  it('when a source is missing, unless the owner keeps its last import', async () => {
    const { site, expectStop, edit, build } = await project({ 'a.md': SECRET });
    await rm(site, { recursive: true });
    await expectStop(/there is nothing to read at \.\.\/site/);
    await edit('scout.yaml', (text) => `${text}include: [${SNAPSHOT}]`);
    expect(await build()).toMatch(MARKER);
  });

  it('at example keys, which init reports and accepts in one step', async () => {
    const key = (digit: string) =>
      `# Keys\n\nSend \`ghp_${`a1B2c3D4e${digit}`.repeat(4).slice(0, 36)}\` with each request.`;
    const { told, folder, expectStop, build } = await project({ 'a.md': key('5'), 'b.md': key('6') });
    expect(told).toMatch(/looks like a secret[^]*--accept/);
    await expectStop(/looks like a secret/);
    await scout('init', folder, '--accept');
    expect(await build()).toContain('ghp_');
  });
});
