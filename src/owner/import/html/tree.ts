import type { Element, Nodes, Parents, Root } from 'hast';
import { fromParse5 } from 'hast-util-from-parse5';
import { defaultTreeAdapter, parse } from 'parse5';
import { refuse } from '../../../core/knowledge/package-error.ts';
import { MAX_DEPTH } from '../document/formats.ts';

/** Pages from site builders nest far deeper than anything that a person writes. */
const MAX_HTML_DEPTH = MAX_DEPTH * 3;

export function parseHtml(html: string, path: string): Root {
  let depth = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    onItemPush: ({ sourceCodeLocation }) => {
      if (++depth <= MAX_HTML_DEPTH) return;
      refuse(path, `nests more than ${MAX_HTML_DEPTH} elements deep`, sourceCodeLocation?.startLine);
    },
    onItemPop: () => void depth--,
  };
  const tree = parse(html, { treeAdapter, sourceCodeLocationInfo: true });
  // `fromParse5` keeps source positions only when given a file. It needs only the file's `toString`.
  const file = { toString: () => html } as NonNullable<Parameters<typeof fromParse5>[1]>['file'];
  return fromParse5(tree, { file }) as Root;
}

export function textOf(node: Nodes): string {
  if (node.type === 'text') return node.value;
  return 'children' in node ? node.children.map(textOf).join('') : '';
}

export function childElements(parent: Parents): Element[] {
  return parent.children.flatMap((child) => (child.type === 'element' ? child : []));
}

/** All descendant elements, in document order. */
export function elementsIn(parent: Parents, found: Element[] = []): Element[] {
  for (const child of childElements(parent)) {
    found.push(child);
    elementsIn(child, found);
  }
  return found;
}

export function attribute(element: Element | undefined, name: string): string {
  const value = element?.properties[name] ?? '';
  return Array.isArray(value) ? value.join(' ') : String(value);
}

export function lineOf(node: Nodes): number {
  // Text that the parser has moved out of a table has a position with no start.
  return (node.position as Partial<Nodes['position']>)?.start?.line ?? 1;
}

/** Takes the outermost elements that match out of the tree, and returns them. */
export function extract(parent: Parents, matches: (element: Element) => boolean, taken: Element[] = []): Element[] {
  parent.children = parent.children.filter((child) => {
    if (child.type !== 'element') return true;
    if (matches(child)) return !taken.push(child);
    extract(child, matches, taken);
    return true;
  });
  return taken;
}
