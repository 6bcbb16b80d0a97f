import type { Element, ElementContent, Root } from 'hast';
import { select, selectAll } from 'hast-util-select';
import type { LeaveOut, Omission } from '../document/omissions.ts';
import { removeComments } from './comments.ts';
import { readIcons, SCREEN_READER_ONLY } from './icons.ts';
import { openPanels } from './panels.ts';
import { applyStyles, isHidden, isStruck } from './styles.ts';
import { rewriteSuperscripts } from './superscripts.ts';
import { attribute, elementsIn, extract, textOf } from './tree.ts';

// The bare words "menu" and "cookies" are not matched: on a café's site they mark content.
const NAVIGATION = /(^|[\s_-])(nav|navbar|navigation|breadcrumbs?|pagination|toc|skip-link)($|\s)/i;
const BANNER =
  /cookie[\s_-]?(banner|bar|notice|consent|popup|law|modal|message)|consent[_-](banner|manager|popup)|onetrust|cookiebot|cc-window/i;
const CONSENT = /cookie|consent|gdpr/i;
const CONSENT_CONTROL = 'button, [role=button], a[href="#"], a[onclick]';
const ROLES = ['navigation', 'dialog', 'alertdialog', 'search', 'menu', 'menubar'];
const SITE_WIDE = ['header', 'footer', 'banner', 'contentinfo'];
/** Headers and footers that belong to the content and not the site. Written out because `:is()` is far slower. */
const CONTENT_HEADERS_AND_FOOTERS = ['main', '[role=main]', 'article', 'section', 'blockquote'].flatMap((outer) => [
  `${outer} header`,
  `${outer} footer`,
]);
const FOOTER = /(^|\s)((site|page)[_-])?footer($|\s)/i;

function labelsOf(element: Element): string {
  return ['id', 'className', 'ariaLabel'].map((name) => attribute(element, name)).join(' ');
}

export function isFooter(element: Element): boolean {
  return element.tagName === 'footer' || attribute(element, 'role') === 'contentinfo' || FOOTER.test(labelsOf(element));
}

function containsMainContent(element: Element): boolean {
  return ['html', 'body', 'main'].includes(element.tagName) || select('main, h1', element) !== undefined;
}

function isBanner(element: Element): boolean {
  const labels = labelsOf(element);
  return (
    BANNER.test(labels) || (CONSENT.test(labels) && !!select(CONSENT_CONTROL, element) && !select('h2, h3', element))
  );
}

function isNavigation(element: Element): boolean {
  return (
    (attribute(element, 'role') === 'tablist' && !select('[role=tabpanel]', element)) ||
    element.tagName === 'nav' ||
    ROLES.includes(attribute(element, 'role')) ||
    NAVIGATION.test(labelsOf(element)) ||
    SCREEN_READER_ONLY.test(attribute(element, 'className'))
  );
}

function omissionOf(element: Element): Omission | undefined {
  if (isNavigation(element) || isBanner(element)) return 'boilerplate';
  if (isStruck(element)) return 'struck';
  return isHidden(element) || attribute(element, 'ariaHidden') === 'true' ? 'hidden' : undefined;
}

/** Takes out navigation, consent banners, and what is hidden or struck out. */
function removeBoilerplate(root: Root, leaveOut: LeaveOut): void {
  const isRemoved = (element: Element): boolean =>
    !['head', 'script', 'style'].includes(element.tagName) && !!omissionOf(element) && !containsMainContent(element);
  for (const element of extract(root, isRemoved))
    if (/[\p{L}\p{N}]/u.test(textOf(element))) leaveOut(omissionOf(element) ?? 'hidden');
}

/** Removes the links in an article's footer that are not part of a sentence, such as "Edit this page" and "Next". */
function removeLoneLinks(footer: Element): void {
  for (const parent of [footer, ...elementsIn(footer)]) {
    if (parent.children.some((child) => child.type === 'text' && /\p{L}/u.test(child.value))) continue;
    const isLone = (child: ElementContent): boolean =>
      child.type === 'element' && child.tagName === 'a' && !/^(mailto|tel):/i.test(attribute(child, 'href'));
    parent.children = parent.children.filter((child) => !isLone(child));
  }
}

/** Splits a page into its main content and the site-wide parts around it: header, footer and address. */
export function splitPage(root: Root): { main: Root | Element; around: Element[] } {
  const body = select('body', root) ?? root;
  const main = select('main, [role=main]', body);
  const inContent = new Set(selectAll(CONTENT_HEADERS_AND_FOOTERS.join(), body));
  const isSiteWide = (element: Element): boolean => {
    const isMarked =
      SITE_WIDE.includes(element.tagName) ||
      SITE_WIDE.includes(attribute(element, 'role')) ||
      FOOTER.test(labelsOf(element));
    return isMarked && element !== main && !inContent.has(element) && !containsMainContent(element);
  };
  const around = extract(body, isSiteWide);
  for (const end of inContent) if (end.tagName === 'footer') removeLoneLinks(end);
  if (!main) return { main: body, around };
  extract(body, (element) => element === main);
  // A page's title often stands in a banner above its main content.
  const title = select('h1', main) ? undefined : select('h1', body);
  return {
    main: { type: 'root', children: title ? [title, main] : [main] },
    around: [...around, ...selectAll('address', body)],
  };
}

/** Rewrites a tree so that its text is what a visitor sees, or can see with a click. */
export function keepVisible(
  root: Root,
  leaveOut: LeaveOut,
  { language, stylesheets }: { language?: string; stylesheets?: Record<string, string> } = {},
): void {
  applyStyles(root, stylesheets);
  removeComments(root, leaveOut);
  openPanels(root);
  readIcons(root);
  removeBoilerplate(root, leaveOut);
  rewriteSuperscripts(root, language);
}
