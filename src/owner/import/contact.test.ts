import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { folderOf } from '../../../test/support/documents.ts';
import { startPackage } from './start-package.ts';

const HOME = '<h1>Kiln</h1><p>We fire pots every week.</p>';

it.each([
  [
    'its contact page',
    { 'index.html': HOME, 'contact/index.html': '<h1>Write to us</h1><p>Use the form, or ask at the desk.</p>' },
    { text: 'Write to us', url: '/contact/' },
  ],
  [
    'the address in its footer',
    {
      'index.html': `<main>${HOME}</main><footer><p>Questions? <a href="mailto:desk@kiln.test">Email us</a></p></footer>`,
    },
    { text: 'desk@kiln.test', url: 'mailto:desk@kiln.test' },
  ],
  [
    'the address that most pages give',
    {
      'index.html': HOME,
      'clay.html': '<h1>Clay</h1><p>Order from sales@pit.test, or ask desk@kiln.test.</p>',
      'glaze.html': '<h1>Glaze</h1><p>Send your recipe to desk@kiln.test first.</p>',
    },
    { text: 'desk@kiln.test', url: 'mailto:desk@kiln.test' },
  ],
  [
    'the number in its structured data',
    {
      'index.html': `<script type="application/ld+json">{"@type":"Store","name":"Kiln","telephone":"+1 555 0100"}</script>${HOME}`,
    },
    { text: '+1-555-0100', url: 'tel:+1-555-0100' },
  ],
  [
    'a number on its home page',
    { 'index.html': `${HOME}<p>Ring <a href="tel:+15550100">the desk</a> to book.</p>` },
    { text: '+15550100', url: 'tel:+15550100' },
  ],
  [
    'no address of someone else’s',
    { 'index.html': HOME, 'clay.html': '<h1>Clay</h1><p>Order from sales@pit.test.</p>' },
    undefined,
  ],
])('proposes %s', async (_, site, contact) => {
  const folder = join(await folderOf({}), 'knowledge');
  await startPackage(folder, { from: [await folderOf(site)] }, () => {});
  expect(parse(await readFile(join(folder, 'scout.yaml'), 'utf8')).contact).toEqual(contact);
});
