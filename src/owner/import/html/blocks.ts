import type { Element, Nodes, Parents } from 'hast';
import { select, selectAll } from 'hast-util-select';
import { MINOR_HEADING, type Block, type Paragraph, type Row } from '../document/reading.ts';
import { endsSentence, isQuestion, tidy } from '../document/text.ts';
import { InlineReader, isBlock, isSkipped } from './inline.ts';
import { attribute, childElements, lineOf, textOf } from './tree.ts';

const LONGEST_HEADING = 120;
const WIDEST_SPAN = 50;
const CARDS = ['a', 'div', 'article'];
/** A card's length is counted in blocks, and its description's in words. */
const LONGEST_CARD = 5;
const SHORTEST_DESCRIPTION = 4;
const NOTE = /(^|[\s_-])(note|tip|warning|caution|important|alert|admonition|callout)($|\s)/i;

function childrenNamed(parent: Element, ...names: string[]): Element[] {
  return childElements(parent).filter(({ tagName }) => names.includes(tagName));
}

/** The elements with these tag names that wrap all of the nodes' words. Undefined if any word is outside them. */
function wrappers(nodes: Nodes[], names: string[]): Element[] | undefined {
  const found: Element[] = [];
  const covers = (node: Nodes): boolean => {
    if (node.type !== 'element') return !/[\p{L}\p{N}]/u.test(textOf(node));
    return names.includes(node.tagName) ? found.push(node) > 0 : node.children.every(covers);
  };
  return nodes.every(covers) && found.length > 0 ? found : undefined;
}

function linkOf(nodes: Nodes[]): Paragraph['link'] {
  const hrefs = wrappers(nodes, ['a'])?.map((link) => attribute(link, 'href'));
  if (!hrefs || hrefs.some((href) => href === '' || /^(mailto|tel):/i.test(href))) return undefined;
  return hrefs.every((href) => href.startsWith('#')) ? 'within' : 'away';
}

/** Whether a button opens a panel, which makes it that panel's heading. Other buttons are dropped. */
function opensPanel(element: Element): boolean {
  return element.tagName === 'button' && ('ariaExpanded' in element.properties || isQuestion(tidy(textOf(element))));
}

function isNote(element: Element): boolean {
  const { tagName } = element;
  const isMarked =
    tagName === 'blockquote' || attribute(element, 'role') === 'note' || NOTE.test(attribute(element, 'className'));
  return isMarked && ['blockquote', 'aside', 'div', 'p'].includes(tagName) && !select('h1, h2, h3', element);
}

/** The text of a code block. Syntax highlighters end each line with `<br>`, or wrap it in a `<div>`. */
function codeOf(node: Nodes): string {
  if (node.type !== 'element') return textOf(node);
  if (node.tagName === 'br') return '\n';
  const text = isSkipped(node) || node.tagName === 'button' ? '' : node.children.map(codeOf).join('');
  return node.tagName === 'div' && !text.endsWith('\n') ? `${text}\n` : text;
}

/** The images that have alt text. Those without it are taken to be decoration. */
function imagesIn(nodes: Nodes[]): Block[] {
  return selectAll('img[alt][src]', { type: 'root', children: nodes as Element[] }).flatMap((image): Block[] => {
    const alt = tidy(attribute(image, 'alt'));
    return alt ? [{ kind: 'image', alt, src: attribute(image, 'src'), line: lineOf(image) }] : [];
  });
}

function asText(block: Block): Block {
  return block.kind === 'heading' ? { ...block, kind: 'paragraph' } : block;
}

/** A question with its answer, or a panel under its label, which an empty heading closes. */
function isAnswered([first, ...rest]: Block[]): boolean {
  const last = rest.at(-1);
  if (!last || (first?.kind !== 'heading' && first?.kind !== 'paragraph')) return false;
  return isQuestion(first.text) || (first.kind === 'heading' && last.kind === 'heading' && !last.text);
}

/** A link that is made of a title and a description, with no word outside them. */
function isCard(element: Element): boolean {
  const parts = childElements(element).filter((part) => textOf(part).trim());
  return (
    element.tagName === 'a' &&
    parts.length > 1 &&
    element.children.every((child) => child.type !== 'text' || !child.value.trim()) &&
    textOf(parts.at(-1) as Element)
      .trim()
      .split(/\s+/).length >= SHORTEST_DESCRIPTION
  );
}

/**
 * Closes the blocks with an empty heading, so that a leading minor heading (a `<summary>`, a card's title) does not
 * cover what follows. That heading is raised above any heading among the blocks.
 */
