import type { Element, Nodes, Parents } from 'hast';
import { select, selectAll } from 'hast-util-select';
import { richText, type RichText, type Span } from '../../../core/knowledge/blocks.ts';
import { asSentence, joinLines, tidy } from '../document/text.ts';
import { isStruck } from './styles.ts';
import { attribute, extract, textOf } from './tree.ts';

const SKIPPED = new Set(
  `script style template noscript svg canvas iframe object video audio input select textarea label nav dialog
  del s strike rt scout-assistant`.split(/\s+/),
);
const BLOCKS = new Set(
  `address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form
  h1 h2 h3 h4 h5 h6 header hgroup hr html li main ol p pre section summary table tbody td tfoot th thead tr
  ul`.split(/\s+/),
);
const CODE = new Set(['code', 'kbd', 'samp', 'tt']);
const PERMALINK = /^[^\p{L}\p{N}]*$/u;
/** A line break in a script that has no spaces. */
const UNSPACED_BREAK = /(?<=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}])\n(?=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}])/gu;

/** Elements whose text is never imported: scripts, media, form controls, navigation and struck-out text. */
export function isSkipped(element: Element): boolean {
  return SKIPPED.has(element.tagName) || isStruck(element);
}

export function isBlock(node: Nodes): boolean {
  return node.type === 'element' && (BLOCKS.has(node.tagName) || node.children.some(isBlock));
}

/** Adds a mailto: or tel: address that the link's text does not show: "Email us (hi@example.com)". */
function withAddress(text: string, href: string): string {
  const address = /^(?:mailto|tel):([^?]+)/i.exec(href)?.[1];
  return !address || /@|\d{3}/.test(text) ? text : text.trim() ? `${text} (${address})` : address;
}

/** Unicode noncharacters mark where a span opens and closes, since offsets would shift as white space is collapsed. */
const OPEN = '\uFDD0';
const CLOSE = '\uFDD1';
const MARKS = /[\uFDD0\uFDD1]/g;

type Style = Pick<Span, 'href' | 'code'>;

/** Collected while a text is read: its footnotes, and the style of each span in closing order. */
interface Collected {
  notes: Set<Element>;
  styles: Style[];
}

function readMarks(marked: string, styles: Style[]): RichText {
  const starts: number[] = [];
  const spans: Span[] = [];
  let count = 0;
  const text = marked.replace(MARKS, (mark, offset: number) => {
    const at = offset - count++;
    if (mark === OPEN) starts.push(at);
    else spans.push({ from: starts.pop() ?? at, to: at, ...styles[spans.length] });
    return '';
  });
  return richText(text, spans);
}

/** Calls `join` with each text's final punctuation moved after any CLOSE marks, since `join` tests the last character. */
function ignoringMarks(join: (texts: string[]) => string, texts: string[]): string {
  return join(texts.length > 1 ? texts.map((text) => text.replace(/([.!?…,;:])(\uFDD1+)$/, '$2$1')) : texts);
}

/** Reads inline text. A footnote is appended to the text that cites it, since it often states a condition. */
export class InlineReader {
  private readonly footnotes = new Map<string, Element>();

  /** Takes the footnotes out of the tree. */
  constructor(root: Parents) {
    const marks = selectAll('sup > a[href^="#"], a[href^="#"]:has(> sup)', root);
    const referred = new Set(marks.map((mark) => attribute(mark, 'href')));
    const isNote = (element: Element): boolean =>
      ['li', 'p', 'aside', 'div', 'small'].includes(element.tagName) &&
      referred.has(`#${attribute(element, 'id')}`) &&
      !select('h1, h2, h3, h4, h5, h6', element);
    for (const note of extract(root, isNote)) this.footnotes.set(`#${attribute(note, 'id')}`, note);
  }

  /** Plain text, without spans for links and code. */
  read(nodes: Nodes[]): string {
    return this.readRich(nodes).text;
  }

  /** A heading is one phrase, which is broken into lines only for its looks. */
  readHeading(nodes: Nodes[]): RichText {
    return this.readRich(nodes, (lines) => lines.join('\n').replace(UNSPACED_BREAK, '').replaceAll('\n', ' '));
  }

  readRich(nodes: Nodes[], join = joinLines): RichText {
    const collected: Collected = { notes: new Set(), styles: [] };
    const text = this.joinedText(nodes, collected, join);
    const noted = [...collected.notes]
      .map((note) => this.joinedText([note], { ...collected, notes: new Set() }))
      .filter(Boolean);
    const asSentences = (texts: string[]): string => texts.map(asSentence).join(' ');
    return readMarks(noted.length > 0 ? ignoringMarks(asSentences, [text, ...noted]) : text, collected.styles);
  }

  private joinedText(nodes: Nodes[], collected: Collected, join = joinLines): string {
    const lines = this.rawAll(nodes, collected).split('\n').map(tidy).filter(Boolean);
    return ignoringMarks(join, lines).replace(/ ([.,])(?= |$)/g, '$1');
  }

  private raw(node: Nodes, collected: Collected): string {
    if (node.type === 'text') return node.value.replaceAll('\n', ' ').replace(MARKS, '');
    if (node.type !== 'element' || isSkipped(node)) return '';
    if (node.tagName === 'br') return '\n';
    const href = attribute(node, 'href');
    const note = this.footnotes.get(href);
    if (note) collected.notes.add(note);
    if (note || (href.startsWith('#') && PERMALINK.test(textOf(node)))) return '';
    const inner = this.rawAll(node.children, collected);
    const text = withAddress(inner, href);
    const style = href ? { href } : CODE.has(node.tagName) ? { code: true } : undefined;
    if (BLOCKS.has(node.tagName)) return `\n${text}\n`;
    if (!style || !tidy(text)) return text;
    collected.styles.push(style);
    const from = text.length - text.trimStart().length;
    const to = text.trimEnd().length;
    return text.slice(0, from) + OPEN + text.slice(from, to) + CLOSE + text.slice(to);
  }

  private rawAll(nodes: Nodes[], collected: Collected): string {
    return nodes.map((node, at) => (needsSpace(nodes[at - 1], node) ? ' ' : '') + this.raw(node, collected)).join('');
  }
}

/** Spans that touch in the source may be set apart by a style sheet: `<span>Latte</span><span>$4</span>`. */
function needsSpace(first: Nodes | undefined, second: Nodes): boolean {
  if (first?.type !== 'element' || second.type !== 'element') return false;
  const areSpans = first.tagName === 'span' && second.tagName === 'span';
  return areSpans && /\p{L}{2}$/u.test(textOf(first)) && /^[\p{Lu}\p{N}\p{Sc}]/u.test(textOf(second));
}
