import { DOMParser, XMLSerializer } from '@xmldom/xmldom';
import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from 'fflate';
import mammoth from 'mammoth';
import { refuse } from '../../../core/knowledge/package-error.ts';
import { MAX_DEPTH } from '../document/formats.ts';
import type { LeaveOut } from '../document/omissions.ts';
import type { Block, Reading, SourceFile } from '../document/reading.ts';
import { PLACEHOLDER } from '../document/text.ts';
import { readBlocks } from '../html/blocks.ts';
import { parseHtml } from '../html/tree.ts';
import { keepVisible } from '../html/visible.ts';
import { checkArchive } from './zip.ts';

const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name^='toc'] => !",
  "p[style-name^='List Bullet'] => ul > li:fresh",
  "p[style-name^='List Number'] => ol > li:fresh",
];
/** About 300 pages as Word writes them. Each XML element takes a few kilobytes of memory to parse. */
const MAX_ELEMENTS = 300_000;
const STYLE_PART = 'word/styles.xml';
const BODY = 'word/document.xml';
const relationsOf = (part: string): string => part.replace(/[^/]+$/, '_rels/$&.rels');
/** Matches "Page 1 of 2" after `blankPageNumbers` has replaced the numbers with `PLACEHOLDER`. */
const PAGE_NUMBER = new RegExp(`[|·•–-]? ?(\\p{L}+\\.? ?)?${PLACEHOLDER}( ?(/|\\p{L}+) ?${PLACEHOLDER})?( -)?`, 'gu');

const all = (parent: Document | Element, name: string): Element[] => Array.from(parent.getElementsByTagName(name));
const isOn = (flag?: Element): boolean => !!flag && !/^(0|false|off)$/.test(flag.getAttribute('w:val') ?? '');

function parse(part: Uint8Array | undefined): Document {
  const fail = (message: unknown): never => {
    throw new Error(String(message));
  };
  return new DOMParser({ errorHandler: { error: fail, fatalError: fail } }).parseFromString(
    part ? strFromU8(part) : '<none/>',
  );
}

function ancestor(node: Node, name: string): Node | undefined {
  const parent = node.parentNode;
  return !parent || parent.nodeName === name ? (parent ?? undefined) : ancestor(parent, name);
}

/**
 * Moves a text box's paragraphs after the paragraph that holds it. Word stores each box twice (mc:Choice and
 * mc:Fallback), so only one copy is moved.
 */
function liftTextBoxes(document: Document): void {
  for (const box of all(document, 'w:txbxContent').reverse()) {
    const choice = ancestor(box, 'mc:Choice');
    const fallbacks = choice ? all(choice.parentNode as Element, 'mc:Fallback') : [];
    const holder = fallbacks.some((each) => each.getAttribute('lifted')) ? undefined : ancestor(box, 'w:p');
    (ancestor(box, 'mc:Fallback') as Element | undefined)?.setAttribute('lifted', 'true');
    const next = holder?.nextSibling ?? null;
    for (const node of Array.from(box.childNodes)) holder?.parentNode?.insertBefore(box.removeChild(node), next);
  }
}

const child = (parent: Node | undefined, name: string): Element | undefined =>
  Array.from(parent?.childNodes ?? []).find(({ nodeName }) => nodeName === name) as Element | undefined;

/** Returns a test of a run's formatting: its own, or else what its style or its paragraph's or table's sets or inherits. */
function formattingIn(styles: Document): (run: Element, property: string) => boolean {
  const byId = new Map(all(styles, 'w:style').map((style) => [style.getAttribute('w:styleId'), style]));
  const isSetBy = (reference: Element | undefined, property: string, depth = 0): boolean => {
    const style = reference && depth < MAX_DEPTH ? byId.get(reference.getAttribute('w:val')) : undefined;
    const flag = child(child(style, 'w:rPr'), property);
    return flag ? isOn(flag) : !!style && isSetBy(child(style, 'w:basedOn'), property, depth + 1);
  };
  return (run, property) => {
    const own = child(child(run, 'w:rPr'), property);
    const references = [
      child(child(run, 'w:rPr'), 'w:rStyle'),
      child(child(ancestor(run, 'w:p'), 'w:pPr'), 'w:pStyle'),
      child(child(ancestor(run, 'w:tbl'), 'w:tblPr'), 'w:tblStyle'),
    ];
    return own ? isOn(own) : references.some((reference) => isSetBy(reference, property));
  };
}

function removeHidden(document: Document, styles: Document, leaveOut: LeaveOut): Document {
  const has = formattingIn(styles);
  for (const run of all(document, 'w:r')) {
    const omission = has(run, 'w:vanish') ? 'hidden' : (has(run, 'w:strike') || has(run, 'w:dstrike')) && 'struck';
    if (!omission) continue;
    if (run.textContent?.trim()) leaveOut(omission);
    run.parentNode?.removeChild(run);
  }
  return document;
}

/**
 * Replaces the values of page-number fields with `PLACEHOLDER`. A field is either a w:fldSimple element, or a series of runs:
 * instruction, result and end mark.
 */
