import type { Element, Root } from 'hast';
import { select, selectAll } from 'hast-util-select';
import sniffEncoding from 'html-encoding-sniffer';
import { labelsFor, WORDS } from '../document/keywords.ts';
import type { LeaveOut } from '../document/omissions.ts';
import type { Block, Reading, SourceFile } from '../document/reading.ts';
import { decode, slug, tidy } from '../document/text.ts';
import { dayOf } from '../document/values.ts';
import { articleDate } from '../html/article.ts';
import { readBlocks } from '../html/blocks.ts';
import { readLinkedData, withStock } from '../html/linked-data.ts';
import { noteLinks, revealEmails } from '../html/links.ts';
import { amountsIn } from '../html/offers.ts';
import { attribute, lineOf, parseHtml, textOf } from '../html/tree.ts';
import { keepVisible, splitPage } from '../html/visible.ts';
import { blank, descriptionIn, splitFrontMatter, type Matter } from './front-matter.ts';
import { lookUpIn, withoutTemplates } from './templates.ts';

/** In characters. A page with scripts and less text than this ("Loading…") is assumed to be rendered by them. */
const SHORTEST_PAGE = 20;

/** A generator's source may have front matter above its HTML, and is then a template. */
function splitPageSource(file: SourceFile): { root: Root; matter: Matter } {
  const encoding = sniffEncoding(file.bytes, { transportLayerEncodingLabel: file.charset, defaultEncoding: 'UTF-8' });
  const { matter, body } = splitFrontMatter(decode(file, encoding), file.path);
  const isTemplate = matter.size > 0 || /^\s*---\s+---/.test(body);
  const html = isTemplate ? withoutTemplates(body.replace(/^\s*---\s+---/, blank), false, lookUpIn(matter)) : body;
  const root = parseHtml(html, file.path);
  revealEmails(root);
  return { root, matter };
}

export function parsePage(file: SourceFile): Root {
  return splitPageSource(file).root;
}

export function metaOf(root: Root, name: string): string {
  return tidy(attribute(select(`meta[name="${name}" i], meta[property="${name}"]`, root), 'content'));
}

function isSmallPrint(block: Block): boolean {
  if (block.kind !== 'paragraph' || /@|\d{3}\D?\d{3}/.test(block.text)) return false;
  const words = `-${slug(block.text)}-`;
  return block.text.includes('©') || [...WORDS.smallPrint].some((phrase) => words.includes(`-${phrase}-`));
}

/** In a site's header or footer, links are a menu even under a heading, and an image is a logo. */
function isMenu(block: Block): boolean {
  if (block.kind === 'list') return block.items.every(([first]) => first && isMenu(first));
  return block.kind === 'image' || (block.kind === 'paragraph' && block.link !== undefined);
}

/** The content of a site's header or footer. A header keeps only paragraphs with a digit or "@", such as a phone number. */
function blocksAround(element: Element): Block[] {
  const blocks = readBlocks({ type: 'root', children: [element] }).filter(
    (block) => !isSmallPrint(block) && !isMenu(block),
  );
  const kept =
    element.tagName === 'header'
      ? blocks.filter((block) => block.kind === 'paragraph' && /[@\d]/.test(block.text))
      : blocks;
  const headsNothing = (block: Block, at: number): boolean =>
    block.kind === 'heading' && !/\d/.test(block.text) && (kept[at + 1]?.kind ?? 'heading') === 'heading';
  return [
    { kind: 'heading', level: 1, text: '', line: lineOf(element) },
    ...kept.filter((block, at) => !headsNothing(block, at)),
  ];
}

