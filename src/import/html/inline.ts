import type { Element, Nodes, Parents } from 'hast';
import { selectAll } from 'hast-util-select';
import { asSentence, joinLines, slug, tidy } from '../text.ts';
import { WORDS } from '../words.ts';
import { attribute, takeOut, textOf } from './tree.ts';

const UNREAD = new Set(
  `script style template noscript svg canvas iframe object video audio input select textarea label nav dialog
  del s strike rt`.split(/\s+/),
);
const BLOCKS = new Set(
  `address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form
  h1 h2 h3 h4 h5 h6 header hgroup hr html li main ol p pre section summary table tbody td tfoot th thead tr
  ul`.split(/\s+/),
);
const PERMALINK = /^[^\p{L}\p{N}]*$/u;

/** Code, controls, and what the author has struck out. */
export function isUnread(element: Element): boolean {
  return UNREAD.has(element.tagName) || /line-through/.test(attribute(element, 'style'));
}

export function isBlock(node: Nodes): boolean {
  return node.type === 'element' && (BLOCKS.has(node.tagName) || node.children.some(isBlock));
}

/** "Email us" and "here" are no use in an answer without the address behind them. */
function withAddress(text: string, href: string): string {
  const isWeb = /^https?:\/\//i.test(href);
  if (isWeb && WORDS.pointer.has(slug(text).split('-').at(-1) ?? '') && !text.includes('/')) return `${text} (${href})`;
  const address = /^(?:mailto|tel):([^?]+)/i.exec(href)?.[1];
  return !address || /@|\d{3}/.test(text) ? text : text.trim() ? `${text} (${address})` : address;
}

/** Reads running text. A footnote is read where it is referred to, since it often holds the condition. */
export class InlineReader {
  private readonly footnotes = new Map<string, Element>();

  /** Takes the footnotes out of the tree. */
  constructor(root: Parents) {
    const marks = selectAll('sup > a[href^="#"], a[href^="#"]:has(> sup)', root);
    const referred = new Set(marks.map((mark) => attribute(mark, 'href')));
    const isNote = (element: Element): boolean =>
      ['li', 'p', 'aside'].includes(element.tagName) && referred.has(`#${attribute(element, 'id')}`);
    for (const note of takeOut(root, isNote)) this.footnotes.set(`#${attribute(note, 'id')}`, note);
  }

  read(nodes: Nodes[]): string {
    const notes = new Set<Element>();
    const text = this.running(nodes, notes);
    const noted = [...notes].map((note) => this.running([note], new Set())).filter(Boolean);
    return noted.length > 0 ? [text, ...noted].map(asSentence).join(' ') : text;
  }

  private running(nodes: Nodes[], notes: Set<Element>): string {
    const lines = this.rawAll(nodes, notes);
    return joinLines(lines.split('\n').map(tidy).filter(Boolean)).replace(/ ([.,])(?= |$)/g, '$1');
  }

  private raw(node: Nodes, notes: Set<Element>): string {
    if (node.type === 'text') return node.value.replaceAll('\n', ' ');
    if (node.type !== 'element' || isUnread(node)) return '';
    if (node.tagName === 'br') return '\n';
    const href = attribute(node, 'href');
    const note = this.footnotes.get(href);
    if (note) notes.add(note);
    if (note || (href.startsWith('#') && PERMALINK.test(textOf(node)))) return '';
    const text = this.rawAll(node.children, notes);
    return BLOCKS.has(node.tagName) ? `\n${text}\n` : withAddress(text, href);
  }

  private rawAll(nodes: Nodes[], notes: Set<Element>): string {
    return nodes.map((node, at) => (standApart(nodes[at - 1], node) ? ' ' : '') + this.raw(node, notes)).join('');
  }
}

/** Spans that touch in the source may be set apart by a style sheet: `<span>Latte</span><span>$4</span>`. */
function standApart(first: Nodes | undefined, second: Nodes): boolean {
  if (first?.type !== 'element' || second.type !== 'element') return false;
  const areSpans = first.tagName === 'span' && second.tagName === 'span';
  return areSpans && /\p{L}{2}$/u.test(textOf(first)) && /^[\p{Lu}\p{N}\p{Sc}]/u.test(textOf(second));
}
