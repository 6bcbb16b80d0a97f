/** Finds the subjects in a site's outline, from its passages' addresses and headings. It runs when a package is compiled. */
import type { Language } from '../language/language.ts';
import { capitalise, fold, unique } from '../language/text/text.ts';
import { contentStems, readWords } from '../language/words.ts';
import { PATH_SEPARATOR } from './blocks.ts';
import type { OutlineEntry } from './outline-format.ts';
import type { Source } from './sources.ts';

/** A page, a folder or a section, before it is known whether visitors will name it. */
export interface OutlineNode {
  kind: 'folder' | 'page' | 'section';
  name: string;
  /** The parts of the address of its page or folder. The home page has none. */
  path: string[];
  range: [number, number];
  /** Its first passage stands directly under its heading. */
  hasOpening: boolean;
  children: OutlineNode[];
  parent?: OutlineNode;
  isItem?: boolean;
  isDated?: boolean;
}

/** Every visitor fetches the outline, so a larger site keeps its pages nearest the root, and search finds the rest. */
const MAX_SUBJECTS = 400;
/** The pages and sections that are looked at for them. */
const MAX_NODES = 5000;
/** A longer heading is a sentence, and nobody types it as a name. */
const MAX_NAME_WORDS = 8;
/** Where a heading joins two names: "Baker, Mill Lane Bakery", "Kiln (2021)". */
const NAME_SEPARATOR = /, | [\p{Pd}|·•@] |: | at |[()]/u;

const headingsOf = ({ title }: Source): string[] => title?.split(PATH_SEPARATOR) ?? [];
const spaced = (slug = ''): string => capitalise(slug.replace(/[-_]+/g, ' ').trim());

