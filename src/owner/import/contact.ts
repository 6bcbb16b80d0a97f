import type { Settings } from '../../core/knowledge/settings.ts';
import { unique } from '../../core/language/text/text.ts';
import { labelsFor, WORDS } from './document/keywords.ts';
import type { Block, Reading } from './document/reading.ts';
import { slug } from './document/text.ts';

type Contact = NonNullable<Settings['contact']>;

export interface Page {
  path: string;
  title?: string;
  url?: string;
  reading: Reading;
}

const ADDRESS = /\btel:\+?[\d().-]{6,}|(?<![\w.+-])[\w.+-]{1,64}@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}\b(?!:)/gi;
const PHONE = /^[+(]?\d[\d(). -]{5,}\d/;

function wordsAndLinks(blocks: Block[] = []): string[] {
  return blocks.flatMap((block) => {
    if (block.kind === 'paragraph')
      return [
        block.text,
        ...(block.spans ?? []).flatMap(({ href = '' }) => (/^(mailto|tel):/i.test(href) ? href : [])),
      ];
    if (block.kind === 'table') return block.rows.flatMap(({ cells }) => cells);
    return block.kind === 'list' ? block.items.flatMap(wordsAndLinks) : [];
  });
}

/** A page's email addresses, and its phone numbers from `tel:` links or after the importer's JSON-LD label. */
function addressesOn({ blocks = [], siteWide = [] }: Reading, language: string): string[] {
  const label = `${labelsFor(language).properties.telephone}: `.toLowerCase();
  return unique(
    wordsAndLinks([...siteWide, ...blocks]).flatMap((text) => {
      const phone = PHONE.exec(text.toLowerCase().split(label)[1] ?? '')?.[0];
      return [...(phone ? [`tel:${phone.replaceAll(' ', '-')}`] : []), ...(text.match(ADDRESS) ?? [])];
    }),
  );
}

function isContactPage({ path, title = '' }: Page): boolean {
  const name = /([^/]+?)(\/index)?\.\w+$/.exec(path)?.[1] ?? '';
  return [name, title].some((each) => WORDS.contact.has(slug(each)));
}

/**
 * Where to send a visitor whose question was declined: the site's contact page, else the address that most pages give.
 * An address on only one page could be anyone's, so it counts only on the home page, which is `pages[0]`.
 */
export function proposeContact(pages: Page[], language: string): Contact | undefined {
  const page = pages.find(isContactPage);
  if (page?.url && page.title) return { text: page.title, url: page.url };
  const counts = new Map<string, number>();
  pages.forEach(({ reading }, at) => {
    for (const address of addressesOn(reading, language))
      counts.set(address, (counts.get(address) ?? 0) + (at === 0 ? 2 : 1));
  });
  const [[address, count] = ['', 0]] = [...counts].sort((a, b) => b[1] - a[1]);
  if (count < 2) return undefined;
  return /^tel:/i.test(address)
    ? { text: address.slice(4), url: address }
    : { text: address, url: `mailto:${address}` };
}
