import type { Element, ElementContent, Root } from 'hast';
import { select, selectAll } from 'hast-util-select';
import type { LeaveOut, Omission } from '../document/omissions.ts';
import { SPOKEN_ONLY } from './icons.ts';
import { isHidden, isStruck } from './styles.ts';
import { attribute, elementsIn, takeOut, textOf } from './tree.ts';

// "Menu" and "cookies" alone are not among these: to a café they are content.
const NAVIGATION = /(^|[\s_-])(nav|navbar|navigation|breadcrumbs?|pagination|toc|skip-link)($|\s)/i;
const BANNER =
  /cookie[\s_-]?(banner|bar|notice|consent|popup|law|modal|message)|consent[_-](banner|manager|popup)|onetrust|cookiebot|cc-window/i;
const CONSENT = /cookie|consent|gdpr/i;
const CONSENT_CONTROL = 'button, [role=button], a[href="#"], a[onclick]';
const ROLES = ['navigation', 'dialog', 'alertdialog', 'search', 'menu', 'menubar'];
const AROUND = ['header', 'footer', 'banner', 'contentinfo'];
/** The header and footer of an article are its own. `:is()` would say this, and is far slower. */
const OWN_ENDS = ['main', '[role=main]', 'article', 'section', 'blockquote'].flatMap((outer) => [
  `${outer} header`,
  `${outer} footer`,
]);
const FOOTER = /(^|\s)((site|page)[_-])?footer($|\s)/i;

function labelsOf(element: Element): string {
  return ['id', 'className', 'ariaLabel'].map((name) => attribute(element, name)).join(' ');
}

function holdsPage(element: Element): boolean {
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
    SPOKEN_ONLY.test(attribute(element, 'className'))
  );
}

function omissionOf(element: Element): Omission | undefined {
  if (isNavigation(element) || isBanner(element)) return 'furniture';
  if (isStruck(element)) return 'struck';
  return isHidden(element) || attribute(element, 'ariaHidden') === 'true' ? 'hidden' : undefined;
}

/** Takes out navigation, consent banners, and what is hidden or struck out. */
export function removeFurniture(root: Root, leaveOut: LeaveOut): void {
  const isRemoved = (element: Element): boolean =>
    !['head', 'script', 'style'].includes(element.tagName) && !!omissionOf(element) && !holdsPage(element);
  for (const element of takeOut(root, isRemoved))
    if (/[\p{L}\p{N}]/u.test(textOf(element))) leaveOut(omissionOf(element) ?? 'hidden');
}

/** At an article's foot, a link that is in no sentence is a control: "Edit this page", "Next". */
function removeLoneLinks(footer: Element): void {
  for (const parent of [footer, ...elementsIn(footer)]) {
    if (parent.children.some((child) => child.type === 'text' && /\p{L}/u.test(child.value))) continue;
    const isLone = (child: ElementContent): boolean =>
      child.type === 'element' && child.tagName === 'a' && !/^(mailto|tel):/i.test(attribute(child, 'href'));
    parent.children = parent.children.filter((child) => !isLone(child));
  }
}

/** Parts a page into its own content, and what the site repeats around it. */
export function splitPage(root: Root): { main: Root | Element; around: Element[] } {
  const body = select('body', root) ?? root;
  const main = select('main, [role=main]', body);
  const inContent = new Set(selectAll(OWN_ENDS.join(), body));
  const isAround = (element: Element): boolean => {
    const isMarked =
      AROUND.includes(element.tagName) || AROUND.includes(attribute(element, 'role')) || FOOTER.test(labelsOf(element));
    return isMarked && element !== main && !inContent.has(element) && !holdsPage(element);
  };
  const around = takeOut(body, isAround);
  for (const end of inContent) if (end.tagName === 'footer') removeLoneLinks(end);
  if (!main) return { main: body, around };
  takeOut(body, (element) => element === main);
  // A page's title often stands in a banner above its main content.
  const title = select('h1', main) ? undefined : select('h1', body);
  return {
    main: { type: 'root', children: title ? [title, main] : [main] },
    around: [...around, ...selectAll('address', body)],
  };
}
