import { WORDS, type WordList } from './document/keywords.ts';
import type { Block, Reading } from './document/reading.ts';
import { slug } from './document/text.ts';

/** A published file, as evidence about the whole site. */
export interface Page {
  path: string;
  url?: string;
  reading: Reading;
}

/** With any language tag, as in `index.en.html`. */
const INDEX = /(^|\/)(_?index|readme)(\.[a-z]{2}(-\w+)?)?\.\w+$/i;

/** The index of the folder that holds every page. A part of a site may have none. */
export function homeOf(pages: Page[]): Page | undefined {
  return pages.find(
    ({ path }) => INDEX.test(path) && pages.every((other) => other.path.startsWith(path.replace(/[^/]*$/, ''))),
  );
}

/** A heading further down, or a subheading under a title, names only a part of the page. */
export function ownTitle({ title, blocks = [] }: Reading): string | undefined {
  const heading = blocks.find((block) => block.kind === 'heading');
  const isMain = heading?.level === 1 || (!title && heading === blocks[0]);
  return (isMain && heading?.text) || title || undefined;
}

/** Whether the page's file name or title is one of a list's words. */
export function isCalled(list: WordList, { path, reading }: Page): boolean {
  const name = /([^/.]*)[^/]*$/.exec(path.replace(INDEX, ''))?.[1];
  return [name, reading.title, ownTitle(reading)].some((each = '') => WORDS[list].has(slug(each)));
}

/** "Most pages" says little of fewer than this. */
export const FEWEST_PAGES = 3;
/** A template is on at least this share of the pages. */
const TEMPLATE_SHARE = 0.75;

function isLinks(block: Block): boolean {
  return block.kind === 'list' ? block.items.flat().every(isLinks) : block.kind === 'paragraph' && !!block.link;
}

/**
 * What most pages open or close with is the site's template, whatever its markup. Its links are a menu, and the rest is
 * site-wide text. Returns the function that takes it out of a page.
 */
export function findTemplate(readings: Reading[]): (reading: Reading) => Reading {
  const keyOf = (block: Block): string =>
    JSON.stringify(block, ['kind', 'text', 'items', 'blocks', 'rows', 'cells', 'src']);
  const counts = new Map<string, number>();
  for (const { blocks = [] } of readings)
    for (const key of new Set(blocks.map(keyOf))) counts.set(key, (counts.get(key) ?? 0) + 1);
  const fewest = Math.max(FEWEST_PAGES, readings.length * TEMPLATE_SHARE);
  const isOwn = (block: Block): boolean => (counts.get(keyOf(block)) ?? 0) < fewest;
  return (reading) => {
    const { blocks = [], siteWide = [] } = reading;
    const first = blocks.findIndex(isOwn);
    if (first < 0) return reading;
    // A heading stays with the page's own text under it, unless the page has its own heading there.
    const isHeaded = blocks[first - 1]?.kind === 'heading' && blocks[first]?.kind !== 'heading';
    const from = first - Number(isHeaded);
    // What ends a section of the page's own belongs to that section.
    const last = blocks.findLastIndex(isOwn);
    const closing = blocks.findIndex((block, at) => at > last && block.kind === 'heading');
    const to = closing < 0 ? blocks.length : closing;
    const banner = blocks
      .slice(0, from)
      .map((block): Block => (block.kind === 'heading' ? { ...block, kind: 'paragraph' } : block));
    const texts = [...banner, ...siteWide, ...blocks.slice(to)].filter(
      (block) => siteWide.includes(block) || !isLinks(block),
    );
    return { ...reading, blocks: blocks.slice(from, to), siteWide: texts };
  };
}
