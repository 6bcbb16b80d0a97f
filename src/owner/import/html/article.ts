import type { Element, Root } from 'hast';
import { select, selectAll } from 'hast-util-select';
import { DATING } from '../document/keywords.ts';
import { tidy } from '../document/text.ts';
import { dayOf } from '../document/values.ts';
import { attribute, childElements, textOf } from './tree.ts';

/** The article that the page is, and not one of those that it lists or one of its comments. */
function ownArticle(main: Root | Element): Element | undefined {
  const nested = new Set(selectAll('article article', main));
  const all = selectAll('article', main).filter((each) => !nested.has(each));
  const [article, other] = all.length > 1 ? all.filter((each) => select('h1', each)) : all;
  if (!article || other) return undefined;
  const isTitled = select('h1', article) !== undefined;
  return isTitled || tidy(textOf(article)).length * 2 > tidy(textOf(main)).length ? article : undefined;
}

/** The first day in the header of the page's article that is not marked or labelled as that of a change. */
export function articleDate(main: Root | Element): string | undefined {
  const article = ownArticle(main);
  const comments = new Set(
    article ? childElements(article).flatMap((child) => selectAll('article header', child)) : [],
  );
  const header = article && selectAll('header', article).find((each) => !comments.has(each));
  const days: (string | undefined)[] = [];
  let label = '';
  const visit = (element: Element, outer: string): void => {
    const marks = `${outer} ${attribute(element, 'className')} ${attribute(element, 'itemProp')}`;
    if (element.tagName === 'time') {
      // Themes mark a date that has never changed as both.
      const isChange = DATING.changed.test(marks) && !DATING.published.test(marks);
      if (!isChange && !DATING.changed.test(label + textOf(element))) days.push(dayOf(attribute(element, 'dateTime')));
      label = '';
    } else if (/^h\d$/.test(element.tagName)) label = '';
    else
      for (const child of element.children) {
        if (child.type === 'element') visit(child, marks);
        else if (child.type === 'text' && child.value.trim()) label = child.value;
      }
  };
  if (header) visit(header, '');
  return days.find(Boolean);
}
