/** Turns tick and cross icons into text. In a table or a list of features, they are often the only yes or no. */
import type { Element, Root } from 'hast';
import { WORDS } from '../document/keywords.ts';
import { slug, tidy, MARKS } from '../document/text.ts';
import { attribute, childElements, elementsIn, textOf } from './tree.ts';

/** Matches an icon's name in a class, a file name or a ligature: "fa-times-circle", but not "close-up". */
const iconPattern = (words: string): RegExp =>
  new RegExp(
    `^([a-z]+-)?([a-z]-)?(circle-|square-)?(${words})(-(mark|circle|square|solid|fill|outlined?|icon|red|green|o|lg|sm|\\d\\d))*$`,
  );
const NAMES = {
  no: iconPattern('x|xmark|times|close|cross|cancel|remove|minus|ban|no|excluded|unavailable'),
  yes: iconPattern('check|check2|checkmark|tick|done|ok|yes|included|available'),
};
/** An icon or an emoji in Markdown: ":material-check:". */
const SHORTCODE = /^:([a-z][\w-]*):$/;
export const LIGATURES = /material-(icons|symbols)/;
export const SCREEN_READER_ONLY = /(^|\s)(sr-only|visually-hidden|screen-reader-text)($|\s)/i;

const hasClass = (element: Element, names: RegExp): boolean => names.test(attribute(element, 'className'));

function isIcon(element: Element): boolean {
  if (['svg', 'img'].includes(element.tagName) || hasClass(element, LIGATURES) || hasClass(element, SCREEN_READER_ONLY))
    return true;
  return ['i', 'span', 'ion-icon', 'iconify-icon', 'icon'].includes(element.tagName) && !textOf(element).trim();
}

/** Skips links and buttons, whose icons are controls, and nested lists and tables. */
function iconsIn(parent: Element): Element[] {
  return childElements(parent).flatMap((child) =>
    isIcon(child) ? child : /^(ul|ol|table|button|a)$/.test(child.tagName) ? [] : iconsIn(child),
  );
}

/** The icons' accessible label, and "✓" or "✗" if they mean yes or no. */
function read(icons: Element[]): { label?: string; mark?: string } {
  const parts = icons.flatMap((icon) => [icon, ...elementsIn(icon)]);
  const label = parts
    .flatMap((part) => [
      ...['ariaLabel', 'alt', 'title'].map((name) => attribute(part, name)),
      part.tagName === 'title' || hasClass(part, SCREEN_READER_ONLY) ? textOf(part) : '',
    ])
    .map(tidy)
    .find(Boolean);
  const names = parts.flatMap((part) => [
    ...attribute(part, 'className').split(' '),
    ...['src', 'href', 'xLinkHref', 'name', 'icon', 'dataIcon'].map((name) =>
      attribute(part, name).replace(/^.*[/#]|\.\w+$/g, ''),
    ),
    hasClass(part, LIGATURES) ? textOf(part) : '',
  ]);
  const fromLabel = (['no', 'yes'] as const).find((each) => WORDS[each].has(slug(label ?? '')));
  const meaning =
    fromLabel ?? (['no', 'yes'] as const).find((each) => names.some((name) => NAMES[each].test(slug(name))));
  return { label, mark: meaning && MARKS[meaning] };
}

/** Replaces an icon that is alone in a cell with its meaning. A list item keeps its cross, or it would read as included. */
export function readIcons(root: Root): void {
  for (const element of elementsIn(root).filter(({ tagName }) => ['td', 'th', 'dd', 'li'].includes(tagName))) {
    const shortcode = SHORTCODE.exec(textOf(element).trim())?.[1];
    if (shortcode)
      element.children = [
        {
          type: 'element',
          tagName: 'i',
          properties: { name: shortcode.replace(/^(white|heavy)_/, ''), title: shortcode },
          children: [],
        },
      ];
    const icons = iconsIn(element);
    // A style sheet may draw the icon in a cell that is empty.
    const { label, mark } = read(textOf(element).trim() || icons.length > 0 ? icons : [{ ...element, children: [] }]);
    const hasText = textOf(element).replace(/\s/g, '').length > icons.map(textOf).join('').replace(/\s/g, '').length;
    const value = hasText ? mark === MARKS.no && `${mark} ` : element.tagName !== 'li' && (mark ?? label);
    if (value ?? mark) for (const icon of icons) Object.assign(icon, { tagName: 'span', properties: {}, children: [] });
    if (value) element.children.unshift({ type: 'text', value });
  }
}