function underOwnHeading([first, ...rest]: Block[], line: number): Block[] {
  const inner = rest.reduce((top, block) => (block.kind === 'heading' ? Math.min(top, block.level) : top), Infinity);
  const level =
    first?.kind === 'heading' && first.level === MINOR_HEADING ? Math.min(MINOR_HEADING, inner - 0.5) : MINOR_HEADING;
  const opening = first?.kind === 'heading' && first.level === MINOR_HEADING ? { ...first, level } : first;
  return [...(opening ? [opening] : []), ...rest, { kind: 'heading', level, text: '', line }];
}

/** Makes a card's title a heading. It is often marked up only as a link, or as the first line of a card that is a link. */
function withCardTitle(blocks: Block[], card: Element): Block[] {
  const at = blocks.findIndex(({ kind }) => kind !== 'image');
  const [title, next] = blocks.slice(at);
  const isTitle =
    title?.kind === 'paragraph' &&
    (title.link === 'away' || card.tagName === 'a') &&
    title.text.length <= LONGEST_HEADING &&
    !endsSentence(title.text);
  const isDescribed = next?.kind === 'paragraph' && !next.link && blocks.length <= LONGEST_CARD;
  if (!isTitle || !isDescribed || !CARDS.includes(card.tagName) || blocks.some(({ kind }) => kind === 'heading'))
    return blocks;
  const { text, line, anchor } = title;
  return underOwnHeading(
    [{ kind: 'heading', level: MINOR_HEADING, text, line, anchor }, ...blocks.toSpliced(at, 1)],
    line,
  );
}

class BlockReader {
  private readonly inline: InlineReader;
  /** The latest id with no text after it yet, such as that of a `<section>`. It becomes the next heading's anchor. */
  private pendingAnchor?: string;

  constructor(root: Parents) {
    this.inline = new InlineReader(root);
  }

  children(parent: Parents): Block[] {
    const blocks: Block[][] = [];
    let run: Nodes[] = [];
    for (const child of parent.children) {
      if (child.type === 'element' && isSkipped(child)) continue;
      if (child.type === 'element' && (isBlock(child) || child.tagName === 'button' || isCard(child))) {
        blocks.push(this.paragraph(run), this.element(child));
        run = [];
      } else run.push(child);
    }
    return [...blocks, this.paragraph(run)].flat();
  }

  private paragraph(nodes: Nodes[]): Block[] {
    const { text, spans } = this.inline.readRich(nodes);
    const first = nodes.find((node) => textOf(node).trim());
    if (!text || !first) {
      const target = nodes.findLast((node) => node.type === 'element');
      this.pendingAnchor = attribute(target, 'id') || attribute(target, 'name') || this.pendingAnchor;
      return target ? imagesIn(nodes) : [];
    }
    const line = lineOf(first);
    const link = linkOf(nodes);
    // A question in bold, with its answer in the same paragraph.
    const answer = nodes.slice(nodes.indexOf(first) + 1);
    if (first.type === 'element' && ['b', 'strong'].includes(first.tagName) && isQuestion(this.inline.read([first])))
      return [...this.heading(first, MINOR_HEADING), ...this.paragraph(answer)];
    const isLabel = !link && text.length <= LONGEST_HEADING && !/\d/.test(text) && !endsSentence(text);
    const anchor = this.takeAnchor();
    if (isLabel && wrappers(nodes, ['b', 'strong']))
      return [{ kind: 'heading', level: MINOR_HEADING, text: this.inline.readHeading(nodes).text, line, anchor }];
    return [{ kind: 'paragraph', text, spans, line, link }];
  }

  private element(element: Element): Block[] {
    const { tagName } = element;
    const line = lineOf(element);
    this.pendingAnchor = attribute(element, 'id') || this.pendingAnchor;
    if (/^h[1-6]$/.test(tagName)) return this.heading(element, Number(tagName[1]));
    if (['summary', 'caption'].includes(tagName) || opensPanel(element)) return this.heading(element, MINOR_HEADING);
    if (isNote(element)) return [{ kind: 'note', blocks: this.children(element).map(asText), line }];
    switch (tagName) {
      case 'button':
        return [];
      case 'details':
        return underOwnHeading(this.children(element), line);
      case 'ul':
      case 'ol':
        return this.list(
          childrenNamed(element, 'li')
            .filter((item) => !isSkipped(item))
            .map((item) => this.children(item)),
          line,
          tagName === 'ol' ? Math.max(0, Math.trunc(Number(attribute(element, 'start') || 1)) || 0) : undefined,
        );
      case 'dl':
        return this.definitions(element);
      case 'table':
        return this.table(element);
      case 'pre': {
        const text = codeOf(element)
          .replace(/^\s*\n/, '')
          .trimEnd();
        return text ? [{ kind: 'code', text, line }] : [];
      }
      default: {
        const isInline = isCard(element) && !isBlock(element);
        const parts = isInline
          ? childElements(element).flatMap((part) => this.paragraph([part]))
          : this.children(element);
        return withCardTitle(parts, element);
      }
    }
  }

