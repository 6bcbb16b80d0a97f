/** Tabs and accordions. A closed panel is imported as content, with the text of its tab or button as its heading. */
import type { Element, ElementContent, Parents, Root } from 'hast';
import { isQuestion, tidy } from '../document/text.ts';
import { LIGATURES } from './icons.ts';
import { isBlock } from './inline.ts';
import { isHidden } from './styles.ts';
import { attribute, childElements, elementsIn, textOf } from './tree.ts';

const LONGEST_LABEL = 200;
const TABS = /(^|[\s_-])tab(?!le)[a-z]*($|[\s_-])/i;
const ACCORDION = /accordion|collaps|toggle|faq|expand|disclosure|spoiler/i;
/** Components that hold their heading in an attribute: `<TabItem label="Linux">`. */
const COMPONENT = /tab(?!le)|accordion|collaps|details|card/;
const REFERENCE = /^(ariaControls|href|data\w*(Target|Tab\w*|Toggle|Panel))$/;

/** The classes of an accordion's part that opens it. */
const OPENER = /(question|title|head(er|ing)?|trigger|toggler?|label|summary|button|btn|[_-]q)($|\s)/i;
/** How far above an item its accordion's class may be. */
const ACCORDION_DEPTH = 4;

/** Without the signs that show whether a panel is open: "+", an arrow, or an icon font's "expand_more". */
function wordsOf(node: ElementContent): string {
  if (node.type !== 'element') return textOf(node);
  const [only, other] = node.children;
  const isSign = !other && only?.type === 'text' && /^\s*[-+−–×›»>⌄▲-◄]\s*$/.test(only.value);
  if (isSign || ['br', 'svg'].includes(node.tagName) || LIGATURES.test(attribute(node, 'className'))) return ' ';
  const text = node.children.map(wordsOf).join('');
  return ['div', 'p'].includes(node.tagName) ? ` ${text} ` : text;
}

