/** Readers' comments are on a page, but they are not the site's word. */
import type { Element, Parents } from 'hast';
import type { LeaveOut } from '../document/omissions.ts';
import { attribute, childElements, elementsIn, textOf } from './tree.ts';

const WORD = '(?:comment(?:aires?|[io])?|[ck]omm?entar(?:e|ios?)?|reacties?)s?';
const NAMED = new RegExp(`(^|-)${WORD}(list|box|area|section)?($|-)`);
const THREAD = new RegExp(`(^|-)(${WORD}(?<=[sei])|${WORD}-?(list|section|area|thread|wrap(per)?))($|-)`);
/** Names that say something of a post ("has-comments", "tag-comments"), and those of praise that the owner chose. */
const NOT_A_COMMENT = /^(has|no|with|allow|tag|category|customers?|clients?)-|-(open|closed|enabled|disabled)$/;
const TESTIMONIAL = /testimon|temoignage|kundenstimme/;
/** What publishing systems and comment services write, and an owner's own text never has. */
const SYSTEM = new RegExp(
  `^(${String.raw`comments-area comment-?list comment-respond (li-|div-)?comment-\d+ wp-block-(latest-|post-)?comments
  wp-block-comment-template widget-recent-comments field-type-comment js-comment [pu]-comment disqus(-thread)?
  dsq-(content|comments) isso-thread commento giscus utterances remark42 wpdcom fb-comments`
    .split(/\s+/)
    .join('|')})$`,
);
const SCHEMA_TYPE = /(^|[/:])(Comment|UserComments)($|\s)/;
const REPLY = /(^|-)(reply|replies)($|-)/;
const BYLINE = /(^|-)(author|commenter|avatar|user(name)?|byline)($|-)/;
const COUNTED = new RegExp(`\\d\\s+(${WORD}|responses?|repl(y|ies)|thoughts?)\\b`, 'i');
/** Highlighters call a comment in code by the same name, and owners a remark in a table. */
const PASSED_OVER = ['pre', 'code', 'head', 'svg'];
const CONTAINERS = ['div', 'section', 'aside', 'article', 'footer', 'details', 'ol', 'ul', 'li', 'dl', 'table'];

/** `commentList`, `comment_list` and `comment--list` are all "comment-list". */
function namesOf(element: Element, ...attributes: string[]): string[] {
  return attributes
    .flatMap((name) => attribute(element, name).split(' '))
    .filter(Boolean)
    .map((name) => name.replace(/(?<=[a-z])(?=[A-Z])|[_-]+/g, '-').toLowerCase());
}

const isHeading = ({ tagName }: Element): boolean => /^h[2-6]$/.test(tagName);

function partsOf(element: Element): Element[] {
  return childElements(element).flatMap((part) => (PASSED_OVER.includes(part.tagName) ? [] : [part, ...partsOf(part)]));
}

function isComment(element: Element, names: string[]): boolean {
  if (['itemType', 'typeof'].some((name) => SCHEMA_TYPE.test(attribute(element, name)))) return true;
  if (attribute(element, 'itemProp') === 'comment' || 'dataCommentUserId' in element.properties) return true;
  if (!CONTAINERS.includes(element.tagName)) return false;
  if (names.some((name) => SYSTEM.test(name))) return true;
  const own = names.filter((name) => NAMED.test(name) && !NOT_A_COMMENT.test(name));
  if (own.length === 0) return false;
  // The name alone may be that of a manual's section on comments, so it must also hold what a posted one has.
  const isThread = own.some((name) => THREAD.test(name));
  const signs = isThread ? [NAMED, REPLY, BYLINE] : [NAMED, REPLY];
  const isDatable = isThread || namesOf(element, 'className').some((name) => own.includes(name));
  return partsOf(element).some(
    (part) =>
      namesOf(part, 'className').some((name) => signs.some((sign) => sign.test(name))) ||
      (isDatable && part.tagName === 'time') ||
      (isThread && (part.tagName === 'article' || (isHeading(part) && COUNTED.test(textOf(part))))),
  );
}

/** Takes out comments, each thread with its heading. Testimonials stay, however they are marked up. */
export function removeComments(parent: Parents, leaveOut: LeaveOut): void {
  const removed = new Set<unknown>();
  let before: Element | undefined;
  for (const element of childElements(parent)) {
    const names = namesOf(element, 'id', 'className');
    const isPraise = names.some((name) => TESTIMONIAL.test(name));
    const isPart = (): boolean =>
      ![element, ...elementsIn(element)].some(({ tagName }) => ['main', 'body'].includes(tagName) || tagName === 'h1');
    if (!isPraise && isComment(element, names) && isPart()) {
      removed.add(element).add(before && isHeading(before) ? before : undefined);
      // Its links have been noted already, and those of what is hidden do not count.
      element.properties.style = 'display:none';
      if (/[\p{L}\p{N}]/u.test(textOf(element))) leaveOut('comments');
    } else if (!PASSED_OVER.includes(element.tagName) && !(isPraise && isPart())) removeComments(element, leaveOut);
    before = element;
  }
  if (removed.size > 0) parent.children = parent.children.filter((child) => !removed.has(child));
}
