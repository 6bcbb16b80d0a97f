import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { folderOf, type Files } from '../../../test/support/documents.ts';
import { startPackage } from './start-package.ts';

const FOLDER = 'Folder';
const page = (title: string, text = 'We fire pots every week.', head = ''): string =>
  `<title>${title}</title>${head}<p>${text}</p>`;
const CV = '# Ida Brandt\n\n## Experience\n\nEditor, Fen Press, 2019 to 2021';

async function nameOf(site: Files): Promise<unknown> {
  const root = await folderOf(Object.fromEntries(Object.entries(site).map(([path, text]) => [`folder/${path}`, text])));
  await startPackage(join(root, 'k'), { from: [join(root, 'folder')] }, () => {});
  return parse(await readFile(join(root, 'k/scout.yaml'), 'utf8')).name;
}

it.each<[string, Files, string]>([
  [
    'a declared name first',
    {
      '_config.yml': 'title: Other',
      'index.html': page('Home | Pots'),
      'a.html': page('Clay | Pots', undefined, '<meta property="og:site_name" content="Kiln">'),
    },
    'Kiln',
  ],
  [
    'a title that completes a first name',
    { 'index.html': page('Ida Brandt-Oke', 'I’m Ida, and I fire pots.'), 'a.html': page('Clay') },
    'Ida Brandt-Oke',
  ],
  ['Jekyll’s title', { '_config.yml': 'title: Kiln', 'index.html': page('Home | Pots') }, 'Kiln'],
  ['Hugo’s title', { 'hugo.toml': 'title = "Kiln"', 'content/_index.md': 'We fire pots.' }, 'Kiln'],
  ['MkDocs’ name', { 'mkdocs.yml': 'site_name: Kiln', 'docs/index.md': 'We fire pots.' }, 'Kiln'],
  [
    'the shared piece of the titles, on either side',
    { 'index.html': page('Kiln - Fine Pots'), 'a.html': page('Clay - Kiln'), 'b.html': page('Kiln | Glaze') },
    'Kiln',
  ],
  [
    'the name, not the motto or the part of the site',
    { 'a.html': page('Docs | Red Kiln | Pots', 'Ask Red Kiln.'), 'b.html': page('Docs | Red Kiln | Pots') },
    'Red Kiln',
  ],
  ['the name in a lone title', { 'index.html': page('Red Kiln – Pots for every day') }, 'Red Kiln'],
  [
    'the subject of the home page’s summary',
    { 'index.md': '---\nsubtitle: Red Kiln is a pottery.\n---\nCome in.', 'a.md': 'Join Red Kiln today.' },
    'Red Kiln',
  ],
  [
    'the subject of the about page',
    { 'index.md': 'Come in.', 'about/index.md': 'Atelier du Four est une poterie.', 'a.md': 'Join Atelier du Four.' },
    'Atelier du Four',
  ],
  [
    'the full name of who speaks',
    { 'index.md': '# Hi, I’m Ida.\n\nI’m Ida Brandt, a potter.', 'a.md': 'Pots by Ida Brandt. Write to Ida.' },
    'Ida Brandt',
  ],
  [
    'the subject of an introduction under a banner',
    {
      '1.html': page('Introduction', 'Manual</p><p>«KilnLog» is free.'),
      'a.md': 'Run KilnLog.',
      'b.md': 'Quit KilnLog.',
    },
    'KilnLog',
  ],
  ['the heading of a CV', { 'cv.md': CV, 'index.md': 'Books edited by Ida Brandt.' }, 'Ida Brandt'],
  [
    'what most pages speak of, without a home page',
    { 'a.md': 'Festival of Clay 2031 is coming.', 'b.md': 'Festival of Clay is free.', 'c.md': 'Bring boots.' },
    'Festival of Clay',
  ],
])('takes %s', async (_, site, name) => expect(await nameOf(site)).toBe(name));

it.each<[string, Files]>([
  ['one inner page’s title', { 'index.md': 'Come in.', 'a.html': page('Clay - Prices') }],
  ['a template’s default title', { 'index.html': page('Document'), 'a.html': page('Document') }],
  ['a title with two names', { 'index.html': page('Red Kiln | Fine Pots') }],
  ['a name that no other page has', { 'index.md': 'Red Kiln is a pottery.', 'a.md': 'Come in.' }],
  ['a common noun', { 'index.md': 'Parking is a problem.', 'a.md': 'Parking costs $2. Pay for parking here.' }],
  ['a thing pointed at', { 'index.md': 'Our Shop is a barn.', 'a.md': 'Visit Our Shop.' }],
  ['a passing remark', { 'index.md': 'Mill Lane is closed.', 'a.md': 'Use Mill Lane.', 'b.md': 'Hi.', 'c.md': 'Go.' }],
  ['one of the staff', { 'about.md': 'We fire pots.\n\nIda Brandt is the owner.', 'index.md': 'Ask Ida Brandt.' }],
  ['a firm’s one CV', { 'cv.md': CV, 'index.md': 'We print.', 'a.md': 'Ask Ida Brandt.', 'b.md': 'We bind.' }],
])('takes no name from %s', async (_, site) => expect(await nameOf(site)).toBe(FOLDER));
