/** Superscripts (cents, footnote marks, exponents). As plain text, `$4<sup>50</sup>` would read "$450". */
import type { Element, Parents } from 'hast';
import { tidy } from '../document/text.ts';
import { centsAfter, NOTE_MARK, superscriptText } from '../document/values.ts';
import { isBlock } from './inline.ts';
import { attribute, elementsIn, textOf } from './tree.ts';

/** How many characters before a superscript are searched for a price. */
const LOOKBEHIND = 24;

/** Footnotes by their mark: the paragraphs that start with one, such as "* Weekdays only". */
function notesIn(root: Parents): Map<string, Element> {
  const notes = new Map<string, Element>();
  for (const element of elementsIn(root)) {
    if (!['p', 'li', 'div', 'small'].includes(element.tagName) || element.children.some(isBlock)) continue;
    const text = tidy(textOf(element));
    const sup = elementsIn(element).find(({ tagName }) => tagName === 'sup');
    const mark = /^[*†‡§]+/.exec(text)?.[0] ?? (sup && tidy(textOf(sup)));
    if (!mark || !NOTE_MARK.test(mark) || !text.startsWith(mark) || text === mark) continue;
    // Two notes with one mark belong to different parts of the page, and stay where they are.
    if (notes.has(mark)) notes.set(mark, { ...element, children: [] });
    else notes.set(mark, element);
  }
  return new Map([...notes].filter(([, { children }]) => children.length > 0));
}

function dropMark(note: Element, mark: string): void {
  const [first] = [note, ...elementsIn(note)]
    .flatMap(({ children }) => children)
    .filter((node) => node.type === 'text' && node.value.trim().startsWith(mark));
  if (first?.type === 'text') first.value = first.value.replace(mark, '');
}

/** Rewrites superscripts as plain text. A mark with a footnote on the page becomes a link, which `InlineReader` follows. */
export function rewriteSuperscripts(root: Parents, language?: string): void {
  const notes = notesIn(root);
  const linked = new Set<string>();
  let before = '';
  const walk = (parent: Parents, isLinked: boolean): void =>
    parent.children.forEach((node, at) => {
      if (node.type === 'text') before = (before + node.value).slice(-LOOKBEHIND);
      if (node.type !== 'element' || node.tagName === 'pre') return;
      const breaksLine = isBlock(node) || node.tagName === 'br';
      const isLeaf = !breaksLine && node.children.every(({ type }) => type === 'text');
      const text = isLeaf ? textOf(node).trim() : '';
      const isSuperscript = node.tagName === 'sup' && before.trim() !== '' && !isLinked;
      const note = isSuperscript && !/\b[cdkm]?m$|\bft$/.test(before) ? notes.get(text) : undefined;
      const next = parent.children[at + 1];
      const cents = centsAfter(before, text, next ? textOf(next) : '', language);
      if (note) {
        note.properties.id ||= `note-${text}`;
        linked.add(text);
        node.children = [
          { type: 'element', tagName: 'a', properties: { href: `#${attribute(note, 'id')}` }, children: [] },
        ];
      } else if (cents ?? (isSuperscript && text)) {
        node.children = [{ type: 'text', value: cents ?? superscriptText(before, text) }];
      }
      if (breaksLine) before = '';
      walk(node, isLinked || attribute(node, 'href').startsWith('#'));
      if (breaksLine) before = '';
    });
  walk(root, false);
  for (const mark of linked) dropMark(notes.get(mark) as Element, mark);
}
