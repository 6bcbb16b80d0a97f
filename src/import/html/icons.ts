/** In a table or a list of features, an icon is the fact itself. */
import type { Element, Root } from 'hast';
import { MARKS } from '../cells.ts';
import { slug, tidy } from '../text.ts';
import { WORDS } from '../words.ts';
import { attribute, childElements, elementsIn, textOf } from './tree.ts';

/** What icon sets call them, in classes, file names and ligatures. */
const NAMES = {
  no: /(^|-)(x|xmark|times|close|cross|cancel|clear|remove|minus|ban|no|false|excluded|unavailable)(-|$)/,
  yes: /(^|-)(check|checkmark|tick|done|ok|yes|true|included|available)(-|$)/,
};
const LIGATURES = /material-(icons|symbols)/;
export const SPOKEN_ONLY = /(^|\s)(sr-only|visually-hidden|screen-reader-text)($|\s)/i;

const hasClass = (element: Element, names: RegExp): boolean => names.test(attribute(element, 'className'));

function isIcon(element: Element): boolean {
  if (['svg', 'img'].includes(element.tagName) || hasClass(element, LIGATURES) || hasClass(element, SPOKEN_ONLY))
    return true;
  return ['i', 'span', 'ion-icon', 'iconify-icon', 'icon'].includes(element.tagName) && !textOf(element).trim();
}

function iconsIn(parent: Element): Element[] {
  return childElements(parent).flatMap((child) =>
    isIcon(child) ? child : /^(ul|ol|table|button)$/.test(child.tagName) ? [] : iconsIn(child),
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
    // Of "text-no-wrap fa-check", only the second names an icon.
    ...attribute(part, 'className')
      .split(' ')
      .filter((name) => !/^(text|flex|no|overflow|space|gap|translate)-.*(x|wrap|shrink)/.test(name)),
    ...['src', 'href', 'xLinkHref', 'name', 'icon', 'dataIcon'].map((name) =>
      attribute(part, name).replace(/^.*[/#]/, ''),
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
    const icons = iconsIn(element);
    const { label, mark } = read(icons);
    const hasText = textOf(element).replace(/\s/g, '').length > icons.map(textOf).join('').replace(/\s/g, '').length;
    const value = hasText ? mark === MARKS.no && `${mark} ` : element.tagName !== 'li' && (mark ?? label);
    if (value ?? mark) for (const icon of icons) Object.assign(icon, { tagName: 'span', properties: {}, children: [] });
    if (value) element.children.unshift({ type: 'text', value });
  }
}
