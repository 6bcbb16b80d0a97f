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
    'its contact page by its title, and not a subheading',
    { 'index.html': HOME, 'contact.md': '---\ntitle: Say hello\n---\n## Desks\n\nUse a@kiln.test or b@kiln.test.' },
    { text: 'Say hello', url: '/contact' },
  ],
  [
    'the one email address on its contact page',
    { 'index.html': HOME, 'contact.md': 'Write to [desk@kiln.test](mailto:Desk@kiln.test), or [ring](tel:5550100).' },
    { text: 'desk@kiln.test', url: 'mailto:desk@kiln.test' },
  ],
  [
    'a link for help before its repository',
    {
      'index.html': `<nav><a href="https://git.test/kiln/kiln">Source code</a><a href="https://ask.test/kiln">Get help</a></nav>${HOME}`,
    },
    { text: 'Get help', url: 'https://ask.test/kiln' },
  ],
  [
    'an issue tracker in a footer',
    {
      'index.html': HOME,
      'a.html': `${HOME}<footer><nav><a href="https://git.test/k/k/issues">here</a></nav></footer>`,
    },
    { text: 'git.test/k/k/issues', url: 'https://git.test/k/k/issues' },
  ],
  [
    'its repository',
    { 'index.md': 'We fire pots. See the [repository](https://git.test/kiln/kiln).' },
    { text: 'repository', url: 'https://git.test/kiln/kiln' },
  ],
  [
    'no link that is hidden, asks for money, cites a thread or is on an inner page',
    {
      'index.html': `<style>.old { display: none }</style>${HOME}<nav class="old"><a href="https://forum.old.test">Forum</a></nav>
        <a href="https://pay.test/donate">Support</a> <a href="https://pay.test/kiln">Help us</a>
        <a href="https://forum.pit.test/t/12">a cracked pot</a> <a href="https://git.test/ida">Code</a>`,
      'clay.md': 'Ask the supplier’s [forum](https://forum.pit.test).',
    },
    undefined,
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