const labelOf = (element: Element): string => tidy(wordsOf(element)).replace(/(?<=[?？]) ?[^\p{L}\p{N}"'”)]$/u, '');
const hasText = (node: ElementContent): boolean =>
  node.type === 'element' ? node.children.some(hasText) : node.type === 'text' && /\S/.test(node.value);
const isHeading = ({ tagName }: Element): boolean => /^(h[1-6]|dt|summary)$/.test(tagName);

/** Whether the element's text is one short line, as a tab's or a button's is. */
function isLabel(element: Element): boolean {
  const text = labelOf(element);
  const holdsAll = (part: Element): boolean => [text, ''].includes(labelOf(part)) || !/\p{L}/u.test(labelOf(part));
  return (
    text !== '' &&
    text.length <= LONGEST_LABEL &&
    elementsIn(element)
      .filter((part) => isBlock(part) || part.tagName === 'button')
      .every(holdsAll)
  );
}

function isControl(element: Element): boolean {
  const inner = [element, ...elementsIn(element)];
  return inner.some(
    (each) =>
      ['button', 'label'].includes(each.tagName) ||
      ['tab', 'button'].includes(attribute(each, 'role')) ||
      attribute(each, 'href').startsWith('#') ||
      Object.keys(each.properties).some((name) => name !== 'href' && (REFERENCE.test(name) || name === 'onClick')),
  );
}

function open(panel: Element): void {
  Object.assign(panel.properties, { hidden: false, ariaHidden: 'false', style: '' });
}

function wrap(tagName: string, children: ElementContent[], { position }: Element): Element {
  return { type: 'element', tagName, properties: {}, children, position };
}

const summaryOf = (text: string, source: Element): Element => wrap('summary', [{ type: 'text', value: text }], source);

/** Opens a panel and wraps its content in `<details>`, with `text` as the `<summary>`. */
function label(panel: Element, text: string): void {
  open(panel);
  panel.children = [wrap('details', [summaryOf(text, panel), ...panel.children], panel)];
}

class Panels {
  private readonly elements: Element[];
  private readonly parents = new Map<Element, Parents>();
  private readonly byId = new Map<string, Element>();

  constructor(root: Root) {
    this.elements = elementsIn(root);
    for (const parent of [root, ...this.elements])
      for (const child of childElements(parent)) this.parents.set(child, parent);
    for (const element of this.elements) this.byId.set(attribute(element, 'id'), element);
    this.byId.delete('');
  }

  read(): void {
    const done = new Set<Element>();
    const controlled = new Map<Element, Element>();
    for (const element of this.elements) {
      if (attribute(element, 'role') === 'heading' && !isHeading(element))
        element.tagName = `h${/^[1-6]$/.exec(attribute(element, 'ariaLevel'))?.[0] ?? 2}`;
      const target = this.targetOf(element);
      // A link to "#id" counts as a control only with aria-controls, aria-expanded or data-toggle.
      const isLink =
        element.tagName === 'a' &&
        !Object.keys(element.properties).some((name) => /^(aria(Con|Exp)|data.*Toggle)/.test(name));
      if (target && !isLink) controlled.set(target, element);
      const title = ['label', 'title', 'value'].map((name) => attribute(element, name)).find(Boolean);
      if (title && COMPONENT.test(element.tagName) && element.tagName !== 'details' && labelOf(element))
        label(element, title);
    }
    for (const bar of this.elements) {
      if (done.has(bar)) continue;
      const tabs = this.tabsIn(bar);
      const panels = tabs.length > 0 ? this.panelsOf(bar, tabs) : [];
      if (panels.length === 0 || panels.some((panel) => done.has(panel))) continue;
      panels.forEach((panel, at) => label(panel, labelOf(tabs[at] as Element)));
      for (const each of [...panels, ...elementsIn(bar)]) done.add(each);
      bar.children = [];
    }
    for (const parent of new Set(this.parents.values())) {
      let before: Element | undefined;
      for (const element of childElements(parent).filter(hasText)) {
        if (!done.has(element) && !isHeading(element)) this.readAccordion(element, before, controlled.get(element));
        before = element;
      }
    }
    for (const element of this.elements) if (!done.has(element)) this.readOpenItems(element, done);
  }

  private isInAccordion(element: Parents | undefined, depth = ACCORDION_DEPTH): boolean {
    if (element?.type !== 'element' || depth === 0) return false;
    const names = `${attribute(element, 'id')} ${attribute(element, 'className')}`;
    return ACCORDION.test(names) || this.isInAccordion(this.parents.get(element), depth - 1);
  }

  /** Items that only a script opens and closes. Nothing marks their panels, so each runs to the next opener. */
  private readOpenItems(parent: Element, done: Set<Element>): void {
    const parts = parent.children.filter(hasText);
    const isOpener = (part: ElementContent, at: number): part is Element => {
      const next = parts[at + 1];
      if (part.type !== 'element' || !next || parts[at - 1]?.type === 'text' || isHidden(part)) return false;
      const names = attribute(part, 'className');
      const isNamed = OPENER.test(names) && ACCORDION.test(`${names} ${attribute(parent, 'className')}`);
      if (!isNamed && !(this.isInAccordion(part) && isLabel(part) && isQuestion(labelOf(part)))) return false;
      const inner = [part, ...elementsIn(part)];
      const isItem = (each: Element): boolean => isHeading(each) || /^(li|dd|t[dhr])$/.test(each.tagName);
      const isAnswer =
        next.type !== 'element' || !(isHeading(next) || (names && attribute(next, 'className') === names));
      return isAnswer && isLabel(part) && !inner.some(isItem) && /[\p{L}\p{N}]/u.test(wordsOf(next));
    };
    if (isHeading(parent) || ['button', 'a'].includes(parent.tagName)) return;
    const openers = parts.filter(isOpener);
    // A question further down in an answer is a part of it.
    if (!openers[0] || (openers.length === 1 && openers[0] !== parts[0])) return;
    const children = parent.children.map((child) => {
      if (child.type !== 'element' || !openers.includes(child)) return child;
      for (const each of [child, ...elementsIn(child)]) done.add(each);
      return { ...summaryOf(labelOf(child), child), properties: { id: child.properties.id } };
    });
    parent.children = openers.length === 1 ? [wrap('details', children, parent)] : children;
  }

  private targetOf(control: Element): Element | undefined {
    return Object.keys(control.properties)
      .filter((name) => REFERENCE.test(name) && (name !== 'href' || attribute(control, name).startsWith('#')))
      .map((name) => this.byId.get(attribute(control, name).replace(/^#/, '')))
      .find((target) => target && target !== control);
  }

  private tabsIn(bar: Element): Element[] {
    if (attribute(bar, 'role') === 'tablist') {
      const tabs = elementsIn(bar).filter((each) => attribute(each, 'role') === 'tab');
      // Some accordions have role="tablist" but contain their panels. `readAccordion` handles those.
      return elementsIn(bar).some((each) => attribute(each, 'role') === 'tabpanel') ? [] : tabs;
    }
    const parent = this.parents.get(bar);
    const names = [bar, parent].map((each) => (each?.type === 'element' ? attribute(each, 'className') : ''));
    const tabs = names.some((name) => TABS.test(name)) ? childElements(bar).filter(hasText) : [];
    const isTab = (tab: Element): boolean => isLabel(tab) && (isControl(tab) || tab.tagName === 'li');
    return tabs.length > 1 && tabs.every(isTab) ? tabs : [];
  }

  /** The panels that the tabs refer to by id, or else a run of siblings after the tab bar with one element per tab. */
  private panelsOf(bar: Element, tabs: Element[]): Element[] {
    const named = tabs.flatMap(
      (tab) => [tab, ...elementsIn(tab)].map((each) => this.targetOf(each)).find(Boolean) ?? [],
    );
    // Links to headings are a table of contents, even when styled as tabs.
    if (new Set(named).size === tabs.length) return named.some(isHeading) ? [] : named;
    const isPanel = (each: Element): boolean =>
      attribute(each, 'role') === 'tabpanel' || TABS.test(attribute(each, 'className')) || isHidden(each);
    for (let from: Parents | undefined = bar, steps = 0; from?.type === 'element' && steps < 2; steps++) {
      const parent: Parents | undefined = this.parents.get(from);
      const siblings = parent ? childElements(parent) : [];
      const after = siblings.slice(siblings.indexOf(from) + 1).filter(hasText);
      const rows = [after[0] ? childElements(after[0]) : [], after.slice(0, tabs.length)];
      const row = rows.find((each) => each.length === tabs.length && each.slice(-1).every(isPanel));
      if (row) return row;
      from = parent;
    }
    return [];
  }

  private readAccordion(panel: Element, before: Element | undefined, control: Element | undefined): void {
    // Siblings with the same class are two items of a list, and not a control and its panel.
    const isSameClass =
      !!before?.properties.className && attribute(before, 'className') === attribute(panel, 'className');
    const opener = before && !isSameClass && isLabel(before) ? before : undefined;
    const inner = opener ? [opener, ...elementsIn(opener)] : [];
    const isClosed = isHidden(panel) || attribute(panel, 'ariaHidden') === 'true';
    const hasAccordionClass = [panel, ...inner].some((each) => ACCORDION.test(attribute(each, 'className')));
    const isOpened =
      inner.some((each) => each === control || 'ariaExpanded' in each.properties || each.tagName === 'summary') ||
      (!!opener && (isQuestion(labelOf(opener)) || hasAccordionClass));
    // A panel may be closed by CSS that is not evaluated here, such as `max-height: 0` or a `:checked` rule.
    const isPanel =
      isClosed || (!!opener && isControl(opener) && hasAccordionClass) || inner.some((each) => each === control);
    const isTab = opener?.tagName === 'label' && TABS.test(attribute(panel, 'className'));
    if (opener && ((isPanel && isOpened && !isHidden(opener)) || isTab)) {
      // Site builders make an accordion of a drop-down menu.
      if (panel.tagName === 'nav' && isQuestion(labelOf(opener))) panel.tagName = 'div';
      if (inner.some(isHeading)) return open(panel);
      label(panel, labelOf(opener));
      opener.children = [];
    } else if (control || ['tabpanel', 'region'].includes(attribute(panel, 'role'))) open(panel);
  }
}

/** Opens every panel, and puts its label above it. */
export function openPanels(root: Root): void {
  new Panels(root).read();
}
