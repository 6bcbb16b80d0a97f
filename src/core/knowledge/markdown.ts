import type { List, PhrasingContent, RootContent, TableRow } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { toMarkdown } from 'mdast-util-to-markdown';
import { gfm } from 'micromark-extension-gfm';
import { joinTexts, richText, runsOf, sliceText, type Block, type RichText, type Span } from './blocks.ts';

/** Text with none of these is one plain paragraph, which most passages are. Parsing them all would slow a build. */
const MAY_BE_MARKDOWN = /[\n*_`[\\~@]|^(?:[-+#>]|\d+[.)])|<br|&#?\w+;|https?:|www\./i;
const LINE_BREAK = /^<br\s*\/?>$/i;
/** The parser's time grows with the square of the marks in one paragraph, and its stack with the nesting. */
const MAX_MARKS = 3000;
const MAX_NESTING = 100;
const TOO_DEEP = new RegExp(
  `^(?:[ \\t]{0,4}(?:>|[-+*] |\\d{1,9}[.)] )){${MAX_NESTING}}|^ {${MAX_NESTING * 2},}[-+*] |\\[{${MAX_NESTING}}`,
  'm',
);

/** The reason and offset, if the Markdown exceeds the limits above. */
export function markdownFault(markdown: string): { cause: string; offset: number } | undefined {
  const deep = markdown.search(TOO_DEEP);
  if (deep >= 0) return { cause: `nests more than ${MAX_NESTING} levels deep`, offset: deep };
  const crowded = markdown
    .split(/\n\s*(?:\n|[-+*|] )/)
    .find((paragraph) => paragraph.replace(/[^*_~[\]]/g, '').length > MAX_MARKS);
  const cause = `has more than ${MAX_MARKS} marks of emphasis or links in one paragraph`;
  return crowded ? { cause, offset: markdown.indexOf(crowded) } : undefined;
}

function withSpan({ text, spans = [] }: RichText, style: Pick<Span, 'href' | 'code'>): RichText {
  return richText(text, text ? [...spans, { from: 0, to: text.length, ...style }] : []);
}

class Reader {
  private readonly addresses = new Map<string, string>();

  constructor(private readonly markdown: string) {}

  read(): Block[] {
    const { children } = fromMarkdown(this.markdown, {
      extensions: [
        // A lone tilde means "about", as in "~5 days".
        gfm({ singleTilde: false }),
        // Plain text is often indented by chance, and HTML is never run, so both are read as they are written.
        { disable: { null: ['codeIndented', 'htmlFlow', 'gfmFootnoteDefinition'] } },
      ],
      mdastExtensions: [gfmFromMarkdown()],
    });
    for (const node of children) if (node.type === 'definition') this.addresses.set(node.identifier, node.url);
    return this.blocks(children);
  }

  private blocks(nodes: RootContent[]): Block[] {
    return nodes.flatMap((node): Block[] => {
      switch (node.type) {
        case 'paragraph':
        case 'heading': {
          const [only, other] = node.children;
          if (only?.type === 'image' && !other) return [{ kind: 'image', alt: only.alt ?? '', src: only.url }];
          const text = this.trimmed(node.children);
          return text.text ? [{ kind: node.type, ...text }] : [];
        }
        case 'code':
          return node.value.trim() ? [{ kind: 'code', text: node.value }] : [];
        case 'blockquote':
          return [{ kind: 'note', blocks: this.blocks(node.children) }];
        case 'list': {
          const items = node.children.map(({ children, checked }) => {
            const [first, ...rest] = this.blocks(children);
            const box = typeof checked === 'boolean' && { text: checked ? '☑ ' : '☐ ' };
            if (box && first?.kind === 'paragraph') return [{ ...first, ...joinTexts([box, first]) }, ...rest];
            return first ? [first, ...rest] : [];
          });
          const start = node.ordered && node.start !== 1 && { start: node.start ?? 1 };
          return [{ kind: node.ordered ? 'steps' : 'list', items, ...start }];
        }
        case 'table': {
          const [head = [], ...rows] = node.children.map((row) =>
            row.children.map((cell) => this.trimmed(cell.children)),
          );
          if (rows.length === 0) return [{ kind: 'table', rows: [head] }];
          return [{ kind: 'table', ...(head.some(({ text }) => text) && { head }), rows }];
        }
        default:
          return [];
      }
    });
  }

  private trimmed(nodes: PhrasingContent[]): RichText {
    const whole = this.inline(nodes);
    return sliceText(whole, whole.text.length - whole.text.trimStart().length, whole.text.trimEnd().length);
  }

  private inline(nodes: PhrasingContent[]): RichText {
    return joinTexts(nodes.map((node) => this.phrase(node)));
  }

  private phrase(node: PhrasingContent): RichText {
    const from = node.position?.start.offset ?? 0;
    const to = node.position?.end.offset ?? 0;
    switch (node.type) {
      case 'text':
        // A break before a lower-case letter is only line wrapping. Any other break is kept, as in a postal address.
        return { text: node.value.replace(/\n(?=\p{Ll})/gu, ' ') };
      case 'break':
        return { text: '\n' };
      case 'html':
        return { text: LINE_BREAK.test(node.value) ? '\n' : node.value };
      case 'inlineCode':
        return withSpan({ text: node.value }, { code: true });
      case 'link':
        return withSpan(this.inline(node.children), { href: node.url });
      case 'linkReference':
        return withSpan(this.inline(node.children), { href: this.addresses.get(node.identifier) });
      case 'image':
      case 'imageReference':
        return { text: node.alt ?? '' };
      case 'emphasis':
      case 'strong':
        // The asterisks in "30*40*5 cm" are not emphasis.
        return /[\p{L}\p{N}]/u.test(this.markdown.charAt(from - 1))
          ? { text: this.markdown.slice(from, to) }
          : this.inline(node.children);
      default:
        return { text: '' };
    }
  }
}

/** A passage's text as blocks. Undefined if it is one plain paragraph. */
export function readMarkdown(markdown: string): Block[] | undefined {
  if (!MAY_BE_MARKDOWN.test(markdown)) return undefined;
  const blocks = new Reader(markdown).read();
  const [first, second] = blocks;
  const isPlain = first?.kind === 'paragraph' && !second && !first.spans && first.text === markdown;
  return isPlain ? undefined : blocks;
}

function phrasesOf(text: RichText): PhrasingContent[] {
  const phrases: PhrasingContent[] = [];
  for (const { text: value, href, code } of runsOf(text)) {
    const node: PhrasingContent = { type: code ? 'inlineCode' : 'text', value };
    const last = phrases.at(-1);
    if (href && last?.type === 'link' && last.url === href) last.children.push(node);
    else phrases.push(href ? { type: 'link', url: href, children: [node] } : node);
  }
  return phrases;
}

function nodeOf(block: Block): List['children'][number]['children'][number] {
  switch (block.kind) {
    case 'paragraph':
      return { type: 'paragraph', children: phrasesOf(block) };
    case 'heading':
      return { type: 'heading', depth: 2, children: phrasesOf(block) };
    case 'code':
      return { type: 'code', value: block.text };
    case 'image':
      return { type: 'paragraph', children: [{ type: 'image', url: block.src, alt: block.alt }] };
    case 'note':
      return { type: 'blockquote', children: block.blocks.map(nodeOf) };
    case 'table': {
      const rowOf = (cells: RichText[]): TableRow => ({
        type: 'tableRow',
        children: cells.map((cell) => ({ type: 'tableCell', children: phrasesOf(cell) })),
      });
      return { type: 'table', children: [block.head ?? [], ...block.rows].map(rowOf) };
    }
    default: {
      const children = block.items.map((item) => ({ type: 'listItem' as const, children: item.map(nodeOf) }));
      return { type: 'list', ordered: block.kind === 'steps', start: block.start, spread: false, children };
    }
  }
}

/** The Markdown that `readMarkdown` reads as these blocks. */
export function writeMarkdown(blocks: Block[]): string {
  return toMarkdown(
    { type: 'root', children: blocks.map(nodeOf) },
    {
      bullet: '-',
      extensions: [gfmTableToMarkdown({ tablePipeAlign: false })],
      unsafe: [{ character: '~', after: '~', inConstruct: 'phrasing' }],
    },
  ).trimEnd();
}

/** Plain text, written so that none of it is taken for Markdown. */
export function escapeMarkdown(text: string): string {
  return MAY_BE_MARKDOWN.test(text) ? writeMarkdown([{ kind: 'paragraph', text }]) : text;
}
