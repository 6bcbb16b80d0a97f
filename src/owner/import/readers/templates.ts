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

/** Returns a function that gives the value of a template's variable, if the page's own front matter has it. */
export function lookUpIn(matter: Matter): (name: string) => string {
  return (name) => matter.get(name.toLowerCase().replace(/^(page|\$?frontmatter)\./, '')) ?? PLACEHOLDER;
}

/** Markdown without what site generators add to it: Liquid, Hugo's shortcodes, admonitions and attribute lists. */
export function withoutTemplates(body: string, isMdx: boolean, lookUp: (name: string) => string): string {
  const outsideCode = (text: string, pattern: RegExp, replace: (found: RegExpExecArray) => string): string => {
    const code = [...text.matchAll(CODE)];
    let [result, end, next] = ['', 0, 0];
    for (const found of text.matchAll(pattern)) {
      const endOf = (span?: RegExpExecArray): number => (span ? span.index + span[0].length : Infinity);
      while (endOf(code[next]) <= found.index) next++;
      if ((code[next]?.index ?? Infinity) <= found.index) continue;
      [result, end] = [result + text.slice(end, found.index) + replace(found), endOf(found)];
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
      ]
    : [
        [MODULE_LINE, blanked],
        [/\{#\s[^]*?#\}|<%[^=-][^]*?%>|^[ \t]*(?:-+8<-+ .*|\{!.*!\})$/gm, blanked],
        [/<%[=-][^]*?%>/g, () => PLACEHOLDER],
        [/\{(?:%|\{[<%])-?\s*(?:tab|details|expand)\s[^{}"]*"([^"]+)"[^{}]*\}+/g, ([, label = '']) => tabStart(label)],
        [/\{(?:%|\{[<%])-?\s*(?:end|\/)(?:tab|details|expand)\s[^{}]*\}+/g, () => `\n${TAB_END}`],
        // Only the generator knows which branch is published.
        [/\{%-?\s*(if|unless)\s[^]*?\{%-?\s*end\1\s*-?%\}/g, ([whole]) => PLACEHOLDER + blank(whole)],
        [/\{%-?\s*comment\s*-?%\}[^]*?(\{%-?\s*endcomment\s*-?%\}|$)/g, blanked],
        [/(?<=\]\()\{[{%][^{}\n]*[%}]\}(?=(.?))/g, ([tag, after = '']) => addressIn(tag, after)],
        [/\{%(?:[^{}]|\{+[^{}%]*\}+)*%\}|\{\{[<%][^{}]*[>%]\}\}/g, blanked],
        [/\{\{-?([^{}]*?)-?\}\}/g, ([whole, name = '']) => lookUp(name.trim()) + blank(whole)],
      ];
  const text = [...common, ...own].reduce(
    (rest, [pattern, replace]) => outsideCode(rest, pattern, replace),
    withNotesQuoted(withTabsLabelled(body)),
  );
  // Liquid's {% raw %} tags are removed inside code too.
  return text.replace(/\{%-?\s*(end)?raw\s*-?%\}/g, '');
}