/** A document with no address is known by the start of its passages' ids, which the import makes from its path. */
function pathOf({ url, id }: Source): string[] | undefined {
  const address = url ?? (id.includes('/') ? id.slice(0, id.lastIndexOf('/')) : undefined);
  if (address === undefined || /^(mailto|tel):/.test(address)) return undefined;
  const path = address.replace(/^\w+:\/\/[^/]*|[#?].*/g, '').replace(/(\/index)?\.\w+$|\/index$/, '');
  return path.replace(/%20/g, ' ').split('/').filter(Boolean);
}

/** The runs of neighbours that have one key, as ranges. */
function runs(from: number, to: number, keyOf: (at: number) => string | undefined): [number, number][] {
  const found: [number, number][] = [];
  for (let at = from; at < to; at++) {
    const key = keyOf(at);
    const last = found.at(-1);
    if (key === undefined) continue;
    if (last?.[1] === at && keyOf(at - 1) === key) last[1]++;
    else found.push([at, at + 1]);
  }
  return found;
}

function addSections(parent: OutlineNode, depth: number, headings: string[][]): void {
  for (const range of runs(...parent.range, (at) => headings[at]?.[depth])) {
    const own = headings[range[0]] ?? [];
    const name = own[depth] ?? '';
    const hasOpening = own.length === depth + 1;
    const section: OutlineNode = { kind: 'section', name, path: parent.path, range, hasOpening, children: [], parent };
    parent.children.push(section);
    addSections(section, depth + 1, headings);
  }
}

function findPages(passages: Source[]): OutlineNode[] {
  const paths = passages.map((passage) => (passage.entity ? undefined : pathOf(passage)));
  const headings = passages.map(headingsOf);
  const pages = runs(0, passages.length, (at) => paths[at]?.join('/')).map((range): OutlineNode => {
    const path = paths[range[0]] ?? [];
    const [title, ...below] = headings[range[0]] ?? [];
    const isTitled = headings.slice(...range).filter(([first]) => first === title).length * 2 > range[1] - range[0];
    const name = (isTitled ? title : undefined) ?? spaced(path.at(-1));
    const page: OutlineNode = { kind: 'page', name, path, range, hasOpening: !below[0] && isTitled, children: [] };
    // A footer is on the page without being under its title.
    for (let at = range[0]; at < range[1]; at++) if (headings[at]?.[0] !== name) headings[at]?.unshift(name);
    page.isDated = !!passages[range[0]]?.date;
    page.hasOpening ||= headings[range[0]]?.length === 1;
    addSections(page, 1, headings);
    return page;
  });
  // A site may be published under a folder, which all its addresses then start with.
  while (pages.length > 1 && pages.every(({ path }) => path[0] !== undefined && path[0] === pages[0]?.path[0]))
    for (const { path } of pages) path.shift();
  return pages;
}

/** The folders that hold several pages. An index page is its folder, and gives the order of the pages that it names. */
function findFolders(pages: OutlineNode[], passages: Source[]): OutlineNode[] {
  const byPath = new Map(pages.toReversed().map((page) => [page.path.join('/'), page]));
  const groups = new Map<string, OutlineNode[]>();
  for (const page of byPath.values()) {
    // The years and months in a post's address are not folders that anyone asks for.
    const folder = page.path.slice(0, -1).filter((part) => !/^\d+$/.test(part));
    if (folder.length > 0 && !groups.get(folder.join('/'))?.unshift(page)) groups.set(folder.join('/'), [page]);
  }
  return [...groups].flatMap(([key, members]): OutlineNode[] => {
    if (members.length < 2) return [];
    const index = byPath.get(key);
    const path = key.split('/');
    const listed = fold(passages.slice(...(index?.range ?? [0, 0])).reduce((all, { text }) => all + text, ''));
    const placeOf = ({ name }: OutlineNode): number => listed.indexOf(fold(name)) + 1 || listed.length + 1;
    const dateOf = ({ range }: OutlineNode): string => passages[range[0]]?.date ?? '';
    for (const member of members) member.isItem = true;
    const children = members.toSorted((a, b) => placeOf(a) - placeOf(b) || dateOf(b).localeCompare(dateOf(a)));
    const name = index?.name ?? spaced(path.at(-1));
    const range = index?.range ?? ([0, 0] as [number, number]);
    return [{ kind: 'folder', name, path, range, hasOpening: !!index, children }];
  });
}

const withSections = (node: OutlineNode): OutlineNode[] => [node, ...node.children.flatMap(withSections)];

/** Folders, then pages from the root down, then their sections. Of two that share a name, the earlier is meant. */
export function findNodes(passages: Source[]): OutlineNode[] {
  const pages = findPages(passages).sort((a, b) => a.path.length - b.path.length);
  return [
    ...findFolders(pages, passages),
    ...pages,
    ...pages.flatMap(({ children }) => children.flatMap(withSections)),
  ].slice(0, MAX_NODES);
}

/**
 * What each node may be called: its heading, the names that its heading joins, and a page's own part of its address. A
 * name that several sections have, such as "Overview", names none of them.
 */
function findAliases(nodes: OutlineNode[], passages: Source[], language: Language): Map<OutlineNode, string[]> {
  const keyOf = (text: string): string => {
    const stems = contentStems(readWords(text, language));
    const isName =
      stems.length <= MAX_NAME_WORDS && stems.some((stem) => !language.isLight(stem) && /\p{L}/u.test(stem));
    return isName ? stems.join() : '';
  };
  let ordinary: Set<string> | undefined;
  // "Acme Freight" is also "Acme", if the site never has that as an ordinary word.
  const shortName = (part: string): string | string[] => {
    const [, first] = /^\s*(\p{Lu}\p{Ll}{3,}) \p{Lu}/u.exec(part) ?? [];
    ordinary ??= new Set(passages.flatMap(({ text }) => text.match(/(?<!\p{L})\p{Ll}+/gu) ?? []));
    return first && !ordinary.has(first.toLowerCase()) ? first : [];
  };
  const proposed = nodes.map((node) => {
    const parts = node.isItem
      ? node.name.split(NAME_SEPARATOR).filter((part) => !/^\s*\p{Ll}/u.test(part))
      : [node.name.replace(/ \(.*\)$/, '')];
    const texts = /[?？]/.test(node.name) ? [] : [node.name, ...parts];
    if (node.isItem && node.kind === 'section') texts.push(...parts.flatMap(shortName));
    // A post's address is a topic, on which another page may be more up to date.
    if (node.kind !== 'section' && !node.isDated) texts.push(spaced(node.path.at(-1)));
    return { node, names: new Map(texts.toReversed().map((text) => [keyOf(text), text.trim()])) };
  });
  const counts = new Map<string, number>();
  for (const { names } of proposed) for (const key of names.keys()) counts.set(key, (counts.get(key) ?? 0) + 1);
  return new Map(
    proposed.map(({ node, names }) => {
      const isOwn = (key: string): boolean => node.kind !== 'section' || !!node.isItem || counts.get(key) === 1;
      return [node, [...names].flatMap(([key, text]) => (key && isOwn(key) ? text : []))];
    }),
  );
}

/** A page, a folder or a section as `scout.yaml` names it: `/about#Skills`. */
export function placeName({ kind, path, name, parent }: OutlineNode): string {
  return parent ? `${placeName(parent)}#${name}` : `/${path.join('/')}${kind === 'folder' ? '/' : ''}`;
}

/** Short, and the same in the next build, since conversations keep it. A section's starts with `##`. */
export function idOf(node: OutlineNode): string {
  const digest = [...placeName(node)].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0);
  return `${node.parent ? '##' : '#'}${digest.toString(36)}`;
}

/** The nodes that visitors can name, and those that the card needs, with their members. */
export function listSubjects(
  nodes: OutlineNode[],
  needed: OutlineNode[],
  passages: Source[],
  language: Language,
): OutlineEntry[] {
  const aliases = findAliases(nodes, passages, language);
  const isList = (node: OutlineNode): boolean =>
    node.children.length > 1 &&
    node.children.length <= MAX_SUBJECTS / 2 &&
    (node.kind === 'folder' || !node.hasOpening || node.children.every((each) => each.isItem));
  const named = nodes.filter((node) => node.kind !== 'section' || aliases.get(node)?.length);
  const kept = new Set<OutlineNode>();
  for (const node of [...needed, ...named])
    for (const each of [node, ...(isList(node) ? node.children : [])]) if (kept.size < MAX_SUBJECTS) kept.add(each);
  return nodes
    .filter((node) => kept.has(node))
    .map((node) => {
      const isWhole = isList(node) && node.children.every((child) => kept.has(child));
      return {
        id: idOf(node),
        name: node.name,
        aliases: unique(aliases.get(node) ?? []),
        range: node.range,
        ...(isWhole && { members: node.children.map(idOf) }),
        ...(node.isItem && { isItem: true }),
      };
    });
}
