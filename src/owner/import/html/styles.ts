/** The part of the CSS cascade that decides what is hidden or struck out on a desktop screen. */
import type { Element, Root } from 'hast';
import { selectAll } from 'hast-util-select';
import type { AtRule, Container, Declaration, Rule } from 'postcss';
import parse from 'postcss-safe-parser';
import { attribute, elementsIn, textOf } from './tree.ts';

type Property = 'display' | 'visibility' | 'text-decoration';

interface StyleRule {
  selector: string;
  /** The ids and classes that a page must have for the selector to match. */
  needs: string[];
  property: Property;
  value: string;
  rank: number;
}

export const SCREEN = { width: 1280, height: 900 };
const PIXELS_IN_EM = 16;
const PROPERTY = /^(display|visibility|text-decoration)(?:-line)?$/i;
const NAME = /[.#](?:[\w\-\P{ASCII}]|\\.)+/gu;
/** Weights in order of CSS precedence, spaced so that each outweighs the sum of those after it. */
const RANK = { important: 1e9, inline: 1e8, unlayered: 1e7, id: 1e4, class: 100 };

/** Utility classes of Bootstrap, Tailwind and the like. Their style sheets are often on a CDN, which is not fetched. */
const UTILITIES: [RegExp, string][] = [
  [/^(?!.*\b(?:d-(?:sm|md|lg|xl)-|(?:sm|md|lg|xl):))(?:.* )?(?:hidden|d-none|is-hidden)(?: |$)/, 'display:none'],
  [/(?:^| )(?:(?:text-decoration-)?line-through|strike|strikethrough)(?: |$)/, 'text-decoration:line-through'],
];

function matchesScreen(queries: string): boolean {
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

function rulesOf(declaration: Declaration): StyleRule[] {
  const outer: Container[] = [];
  for (let node = declaration.parent; node; node = node.parent as typeof node) outer.push(node);
  const [rule, nested] = outer.filter((node): node is Rule => node.type === 'rule');
  const conditions = outer.filter((node): node is AtRule => node.type === 'atrule');
  const applies = ({ name, params }: AtRule): boolean =>
    name === 'media' ? matchesScreen(params) : name === 'layer' || (name === 'supports' && !params.startsWith('not'));
  if (!rule || nested || !conditions.every(applies)) return [];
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

/** Parsed style sheets are cached, since a site's pages share them. */
const sheetCache = new Map<string, StyleRule[]>();
const MAX_CACHED_SHEETS = 50;

function readSheet(css: string): StyleRule[] {
  let rules = sheetCache.get(css);
  if (rules) return rules;
  if (sheetCache.size >= MAX_CACHED_SHEETS) sheetCache.clear();
  sheetCache.set(css, (rules = []));
  // `prev: false` stops PostCSS from opening a source map that the sheet names.
  parse(css, { map: { prev: false } }).walkDecls(PROPERTY, (each) => void rules.push(...rulesOf(each)));
  return rules;
}

function matching(selector: string, root: Root): Element[] {
  try {
    return selectAll(selector, root);
  } catch {
    // The selector has a state (":hover") or a pseudo-element. Neither applies to an element as the page loads.
    return [];
  }
}

/** A property's value in an element's own `style`. */
function styleOf(element: Element, property: Property): string {
  const style = attribute(element, 'style').toLowerCase();
  return (
    (style &&
      [...style.matchAll(new RegExp(`(?:^|;)\\s*${property}(?:-line)?\\s*:\\s*([^;!]*)`, 'g'))].at(-1)?.[1]?.trim()) ??
    ''
  );
}

/** Inlines the page's style sheets into each element's `style`. `linked` holds external sheets by their `href`. */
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
    .filter((each) => !inert.has(each) && matchesScreen(attribute(each, 'media')))
    .map((each) =>
      each.tagName === 'style' ? textOf(each) : new Map(Object.entries(linked)).get(attribute(each, 'href')),
    );
  const rules = sheets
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
  const matches = new Map(rules.map(({ selector }) => [selector, undefined as Element[] | undefined]));
  for (const { selector, property, value, rank } of rules) {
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
