import { capitalise } from '../../../core/language/text/text.ts';
import { PLACEHOLDER } from '../document/text.ts';
import { blank, type Matter } from './front-matter.ts';

/** Fenced and inline code. */
export const CODE = /^[ \t]*(```+|~~~+)[^`\n]*\n[^]*?^[ \t]*\1|`[^`\n]+`/gm;
const FENCED_NOTE = /^([ \t]*):{3,} ?(\w+)(.*)\n([^]*?)^[ \t]*:{3,}[ \t]*$/gm;
const INDENTED_NOTE = /^(?:!!!|\?\?\?\+?) (\w+)(.*)\n((?:(?: {4}.*)?\n)*(?: {4}.*$)?)/gm;
const INDENTED_TAB = /^===[+!]* "(.+)" *\n((?:(?: {4}.*)?\n)*(?: {4}.*$)?)/gm;
const MODULE_LINE =
  /^import (?:[^\n;'"]*(?:\{[^}]*\})?\s*from )?['"][^'"\n]+['"];? *$|^export (?:const \w+ =|default ).*;$/gm;

/** Rewrites admonitions (`:::tip`, `!!! note`, `> [!NOTE]`) as block quotes that start with their title. */
function withNotesQuoted(body: string): string {
  const quoted = (indent: string, kind: string, title: string, lines: string): string => {
    const label = title.replace(/^[\s["]+|[\s\]"]+$/g, '') || capitalise(kind);
    return `${indent}> ${label}:\n${lines.replace(/^(?=[^])/gm, `${indent}> `)}`;
  };
  return body
    .replace(FENCED_NOTE, (_, indent: string, kind: string, title: string, lines: string) =>
      quoted(indent, kind, title, lines.replace(new RegExp(`^${indent}`, 'gm'), '').replace(/^:{3,}.*/gm, '')),
    )
    .replace(INDENTED_NOTE, (_, kind: string, title: string, lines: string) =>
      quoted('', kind, title, lines.replace(/^ {4}/gm, '')),
    )
    .replace(/(?<=^> ?)\[!([A-Z]+)\]/gim, (_, kind: string) => `${capitalise(kind.toLowerCase())}:`);
}

/** A tab's label becomes a `<summary>`, which is read as a heading. An empty `<details>` ends that heading's section. */
const tabStart = (label: string): string => `<summary>${label.replaceAll('<', '&lt;')}</summary>\n`;
const TAB_END = '<details></details>\n';

/** A theme's tag for an accordion's item. One whose content starts with a heading needs no other. */
const PANEL = String.raw`[\w-]*(?:accordion|collaps|toggle|faq|spoiler)[\w-]*`;
const PANEL_START = new RegExp(
  String.raw`\{(?:%|\{[<%])-?\s*${PANEL}\s+(?:[^{}]*?\b(?:title|question|label|summary)=)?"([^"]+)"[^{}]*\}+(?!\}|\s*#)`,
  'g',
);
const PANEL_END = new RegExp(String.raw`\{(?:%|\{[<%])-?\s*(?:end|/)${PANEL}\s*[>%-]+\}+`, 'g');

/** MkDocs writes a tab as `=== "Label"` over indented lines. */
function withTabsLabelled(body: string): string {
  return body.replace(
    INDENTED_TAB,
    (_, label: string, lines: string) => `${tabStart(label)}${lines.replace(/^ {4}/gm, '')}\n${TAB_END}\n`,
  );
}

/**
 * Resolves a template tag in a link's address: to the path in the tag, to "" if a path follows the tag, or else to
 * `PLACEHOLDER`.
 */
