import type { Knowledge } from '../../src/core/knowledge/knowledge.ts';

/** A passage as another search library indexes it. `id` is its index in the list. */
export interface Section {
  id: number;
  page: string;
  title: string;
  text: string;
}

/** Every library gets the sections that Scout imported, so that the comparison is of search and not of parsing. */
export function sectionsOf({ sources }: Knowledge): Section[] {
  return sources.map(({ id: source, url, title = '', text }, id) => ({
    id,
    page: url?.split('#')[0] ?? source,
    title,
    text,
  }));
}

const escape = (text: string): string => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** A page's HTML, with a heading for each section, at which Pagefind divides its results. */
export function pagesOf(sections: Section[], language: string): string[] {
  const bodies = new Map<string, string>();
  for (const { id, page, title, text } of sections) {
    const section = `<h2 id="s${id}">${escape(title || '§')}</h2><p>${escape(text)}</p>`;
    bodies.set(page, (bodies.get(page) ?? '') + section);
  }
  return [...bodies.values()].map((body) => `<!doctype html><html lang="${language}"><body><main>${body}</main>`);
}
