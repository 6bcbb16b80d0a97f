import type { Settings } from '../knowledge/settings.ts';
import { slug } from './text.ts';
import { WORDS } from './words.ts';

type Contact = NonNullable<Settings['contact']>;

/** A page as far as its contact details go. */
export interface PageText {
  path: string;
  title?: string;
  url?: string;
  text: string;
  /** Its header and footer. */
  siteWide: string;
}

const ADDRESS = /\b(?:tel:\+?[\d().-]{6,}|[\w.+-]+@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,})\b/gi;

function contactAt(address: string): Contact {
  return /^tel:/i.test(address)
    ? { text: address.slice(4), url: address }
    : { text: address, url: `mailto:${address}` };
}

const addressesIn = (text = ''): string[] => [...new Set(text.match(ADDRESS))];

/**
 * Where to send a visitor whose question was declined: the site's contact page, else the address in its footer, else
 * the only one on its home page, which comes first. An address on any other page may be anyone's.
 */
export function proposeContact(pages: PageText[]): Contact | undefined {
  const nameOf = (path: string): string =>
    path
      .replace(/(\/index)?\.\w+$/, '')
      .split('/')
      .at(-1) ?? '';
  const page = pages.find(({ path, title = '' }) =>
    [nameOf(path), title].some((name) => WORDS.contact.has(slug(name))),
  );
  if (page?.url && page.title) return { text: page.title, url: page.url };
  const onHome = addressesIn(pages[0]?.text);
  const [address] = [
    ...addressesIn(page?.text),
    ...addressesIn(pages[0]?.siteWide),
    ...(onHome.length === 1 ? onHome : []),
  ];
  return address ? contactAt(address) : undefined;
}
