/** As much of the CSS cascade as says what is hidden or struck out, on a desktop's screen. */
import type { Element, Root } from 'hast';
import { selectAll } from 'hast-util-select';
import type { AtRule, Container, Declaration, Rule } from 'postcss';
import parse from 'postcss-safe-parser';
import { attribute, elementsIn, textOf } from './tree.ts';

type Property = 'display' | 'visibility' | 'text-decoration';

interface Setting {
  selector: string;
  /** The ids and classes that a page must have for it to match. */
  needs: string[];
  property: Property;
  value: string;
  rank: number;
}

export const SCREEN = { width: 1280, height: 900 };
const PIXELS_IN_EM = 16;
const PROPERTY = /^(display|visibility|text-decoration)(?:-line)?$/i;
const NAME = /[.#](?:[\w\-\P{ASCII}]|\\.)+/gu;
/** In the cascade's order. Each outweighs any number of those after it. */
const RANK = { important: 1e9, inline: 1e8, unlayered: 1e7, id: 1e4, class: 100 };

/** Frameworks are often loaded from another site, where they are not read. These are their names for the same things. */
const UTILITIES: [RegExp, string][] = [
  [/^(?!.*\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):))(?:.* )?(?:hidden|d-none|is-hidden)(?: |$)/, 'display:none'],
  [/(?:^| )(?:(?:text-decoration-)?line-through|strike|strikethrough)(?: |$)/, 'text-decoration:line-through'],
];

function holdsOnScreen(queries: string): boolean {
  return queries.split(',').some((written) => {
    const query = written.trim().toLowerCase();
    const features = [...query.matchAll(/\(([^()]*)\)/g)].map(([, feature = '']) => {
      const [, bound, size, unit] = /^\s*(min|max|width\s*[<>])[^\d.]*([\d.]+)(px|r?em)\s*$/.exec(feature) ?? [];
      if (!bound || !feature.includes('width')) return false;
      return SCREEN.width >= Number(size) * (unit === 'px' ? 1 : PIXELS_IN_EM) === /min|>/.test(bound);
    });
    return (!/\b(print|speech)\b/.test(query) && features.every(Boolean)) !== query.startsWith('not ');
  });
}

function specificityOf(selector: string): number {
  const counted = selector.replace(/:where\([^()]*\)|:(?:not|is|has)\b|\\./g, '').replace(/\[[^\]]*\]/g, '.a');
  const count = (pattern: RegExp): number => counted.match(pattern)?.length ?? 0;
  return count(/#/g) * RANK.id + count(/[.:]/g) * RANK.class + count(/(?:^|[\s>+~(])[a-z]/gi);
}

function settingsOf(declaration: Declaration): Setting[] {
  const outer: Container[] = [];
  for (let node = declaration.parent; node; node = node.parent as typeof node) outer.push(node);
  const [rule, nested] = outer.filter((node): node is Rule => node.type === 'rule');
  const conditions = outer.filter((node): node is AtRule => node.type === 'atrule');
  const holds = ({ name, params }: AtRule): boolean =>
    name === 'media' ? holdsOnScreen(params) : name === 'layer' || (name === 'supports' && !params.startsWith('not'));
  if (!rule || nested || !conditions.every(holds)) return [];
  const rank =
    (declaration.important ? RANK.important : 0) +
    (conditions.some(({ name }) => name === 'layer') ? 0 : RANK.unlayered);
  return rule.selectors.map((selector) => ({
    selector,
    needs: (selector.replace(/\(.*\)|\[[^\]]*\]/g, '').match(NAME) ?? []).map((name) => name.replaceAll('\\', '')),
    property: PROPERTY.exec(declaration.prop)?.[1]?.toLowerCase() as Property,
    value: declaration.value.toLowerCase(),
    rank: rank + specificityOf(selector),
  }));
}

/** A site's pages share their sheets. */
const parsed = new Map<string, Setting[]>();
const MOST_PARSED = 50;

function readSheet(css: string): Setting[] {
  let settings = parsed.get(css);
  if (settings) return settings;
  if (parsed.size >= MOST_PARSED) parsed.clear();
  parsed.set(css, (settings = []));
  // A source map that the sheet names is not to be opened.
  parse(css, { map: { prev: false } }).walkDecls(PROPERTY, (each) => void settings.push(...settingsOf(each)));
  return settings;
}

function matching(selector: string, root: Root): Element[] {
  try {
    return selectAll(selector, root);
  } catch {
    // It asks for a state, such as ":hover", or for a pseudo-element. Neither is the page as it opens.
    return [];
  }
}

/** A property's value in an element's own `style`. */
export function styleOf(element: Element, property: Property): string {
  const style = attribute(element, 'style').toLowerCase();
  return (
    (style &&
      [...style.matchAll(new RegExp(`(?:^|;)\\s*${property}(?:-line)?\\s*:\\s*([^;!]*)`, 'g'))].at(-1)?.[1]?.trim()) ??
    ''
  );
}

/** Writes what the page's sheets say of each element into its `style`. `linked` holds sheets by their `href`. */
export function applyStyles(root: Root, linked: Record<string, string> = {}): void {
  const elements = elementsIn(root);
  const present = new Set(
    elements.flatMap((element) => [
      `#${attribute(element, 'id')}`,
      ...attribute(element, 'className')
        .split(' ')
        .map((name) => `.${name}`),
    ]),
  );
  const inert = new Set(selectAll('noscript style, noscript link', root));
  const sheets = selectAll('style, link[rel~=stylesheet]:not([rel~=alternate])', root)
    .filter((each) => !inert.has(each) && holdsOnScreen(attribute(each, 'media')))
    .map((each) =>
      each.tagName === 'style' ? textOf(each) : new Map(Object.entries(linked)).get(attribute(each, 'href')),
    );
  const settings = sheets
    .flatMap((css) => readSheet(css ?? ''))
    .filter(({ needs }) => needs.every((name) => present.has(name)))
    .sort((a, b) => a.rank - b.rank);

  const styles = new Map<Element, { rank: number; text: string }[]>();
  for (const element of elements) {
    const classes = attribute(element, 'className');
    const utilities = UTILITIES.filter(([names]) => names.test(classes)).map(([, text]) => ({
      rank: RANK.unlayered,
      text,
    }));
    styles.set(element, [...utilities, { rank: RANK.inline, text: attribute(element, 'style') }]);
  }
  const matches = new Map(settings.map(({ selector }) => [selector, undefined as Element[] | undefined]));
  for (const { selector, property, value, rank } of settings) {
    const found = matches.get(selector) ?? matching(selector, root);
    matches.set(selector, found);
    for (const element of found) styles.get(element)?.push({ rank, text: `${property}:${value}` });
  }
  for (const [element, own] of styles) {
    const style = own.sort((a, b) => a.rank - b.rank).flatMap(({ text }) => text || []);
    if (style.length > 0) element.properties.style = style.join(';');
  }
}

export function isStruck(element: Element): boolean {
  return (
    ['del', 's', 'strike'].includes(element.tagName) || styleOf(element, 'text-decoration').includes('line-through')
  );
}

export function isHidden(element: Element): boolean {
  const { properties } = element;
  const display = styleOf(element, 'display');
  // Page builders hide a section until it is scrolled to, and then play its animation.
  const isInvisible = styleOf(element, 'visibility') === 'hidden' && !/anim|\bwow\b/i.test(JSON.stringify(properties));
  return display === 'none' || isInvisible || (!display && properties.hidden === true);
}