function addressIn(tag: string, after: string): string {
  const path = /["' ](\/[^"'\s]*)/.exec(tag)?.[1];
  return path ?? (after === '/' ? '' : PLACEHOLDER);
}

/** Tags that print no words: a template's logic, and pictures. */
const WORDLESS =
  /^(end.*|\/.*|assign|set|capture|for|els(e|if)|elif|case|when|break|continue|raw|load|br|anchor|(.*[_-])?(image|img|figure|badge|emoji)([_-].*)?|.*icon.*)$/i;

/** A tag inside a sentence stands for some of its words. One that stands alone, or wraps text, is only dropped. */
function withoutTag({ 0: tag, index, input }: RegExpExecArray): string {
  const name = /[\w/][\w/.-]*/.exec(tag)?.[0] ?? '';
  const before = input.slice(Math.max(0, index - 20), index);
  const after = input.slice(index + tag.length);
  const isInSentence =
    /[\p{L}\p{N},:][*_]*(?: +["“]| *)[*_([]*$/u.test(before) ||
    /^[*_]*(?:[.,;!?](?:\s|$)| +\p{Ll})/u.test(after) ||
    (/[\p{Ll},] *\n *$/u.test(before) && /^ *\n *\p{Ll}/u.test(after));
  const isPaired = (): boolean =>
    [`end${name}`, `/${name} `, `/${name}>`, `/${name}%`].some((end) => after.includes(end));
  return (isInSentence && !WORDLESS.test(name) && !isPaired() ? PLACEHOLDER : '') + blank(tag);
}

/** Returns a function that gives the value of a template's variable, if the page's own front matter has it. */
export function lookUpIn(matter: Matter): (name: string) => string {
  return (name) => matter.get(name.toLowerCase().replace(/^(page|\$?frontmatter)\./, '')) ?? PLACEHOLDER;
}

/** Markdown without what site generators add to it: Liquid, Hugo's shortcodes, admonitions and attribute lists. */
export function withoutTemplates(body: string, isMdx: boolean, lookUp: (name: string) => string): string {
  const outsideCode = (text: string, pattern: RegExp, replace: (found: RegExpExecArray) => string): string => {
    const code = [...text.matchAll(CODE)];
    let result = '';
    let end = 0;
    let next = 0;
    for (const found of text.matchAll(pattern)) {
      const endOf = (span?: RegExpExecArray): number => (span ? span.index + span[0].length : Infinity);
      while (endOf(code[next]) <= found.index) next++;
      if ((code[next]?.index ?? Infinity) <= found.index) continue;
      result = result + text.slice(end, found.index) + replace(found);
      end = endOf(found);
    }
    return result + text.slice(end);
  };
  const blanked = ([whole]: RegExpExecArray): string => blank(whole);
  const common: [RegExp, (found: RegExpExecArray) => string][] = [
    [/^[ \t]*:{3,}.*$|\{:[^{}\n]*\}|^\[\[?toc\]\]?$/gim, blanked],
    [/\[\[(?:[^[\]|\n]+\|)?([^[\]|\n]+)\]\]/g, ([, label = '']) => label],
  ];
  const own: typeof common = isMdx
    ? // Docusaurus allows comments and heading ids that MDX itself does not.
      [
        [/<!--[^]*?(-->|$)/g, blanked],
        [/(?<=^#.*[^\\])\{(?=#[^\s{}]+\}\s*$)/gm, () => '\\{'],
        [
          /<[A-Z][\w.]*(?:\s[^<>\n]*)?\/>/g,
          (found) => (withoutTag(found).startsWith(PLACEHOLDER) ? PLACEHOLDER : found[0]),
        ],
      ]
    : [
        [MODULE_LINE, blanked],
        [/\{#\s[^]*?#\}|<%[^=-][^]*?%>|^[ \t]*(?:-+8<-+ .*|\{!.*!\})$/gm, blanked],
        [/<%[=-][^]*?%>/g, () => PLACEHOLDER],
        [/\{(?:%|\{[<%])-?\s*(?:tab|details|expand)\s[^{}"]*"([^"]+)"[^{}]*\}+/g, ([, label = '']) => tabStart(label)],
        [/\{(?:%|\{[<%])-?\s*(?:end|\/)(?:tab|details|expand)\s[^{}]*\}+/g, () => `\n${TAB_END}`],
        [PANEL_START, ([, label = '']) => tabStart(label)],
        [PANEL_END, () => `\n${TAB_END}`],
        // Only the generator knows which branch is published.
        [/\{%-?\s*(if|unless)\s[^]*?\{%-?\s*end\1\s*-?%\}/g, ([whole]) => PLACEHOLDER + blank(whole)],
        [/\{%-?\s*comment\s*-?%\}[^]*?(\{%-?\s*endcomment\s*-?%\}|$)/g, blanked],
        [
          /(?<=\]\(|^ {0,3}\[[^\]\n]+\]: *)\{[{%][^{}\n]*[%}]\}+(?=(.?))/gm,
          ([tag, after = '']) => addressIn(tag, after),
        ],
        [/\{%(?:[^{}]|\{+[^{}%]*\}+)*%\}|\{\{[<%][^{}]*[>%]\}\}/g, withoutTag],
        [/\{\{-?([^{}]*?)-?\}\}/g, ([whole, name = '']) => lookUp(name.trim()) + blank(whole)],
      ];
  const text = [...common, ...own].reduce(
    (rest, [pattern, replace]) => outsideCode(rest, pattern, replace),
    withNotesQuoted(withTabsLabelled(body)),
  );
  // Liquid's {% raw %} tags are removed inside code too.
  return text.replace(/\{%-?\s*(end)?raw\s*-?%\}/g, '');
}
