/** In a table or a list of features, an icon is the fact itself. */
import type { Element, Root } from 'hast';
import { WORDS } from '../document/keywords.ts';
import { slug, tidy, MARKS } from '../document/text.ts';
import { attribute, childElements, elementsIn, textOf } from './tree.ts';

/** A name as icon sets write it, in a class, a file's name or a ligature: "fa-times-circle", and not "close-up". */
const named = (words: string): RegExp =>
  new RegExp(
    `^([a-z]+-)?([a-z]-)?(circle-|square-)?(${words})(-(mark|circle|square|solid|fill|outlined?|icon|red|green|o|lg|sm|\\d\\d))*$`,
  );
const NAMES = {
  no: named('x|xmark|times|close|cross|cancel|remove|minus|ban|no|excluded|unavailable'),
  yes: named('check|check2|checkmark|tick|done|ok|yes|included|available'),
};
/** An icon or an emoji in Markdown: ":material-check:". */
const SHORTCODE = /^:([a-z][\w-]*):$/;
const LIGATURES = /material-(icons|symbols)/;
export const SPOKEN_ONLY = /(^|\s)(sr-only|visually-hidden|screen-reader-text)($|\s)/i;

const hasClass = (element: Element, names: RegExp): boolean => names.test(attribute(element, 'className'));

function isIcon(element: Element): boolean {
  if (['svg', 'img'].includes(element.tagName) || hasClass(element, LIGATURES) || hasClass(element, SPOKEN_ONLY))
    return true;
  return ['i', 'span', 'ion-icon', 'iconify-icon', 'icon'].includes(element.tagName) && !textOf(element).trim();
}

/** In a link or a button, an icon is a control. */
function iconsIn(parent: Element): Element[] {
  return childElements(parent).flatMap((child) =>
    isIcon(child) ? child : /^(ul|ol|table|button|a)$/.test(child.tagName) ? [] : iconsIn(child),
  );
}

/** What a screen reader would say of the icons, and the mark that they stand for. */
function read(icons: Element[]): { label?: string; mark?: string } {
  const parts = icons.flatMap((icon) => [icon, ...elementsIn(icon)]);
  const label = parts
    .flatMap((part) => [
      ...['ariaLabel', 'alt', 'title'].map((name) => attribute(part, name)),
      part.tagName === 'title' || hasClass(part, SPOKEN_ONLY) ? textOf(part) : '',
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
  const spoken = (['no', 'yes'] as const).find((each) => WORDS[each].has(slug(label ?? '')));
  const meaning = spoken ?? (['no', 'yes'] as const).find((each) => names.some((name) => NAMES[each].test(slug(name))));
  return { label, mark: meaning && MARKS[meaning] };
}

/** A cell that has only an icon gets its meaning as text. An item of a list keeps a cross, without which it is a yes. */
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