/** The owner's profiles on other sites, which a footer or an icon links to. They are kept though other menus are not. */
function profileLinks(root: Root, language = 'en'): Block[] {
  const links = selectAll(':is(header, footer, nav) a[href^=http], a[rel~=me][href^=http]', root).flatMap((link) => {
    const href = attribute(link, 'href');
    const label = tidy(textOf(link)) || attribute(link, 'ariaLabel') || attribute(link, 'title');
    const service = slug(`${label} ${/\/\/([^/]*)/.exec(href)?.[1]}`)
      .split('-')
      .find((word) => WORDS.profiles.has(word));
    const text = label || service;
    return service && text && !/share|intent|\/(edit|blob)\//i.test(href) ? { text, href, line: lineOf(link) } : [];
  });
  const items = [...new Map(links.map((link) => [link.href, link])).values()].map(({ text, href, line }): Block[] => [
    { kind: 'paragraph', text, spans: [{ from: 0, to: text.length, href }], line },
  ]);
  const line = links[0]?.line ?? 1;
  return items.length > 0
    ? [
        { kind: 'heading', level: 1, text: labelsFor(language).links, line },
        { kind: 'list', items, line },
      ]
    : [];
}

/** The language of the version that the site sends a visitor to when it has none in theirs. */
function defaultLanguageOf(root: Root): string | undefined {
  const links = selectAll('link[rel~=alternate][hreflang]', root);
  const isDefault = (link: Element): boolean => attribute(link, 'hrefLang').toLowerCase() === 'x-default';
  const href = attribute(links.find(isDefault), 'href');
  return (
    attribute(
      links.find((link) => !isDefault(link) && attribute(link, 'href') === href),
      'hrefLang',
    ) || undefined
  );
}

/** A refresh in `<noscript>` is only for some visitors, and one after a long wait leaves time to read the page. */
function isRedirect(root: Root): boolean {
  const refresh = attribute(select('head > meta[http-equiv=refresh i]', root), 'content');
  return /^\s*0\s*[;,]\s*\S/.test(refresh);
}

export function readHtml(file: SourceFile, leaveOut: LeaveOut): Reading {
  const { root, matter } = splitPageSource(file);
  if (/^Scout\b/.test(metaOf(root, 'generator'))) return { withheld: 'Scout wrote it' };

  if (isRedirect(root)) return { withheld: 'it only redirects' };

  const titleElement = select('head > title', root);
  const parts = tidy(titleElement ? textOf(titleElement) : (matter.get('title') ?? '')).split(/ [|–—·•-] /);
  const language = attribute(select('html', root), 'lang') || undefined;
  const linked = readLinkedData(root, file.path, language);
  const facts = {
    title: parts[0],
    titleParts: parts[0] ? parts : undefined,
    description: metaOf(root, 'description') || descriptionIn(matter),
    url: attribute(select('link[rel~=canonical]', root), 'href') || undefined,
    language,
    defaultLanguage: defaultLanguageOf(root),
    siteName: metaOf(root, 'og:site_name') || linked.siteName,
  };
  const declaredDate = dayOf(matter.get('date')) ?? dayOf(metaOf(root, 'article:published_time')) ?? linked.date;
  const hasScript = !file.isRendered && !!select('script[src], body script:not([type*=json])', root);
  const links = noteLinks(root);
  const hasLinkedData = !!select('script[type="application/ld+json" i]', root);
  const amounts = (): Set<number> => (hasLinkedData ? amountsIn(root) : new Set());
  const withdrawn = amounts();
  keepVisible(root, leaveOut, { language, stylesheets: file.stylesheets });
  for (const shown of amounts()) withdrawn.delete(shown);
  const profiles = profileLinks(root, language);
  const { main, around } = splitPage(root);
  const date = declaredDate ?? articleDate(main);
  const blocks = readBlocks(main);
  const linkedBlocks = linked.blocks(withdrawn);
  const words = blocks.flatMap((block) => (block.kind === 'heading' ? [] : 'text' in block ? block.text : block.kind));
  const isEmpty =
    blocks.every(({ kind }) => ['heading', 'paragraph', 'image'].includes(kind)) &&
    words.join('').length < SHORTEST_PAGE;
  return {
    ...facts,
    date,
    links: links(),
    blocks: withStock(blocks, linkedBlocks, language),
    needsRendering: hasScript && isEmpty,
    siteWide: [...linkedBlocks, ...around.flatMap(blocksAround), ...profiles],
  };
}
