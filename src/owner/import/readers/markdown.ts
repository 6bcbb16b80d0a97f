import GithubSlugger from 'github-slugger';
import type { Root } from 'hast';
import { raw } from 'hast-util-raw';
import { selectAll } from 'hast-util-select';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { mdxFromMarkdown } from 'mdast-util-mdx';
import { toHast } from 'mdast-util-to-hast';
import { gfm } from 'micromark-extension-gfm';
import { mdxjs } from 'micromark-extension-mdxjs';
import { markdownFault } from '../../../core/knowledge/markdown.ts';
import { refuse } from '../../../core/knowledge/package-error.ts';
import { capitalise } from '../../../core/language/text/text.ts';
import { MAX_ROWS } from '../document/formats.ts';
import type { LeaveOut } from '../document/omissions.ts';
import type { Block, Reading, SourceFile } from '../document/reading.ts';
import { asSentence, decode, lineAt, tidy } from '../document/text.ts';
import { dayOf } from '../document/values.ts';
import { readBlocks } from '../html/blocks.ts';
import { noteLinks, revealEmails } from '../html/links.ts';
import { parseHtml, textOf } from '../html/tree.ts';
import { keepVisible } from '../html/visible.ts';
import { blank, descriptionIn, splitFrontMatter, type Matter } from './front-matter.ts';
import { mdxHandlers } from './mdx.ts';
import { CODE, lookUpIn, withoutTemplates } from './templates.ts';

const OWN_ANCHOR = /\s*\{#([^\s{}]+)\}\s*$/;

/** Site generators insert a title unescaped, so it may hold HTML. An unclosed tag, as in "Using <div>", is meant as text. */
const HTML_IN_TITLE = /<\/\w+>|&#?\w+;/;

function checkLimits(body: string, path: string): void {
  if (lineAt(body, body.length) > MAX_ROWS) refuse(path, `has more than ${MAX_ROWS} lines; split it`);
  const excess = markdownFault(body);
  if (excess) refuse(path, excess.cause, lineAt(body, excess.offset));
  parseHtml(body.replace(CODE, blank).replace(/<[A-Z][^<>]*\/>/g, blank), path);
}

/** Anchors as GitHub and most site generators make them, unless a heading names its own. */
function anchorHeadings(root: Root): void {
  const slugger = new GithubSlugger();
  for (const heading of selectAll('h1, h2, h3, h4, h5, h6', root)) {
    const last = heading.children.at(-1);
    const own = last?.type === 'text' ? OWN_ANCHOR.exec(last.value) : null;
    if (own && last?.type === 'text') last.value = last.value.slice(0, own.index);
    heading.properties.id ??= own?.[1] ?? slugger.slug(tidy(textOf(heading)));
  }
}

function parse(body: string, path: string, isMdx: boolean): ReturnType<typeof fromMarkdown> {
  try {
    return fromMarkdown(body, {
      // A lone tilde means "about", as in "~5 to ~10 days".
      extensions: [gfm({ singleTilde: false }), ...(isMdx ? [mdxjs()] : [])],
      mdastExtensions: [gfmFromMarkdown(), ...(isMdx ? [mdxFromMarkdown()] : [])],
    });
  } catch (error) {
    const { message, line } = error as Error & { line?: number };
    return refuse(path, `cannot be read: ${message}`, line);
  }
}

/** The front matter that another page shows of this one, such as a job's employer and dates. */
function shownFields({ shownIn }: SourceFile, matter: Matter): Block[] {
  const fields = [...matter].filter(([key, value]) => value && key !== 'title' && shownIn?.fields.includes(key));
  const text = fields.map(([key, value]) => `${capitalise(key.replaceAll('_', ' '))}: ${value}`).join('; ');
  return text ? [{ kind: 'paragraph', text: asSentence(text), line: 1 }] : [];
}

/** Markdown that is a value in another file, and so has neither front matter nor templates. */
export function markdownBlocks(text: string, path: string, leaveOut: LeaveOut): Block[] {
  // Most such values are a plain line, and a file may have thousands.
  if (/^\p{L}[\p{L}\p{N} .,;'"()/-]*$/u.test(text)) return [{ kind: 'paragraph', text: tidy(text), line: 1 }];
  checkLimits(text, path);
  const root = raw(toHast(parse(text, path, false), { allowDangerousHtml: true })) as Root;
  keepVisible(root, leaveOut);
  return readBlocks(root);
}

export function readMarkdown(file: SourceFile, leaveOut: LeaveOut): Reading {
  const { matter, body } = splitFrontMatter(decode(file), file.path);
  checkLimits(body, file.path);
  const isMdx = /\.mdx$/i.test(file.path);
  const lookUp = lookUpIn(matter);
  const markdown = parse(withoutTemplates(body, isMdx, lookUp), file.path, isMdx);
  const tree = toHast(markdown, { allowDangerousHtml: true, handlers: mdxHandlers(lookUp) });
  // `raw` keeps source positions only when given a file. The text itself is enough.
  const root = (isMdx ? tree : raw(tree, { file: body as never })) as Root;
  const language = matter.get('lang') ?? matter.get('language');
  revealEmails(root);
  const links = noteLinks(root);
  keepVisible(root, leaveOut, { language });
  anchorHeadings(root);
  const slug = matter.get('slug');
  const permalink = matter.get('permalink') ?? matter.get('url');
  const title = matter.get('title');
  const isBodyShown = file.shownIn?.fields.some((field) => ['content', 'output'].includes(field)) ?? true;
  return {
    title: title && HTML_IN_TITLE.test(title) ? textOf(parseHtml(title, file.path)) : title,
    url: file.shownIn?.url ?? (permalink && /^(\/|https?:)[^{]*$/.test(permalink) ? permalink : slug),
    date: dayOf(matter.get('date')),
    description: descriptionIn(matter),
    language,
    links: isBodyShown ? links() : [],
    blocks: [...shownFields(file, matter), ...(isBodyShown ? readBlocks(root) : [])],
  };
}
