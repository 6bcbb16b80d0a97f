import { WORDS, type WordList } from './document/keywords.ts';
import type { Reading } from './document/reading.ts';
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
