import type { Element, Parents, Root } from 'hast';
import type { OutwardLink } from '../document/reading.ts';
import { tidy } from '../document/text.ts';
import { isFooter } from './boilerplate.ts';
import { isHidden, isStruck } from './styles.ts';
import { attribute, childElements, textOf } from './tree.ts';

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