  private takeAnchor(): string | undefined {
    const anchor = this.pendingAnchor;
    this.pendingAnchor = undefined;
    return anchor;
  }

  private heading(element: Element, level: number): Block[] {
    const inner = select('[id], a[name]', element);
    const outer = this.takeAnchor();
    const anchor = attribute(inner, 'id') || attribute(inner, 'name') || outer;
    const { text } = this.inline.readHeading(element.children);
    return text ? [{ kind: 'heading', level, text, anchor, line: lineOf(element) }] : [];
  }

  /**
   * Each item becomes a section if the list is a layout: of cards, which are unnumbered and start with headings, or of
   * questions and their answers.
   */
  private list(items: Block[][], line: number, start?: number): Block[] {
    const filled = items.filter((item) => item.length > 0);
    if (filled.length > 1 && filled.every(isAnswered))
      return filled.flatMap(([first, ...rest]) =>
        underOwnHeading(
          first?.kind === 'paragraph'
            ? [
                { kind: 'heading', level: MINOR_HEADING, text: first.text, line: first.line, anchor: first.anchor },
                ...rest,
              ]
            : [first as Block, ...rest],
          line,
        ),
      );
    if (
      start === undefined &&
      filled.some((item) => item.length > 1 && item[0]?.kind === 'heading' && item[1]?.kind !== 'list')
    )
      return filled.flat();
    return filled.length > 0 ? [{ kind: 'list', items: filled.map((item) => item.map(asText)), start, line }] : [];
  }

  private definitions(list: Element): Block[] {
    const parts = childrenNamed(list, 'dt', 'dd', 'div').flatMap((part) =>
      part.tagName === 'div' ? childrenNamed(part, 'dt', 'dd') : part,
    );
    const isOpener = (term: Element): boolean =>
      isQuestion(this.inline.read([term])) ||
      'ariaExpanded' in term.properties ||
      !!select('[aria-expanded], [aria-controls]', term);
    if (parts.some((part) => part.tagName === 'dt' && isOpener(part))) {
      return parts.flatMap((part) => {
        this.pendingAnchor = attribute(part, 'id') || undefined;
        return part.tagName === 'dt' ? this.heading(part, MINOR_HEADING) : this.children(part);
      });
    }
    let term = '';
    const rows = parts.flatMap((part, at): Row[] => {
      const { text, spans } = this.inline.readRich([part]);
      if (part.tagName === 'dd') return [{ cells: [term, text], spans: [undefined, spans], line: lineOf(part) }];
      // Consecutive `<dt>` terms share the definition that follows.
      term = parts[at - 1]?.tagName === 'dt' ? `${term.replace(/:$/, '')}, ${text}` : text;
      return [];
    });
    return [{ kind: 'table', rows, headed: false, line: lineOf(list) }];
  }

  private table(table: Element): Block[] {
    if (select('td table, td h1, td h2, td h3', table)) return this.children(table);
    const lines = childrenNamed(table, 'thead', 'tbody', 'tfoot', 'tr')
      .flatMap((part) => (part.tagName === 'tr' ? part : childrenNamed(part, 'tr')))
      .filter((row) => !isSkipped(row));
    const rows = lines.map((row): Required<Row> => ({ cells: [], spans: [], line: lineOf(row) }));
    lines.forEach((row, at) => {
      let column = 0;
      for (const cell of childrenNamed(row, 'td', 'th')) {
        while (rows[at]?.cells[column] !== undefined) column++;
        const span = (name: string): number => Math.min(Number(attribute(cell, name)) || 1, WIDEST_SPAN);
        const rich = cell.tagName === 'th' && at === 0 ? this.inline.readHeading([cell]) : this.inline.readRich([cell]);
        // A cell that is alone in its row is a caption, however wide it is.
        const width = childrenNamed(row, 'td', 'th').length > 1 ? span('colSpan') : 1;
        for (const { cells, spans } of rows.slice(at, at + span('rowSpan'))) {
          for (let step = 0; step < width; step++) {
            cells[column + step] = rich.text;
            spans[column + step] = rich.spans;
          }
        }
      }
    });
    const [first] = lines;
    const headed = !!first && childrenNamed(first, 'td').every((cell) => !textOf(cell).trim());
    const filled = rows.map((row) => ({ ...row, cells: Array.from(row.cells, (cell) => cell ?? '') }));
    const caption = childrenNamed(table, 'caption').flatMap((each) => this.element(each));
    return [...caption, { kind: 'table', rows: filled, headed, line: lineOf(table) }];
  }
}

/** The blocks of a tree, in reading order. */
export function readBlocks(root: Parents): Block[] {
  return new BlockReader(root).children(root);
}
