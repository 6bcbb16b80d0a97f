import type { Settings } from '../../core/knowledge/settings.ts';
import { unique } from '../../core/language/text/text.ts';
import { labelsFor, WORDS, type WordList } from './document/keywords.ts';
import type { Block, OutwardLink, Reading } from './document/reading.ts';
import { slug } from './document/text.ts';
import { homeOf, isCalled, ownTitle, type Page } from './pages.ts';

type Contact = NonNullable<Settings['contact']>;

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
    if (block.kind === 'note') return wordsAndLinks(block.blocks);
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

/** The page's one email address, which saves the visitor a step, or else the page. */
function fromContactPage({ url, reading }: Page): Contact | undefined {
  const addresses = wordsAndLinks(reading.blocks).flatMap((text) => text.match(ADDRESS) ?? []);
  const emails = addresses.filter((address) => address.includes('@'));
  if (unique(emails.map((email) => email.toLowerCase())).length === 1) return contactAt(emails[0] as string);
  const title = ownTitle(reading);
  // A <title> may start with the site's name.
  const text = (title === reading.title && reading.titleParts?.find((part) => WORDS.contact.has(slug(part)))) || title;
  return url ? { text: text ?? url, url } : undefined;
}

function contactAt(address: string): Contact {
  return /^tel:/i.test(address)
    ? { text: address.slice(4), url: address }
    : { text: address, url: `mailto:${address}` };
}

/** An address on only one page could be anyone's, so it counts only on the home page, which is `pages[0]`. */
function commonestAddress(pages: Page[], language: string): Contact | undefined {
  const counts = new Map<string, number>();
  pages.forEach(({ reading }, at) => {
    for (const address of addressesOn(reading, language))
      counts.set(address, (counts.get(address) ?? 0) + (at === 0 ? 2 : 1));
  });
  const [[address, count] = ['', 0]] = [...counts].sort((a, b) => b[1] - a[1]);
  return count < 2 ? undefined : contactAt(address);
}

function isLabelled(list: WordList, { text }: OutwardLink): boolean {
  const words = slug(text)
    .split('-')
    .filter((word) => !WORDS.linkFiller.has(word));
  return words.length > 0 && words.every((word) => WORDS[list].has(word));
}

const stepsOf = ({ url }: OutwardLink): string[] => new URL(url).pathname.toLowerCase().split('/').filter(Boolean);

/** The signs of a place to ask, surest first. */
const SIGNS: ((link: OutwardLink) => boolean)[] = [
  (link) => isLabelled('help', link),
  // A longer address is one thread, and not the forum.
  (link) => WORDS.helpAddress.has(stepsOf(link).at(-1) ?? new URL(link.url).hostname.split('.')[0] ?? ''),
  // A repository's address has an owner and a name. With fewer steps it is a profile, and with more a file.
  (link) => isLabelled('repository', link) && stepsOf(link).length === 2,
];

function helpLink(pages: Page[]): Contact | undefined {
  const home = pages.length === 1 ? pages[0] : homeOf(pages);
  // The site's own pages are what has just failed to answer.
  const own = new Set(pages.map(({ url }) => url?.replace(/\/$/, '')));
  const links = [
    ...(home?.reading.links ?? []),
    ...pages.flatMap(({ reading }) => reading.links?.filter(({ isInFooter }) => isInFooter) ?? []),
  ].filter(
    ({ url }) =>
      !own.has(url.replace(/\/?(#.*)?$/, '')) &&
      !slug(url)
        .split('-')
        .some((word) => WORDS.giving.has(word)),
  );
  const link = SIGNS.map((sign) => links.find(sign)).find(Boolean);
  if (!link) return undefined;
  // Words such as "here" say nothing away from their sentence.
  const isNamed = isLabelled('help', link) || isLabelled('repository', link);
  return { text: isNamed ? link.text : link.url.replace(/^https?:\/\/(www\.)?|\/$/gi, ''), url: link.url };
}

/**
 * Where to send a visitor whose question was declined: what the contact page gives, else the address that most pages
 * give, else a link for help on the home page or in a footer.
 */
export function proposeContact(pages: Page[], language: string): Contact | undefined {
  const page = pages.find((each) => isCalled('contact', each));
  return (page && fromContactPage(page)) ?? commonestAddress(pages, language) ?? helpLink(pages);
}
