import type { Element, Parents, Root } from 'hast';
import type { OutwardLink } from '../document/reading.ts';
import { PLACEHOLDER, tidy } from '../document/text.ts';
import { isHidden, isStruck } from './styles.ts';
import { attribute, childElements, textOf } from './tree.ts';
import { isFooter } from './visible.ts';

/**
 * Notes a page's links to web addresses while its menus are still there. The function that it returns lists the visible
 * ones, so call that once the page's styles are applied.
 */
export function noteLinks(root: Root): () => OutwardLink[] {
  const found: { link: OutwardLink; path: Element[] }[] = [];
  const path: Element[] = [];
  const visit = (parent: Parents): void => {
    for (const element of childElements(parent)) {
      path.push(element);
      const url = element.tagName === 'a' ? attribute(element, 'href') : '';
      if (/^https?:\/\/[^\s{}\uFFFC]+$/i.test(url) && URL.canParse(url)) {
        const text = tidy(textOf(element)) || tidy(attribute(element, 'ariaLabel') || attribute(element, 'title'));
        found.push({ link: { text, url, isInFooter: path.some(isFooter) }, path: [...path] });
      }
      visit(element);
      path.pop();
    }
  };
  visit(root);
  return () =>
    found.flatMap((each) => (each.path.some((element) => isHidden(element) || isStruck(element)) ? [] : each.link));
}

const PROTECTED_LINK = /\/cdn-cgi\/l\/email-protection\/?(?:#(.*))?$/;
const STAND_IN = /^\s*\[email\sprotected\]\s*$/;

/** The code is hexadecimal UTF-8, with each byte XORed with the first. */
function decodeAddress(code = ''): string | undefined {
  if (!/^([\da-f]{2}){2,}$/i.test(code)) return undefined;
  const [key = 0, ...bytes] = Buffer.from(code, 'hex');
  const text = Buffer.from(bytes.map((byte) => byte ^ key)).toString();
  return /[\p{Cc}\uFFFD]/u.test(text) ? undefined : text;
}

/**
 * Cloudflare replaces each email address with a code, which its script turns back in the browser. This restores the
 * addresses and their links. One that cannot be decoded takes its sentence with it.
 */
export function revealEmails(parent: Parents): void {
  parent.children.forEach((child, at) => {
    if (child.type !== 'element') return;
    revealEmails(child);
    const link = PROTECTED_LINK.exec(attribute(child, 'href'));
    const target = decodeAddress(link?.[1]);
    if (link) child.properties.href = target && `mailto:${target}`;
    if (!('dataCfemail' in child.properties) && !(link && STAND_IN.test(textOf(child)))) return;
    const value = decodeAddress(attribute(child, 'dataCfemail')) ?? target?.replace(/\?.*/, '') ?? PLACEHOLDER;
    // With no link, the code may stand for any text with an "@", such as a package's version in a command.
    if (target) child.children = [{ type: 'text', value, position: child.position }];
    else parent.children[at] = { type: 'text', value, position: child.position };
  });
}