function blankPageNumbers(document: Document): void {
  let isNumber = false;
  const isPageField = (instruction: string | null): boolean => /\b(NUM|SECTION)?PAGES?\b/.test(instruction ?? '');
  for (const element of all(document, '*')) {
    if (element.nodeName === 'w:instrText') isNumber ||= isPageField(element.textContent);
    if (element.getAttribute('w:fldCharType') === 'end') isNumber = false;
    const field = ancestor(element, 'w:fldSimple') as Element | undefined;
    if (element.nodeName === 'w:t' && (isNumber || isPageField(field?.getAttribute('w:instr') ?? '')))
      element.textContent = PLACEHOLDER;
  }
}

/** The archive's header and footer parts. Those for first or even pages count only if the document turns them on. */
function headerAndFooterParts(document: Document, parts: Unzipped): string[] {
  const targets = new Map(
    all(parse(parts[relationsOf(BODY)]), 'Relationship').map((each) => [
      each.getAttribute('Id'),
      each.getAttribute('Target'),
    ]),
  );
  const hasEven = isOn(all(parse(parts['word/settings.xml']), 'w:evenAndOddHeaders')[0]);
  const names = ['w:headerReference', 'w:footerReference']
    .flatMap((name) => all(document, name))
    .flatMap((reference) => {
      const type = reference.getAttribute('w:type');
      const isUsed =
        type === 'first' ? isOn(all(reference.parentNode as Element, 'w:titlePg')[0]) : type !== 'even' || hasEven;
      return isUsed ? `word/${targets.get(reference.getAttribute('r:id'))?.replace(/^\/word\//, '')}` : [];
    });
  return [...new Set(names)].filter((name) => parts[name]);
}

/** Mammoth reads only a document's body, so a header or footer is repackaged as the body. */
async function toHtml(document: Document, name: string, parts: Unzipped, leaveOut: LeaveOut): Promise<string> {
  liftTextBoxes(document);
  removeHidden(document, parse(parts[STYLE_PART]), leaveOut);
  if (name !== BODY) blankPageNumbers(document);
  const xml = new XMLSerializer()
    .serializeToString(document)
    // Mammoth would drop a simple field together with its result.
    .replace(/<\/?w:fldSimple\b[^>]*>/g, '')
    .replace(/<w:(?:hdr|ftr)(\s[^>]*[^/])?>/, '<w:document$1><w:body>')
    .replace(/<\/w:(?:hdr|ftr)>/, '</w:body></w:document>');
  const relations = parts[relationsOf(name)];
  const buffer = Buffer.from(
    zipSync({ ...parts, [BODY]: strToU8(xml), ...(relations && { [relationsOf(BODY)]: relations }) }, { level: 0 }),
  );
  const convertImage = mammoth.images.imgElement(() => Promise.resolve({ src: '' }));
  const { value } = await mammoth.convertToHtml({ buffer }, { styleMap: STYLES, convertImage });
  return name === BODY ? value : value.replace(PAGE_NUMBER, '');
}

/** Mammoth itself leaves out comments and tracked deletions. */
export async function readDocx(file: SourceFile, leaveOut: LeaveOut): Promise<Reading> {
  checkArchive(file);
  const corrupt = ({ message }: Error): never => refuse(file.path, `is corrupt, or is not a DOCX file: ${message}`);
  const attempt = <Result>(work: () => Result | Promise<Result>): Promise<Result> =>
    Promise.resolve().then(work).catch(corrupt);
  const parts = await attempt(() =>
    unzipSync(file.bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) && !name.includes('/media/') }),
  );
  let elements = 0;
  for (const bytes of Object.values(parts))
    for (let at = bytes.indexOf(0x3c); at >= 0; at = bytes.indexOf(0x3c, at + 1))
      elements += Number(bytes[at + 1] !== 0x2f);
  if (elements > MAX_ELEMENTS)
    refuse(file.path, `has more than ${MAX_ELEMENTS} paragraphs, runs and other elements; split it`);

  // Word on the web calls the body "document2.xml".
  const main = Object.keys(parts).find((name) => /^word\/document\d*\.xml$/.test(name)) ?? BODY;
  // Without `_rels/.rels`, Mammoth looks for the body under its default name.
  const own: Unzipped = Object.fromEntries(Object.entries(parts).filter(([name]) => name !== '_rels/.rels'));
  own[relationsOf(BODY)] = parts[relationsOf(main)] ?? strToU8('<Relationships/>');
  const document = await attempt(() => parse(parts[main]));
  for (const name of ['word/footnotes.xml', 'word/endnotes.xml'].filter((each) => own[each])) {
    const notes = await attempt(() => removeHidden(parse(own[name]), parse(own[STYLE_PART]), leaveOut));
    own[name] = strToU8(new XMLSerializer().serializeToString(notes));
  }
  const blocksOf = async (name: string): Promise<Block[]> => {
    const html = await attempt(() => toHtml(name === BODY ? document : parse(own[name]), name, own, leaveOut));
    const root = parseHtml(html, file.path);
    keepVisible(root, leaveOut);
    // Word's bookmarks are no use as anchors in a browser.
    return readBlocks(root).map((block) => ({ ...block, anchor: undefined }));
  };
  const siteWide: Block[] = [];
  for (const name of await attempt(() => headerAndFooterParts(document, own)))
    if (strFromU8(own[name] ?? new Uint8Array()).includes('</w:t>'))
      siteWide.push({ kind: 'heading', level: 1, text: '', line: 1 }, ...(await blocksOf(name)));
  return { blocks: await blocksOf(BODY), siteWide };
}
